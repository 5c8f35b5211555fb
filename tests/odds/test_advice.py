"""The options that `advise` lists."""

import pytest

from aoe_tui.odds import advice
from aoe_tui.odds.form_odds import form_odds, suggestions
from tests.support.tables import demo_table, refusal_of, said, table_with

RIN = "add Rin orders=ESP,AI,DI rd=ESP:6,AI:4,DI:4 attack=3"


def words_of(table, line):
    return [option["words"] for option in table.run(f"advise {line}").result["options"]]


def many_skills():
    """Sixteen skills that each give +5 for 1 RD, or -1 for an UP, and three supports of +4."""
    lines = [RIN, "add Mei orders=JC,DI,SD", "add Ogre kind=boss hp=99 evade=3d6+110"]
    lines += [f"skill Rin Good{n} order=AI for=attack mod=5 cost=1" for n in range(8)]
    lines += [f"skill Rin Bad{n} order=ESP for=attack mod=-1 up" for n in range(8)]
    lines += [f"skill Mei Cheer{n} for=attack support mod=4 uses=1" for n in range(3)]
    return table_with(*lines)


@pytest.mark.parametrize(
    "line",
    [
        "skill Ogre Thorns passive when=damaged on=other deals=1",
        "skill Mei Banner passive on=allies boost=hit:3",
        "skill Rin Luck passive when=failed reroll",
        "skill Rin Good0 mod=1d6*2 power=1d4",
        "skill Rin Good0 if={other.hp}>9 mod={tier}+6 pierce",
        "skill Rin Good0 extra-rd=1d3",
        "skill Rin Good0 hits=2",
    ],
)
def test_a_large_sheet_has_advice_whatever_its_skills_do(line):
    table = many_skills()
    table.run(line)
    best = table.run("advise attack Rin Ogre").result["options"][0]
    by_hand = "skill=Bad0 support=Mei:Cheer0,Mei:Cheer1,Mei:Cheer2 converge=1 kuze"
    assert best["chance"] >= table.run(f"odds attack Rin Ogre {by_hand}").result["chance"] > 0


def test_advice_on_fleeing_knows_the_pursuer():
    table = table_with(
        RIN,
        "add Ogre kind=boss hp=30 initiative=2d6+60",
        "skill Rin Dash for=speed if={other.hp}>9 mod=50 up",
        "fight",
        "initiative totals=Rin:999",
    )
    assert "skill=Dash" in words_of(table, "flee Rin")[0]


def test_each_advised_option_has_the_odds_of_its_words():
    table = demo_table()
    line = "attack Rin 鬼蜘蛛 force"
    options = table.run(f"advise {line}").result["options"]
    chances = [option["chance"] for option in options]
    assert chances == sorted(chances, key=lambda chance: -round(chance, 9))
    assert {"", "skill=Nova", "support=Mei:Cheer"} <= {option["words"] for option in options}
    for option in options:
        assert table.run(f"odds {line} {option['words']}").result["chance"] == option["chance"]
        assert ("UP" in option["cost"]) == ("Nova" in option["words"])


def test_the_best_of_many_skills_is_found():
    table = many_skills()
    best = table.run("advise attack Rin Ogre").result["options"][0]
    # AI's four RD pay for four skills, which leaves 6 RD: too few to converge.
    good = "skill=Good0,Good1,Good2,Good3 support=Mei:Cheer0,Mei:Cheer1,Mei:Cheer2"
    converged = "skill=Bad0 support=Mei:Cheer0,Mei:Cheer1,Mei:Cheer2 converge=1 kuze"
    assert best["words"] == converged
    assert best["chance"] > table.run(f"odds attack Rin Ogre {good}").result["chance"]


def test_a_way_that_spends_more_for_no_gain_is_dropped():
    table = table_with(
        RIN,
        "skill Rin Dear order=ESP for=purpose mod=200 cost=3",
        "skill Rin Cheap order=ESP for=purpose mod=200 cost=1",
        "skill Rin Idle for=purpose up",
    )
    assert words_of(table, "check Rin vs=150") == ["skill=Cheap", "converge=1 kuze", ""]


def test_a_skill_with_no_use_left_is_not_advised_even_under_force():
    table = table_with(RIN, "skill Rin Once for=purpose mod=20 uses=1")
    assert "skill=Once" in words_of(table, "check Rin vs=70 force")
    table.run("check Rin skill=Once")
    assert "Once" not in " ".join(words_of(table, "check Rin vs=70 force"))


def test_taking_more_damage_is_no_gain_to_a_defender():
    table = table_with(
        f"{RIN} rolls=table",
        "skill Rin Blink order=DI for=evade",
        "skill Rin Stumble order=DI for=evade mod=-9 up",
        "add Ogre kind=boss hit=40 attack=9",
        "attack Ogre Rin",
    )
    assert "Stumble" not in said(table, "advise defend")
    assert "skill=none" not in words_of(table, "defend")


def test_a_skill_is_not_paid_from_rd_that_a_grand_convergence_needs():
    table = table_with(
        "add Rin orders=MW,AI,DI rd=MW:101,AI:5",
        "skill Rin Dear order=MW for=purpose mod=90 cost=2",
        "skill Rin Cheap order=MW for=purpose mod=20 cost=1",
        "skill Rin Other order=AI for=purpose mod=40 cost=2",
    )
    assert words_of(table, "check Rin vs=900")[0] == "skill=Cheap,Other grand"


def test_a_total_that_is_typed_already_leaves_nothing_to_gain():
    table = table_with(RIN, "skill Rin Nova for=purpose mod=9 up")
    assert words_of(table, "check Rin vs=70 totals=Rin:65") == [""]


def test_a_forms_odds_are_those_before_any_total_is_typed():
    table = demo_table()
    state = table.store.head.state
    before, after = (
        form_odds(table.game, state, table.read(f"check party vs=70 {typed}"))
        for typed in ("", "totals=Rin:65")
    )
    assert before == after


def test_a_rivals_many_hero_points_are_outbid():
    table = table_with("add Al hep=9", "add Bo kind=npc hep=6", game="verse")
    assert "hero=7" in words_of(table, "oppose Al Bo stat=agility def-hero=6")


def test_ways_that_are_not_shown_are_counted():
    table = table_with(RIN, *[f"skill Rin S{n} for=purpose mod=2 up" for n in range(12)])
    text = said(table, "advise check Rin vs=72 converge=0")
    assert "skill=S0,S1,S2,S3,S4,S5,S6,S7,S8,S9,S10,S11" in text
    assert "as it is" in text
    assert "Other ways worth their cost: 5." in text


def test_too_many_ways_to_try_are_refused_and_not_cut_short():
    refusal = refusal_of(lambda: many_skills().run("advise attack Rin Ogre total=120"))
    assert "more than 5000 ways" in refusal


def test_an_area_attack_is_weighed_against_its_first_target_only(monkeypatch):
    table = table_with(
        RIN,
        "skill Rin Storm order=ESP for=attack area",
        "skill Rin Nova order=ESP for=attack mod=9 up",
        "add Imp kind=enemy count=22 evade=2d6+40",
    )
    weighed = set()
    odds_of_part = advice.odds_of_part

    def noting(game, stored, name, part):
        weighed.add(name)
        return odds_of_part(game, stored, name, part)

    monkeypatch.setattr(advice, "odds_of_part", noting)
    words = words_of(table, "attack Rin")
    assert weighed == {"Imp1"}
    assert "skill=Storm,Nova" in words
    assert "skill=Nova" not in words
    assert "the first of them, Imp1" in said(table, "advise attack Rin")


@pytest.mark.parametrize("wanted", [True, False])
def test_a_form_gets_the_best_the_best_at_one_cost_and_the_best_for_free(wanted):
    table = demo_table()
    command = table.read("attack Rin 鬼蜘蛛 force mod=-20")
    options = suggestions(table.game, table.store.head.state, command, lambda: wanted)
    assert [len(option.costs) for option in options] == ([2, 1, 0] if wanted else [])
