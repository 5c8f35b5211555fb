"""A seat gets nothing for free, spends nothing of another's, and may do all that is its own."""

import pytest

from tests.support.seats import fight_table, party_table, seat_of, told
from tests.support.tables import table_with


def verse_table(*lines):
    return table_with(
        "add Al stats=strength:5 hep=3 mp=9",
        "add Bo stats=strength:1",
        "add Orc kind=enemy hp=30 stats=strength:2",
        "add Rat kind=enemy hp=30",
        "say Orc Grr",
        *lines,
        game="verse",
    )


def verse_fight(*lines):
    return verse_table(*lines, "fight", "initiative totals=Al:50,Bo:40,Orc:2,Rat:1")


@pytest.mark.parametrize("effect", ["deals=5 on=opponents", "heal=5", "boost=attack:9"])
def test_a_check_with_no_number_to_beat_brings_no_effect(effect):
    table = fight_table(f"skill Rin Trick order=AI for=evade {effect}")
    assert "Trick takes effect" in told(table, "Rin", "check Rin for=evade skill=Trick")
    assert "%" in told(table, "Rin", "odds check Rin for=evade skill=Trick vs=30")
    assert "evade check" in told(table, "Rin", "check Rin for=evade skill=Slip")


@pytest.mark.parametrize("rival", ["Bo", "Orc"])
@pytest.mark.parametrize(
    ("game", "stat"), [("verse", "stats=strength:1"), ("noisyblue", "stats=STR:9")]
)
def test_an_opposed_check_spends_nothing_of_the_rivals(game, stat, rival):
    people = (f"add Al {stat}", f"add Bo {stat}", f"add Orc kind=enemy {stat}", "say Orc Grr")
    skills = ("skill Al Luck level=5 uses=3", f"skill {rival} Luck level=5 uses=1")
    table = table_with(*people, *skills, game=game)
    assert "one rival" in told(table, "Al", "oppose Al Bo Orc skill=Luck")
    assert "refused" not in told(table, "Al", f"oppose Al {rival} skill=Luck")
    left = [table.who(name).sheet.skills[0].uses_left for name in ("Al", rival)]
    assert left == [2, 1]
    table.run("amend 4 say Orc Hiss")  # The logged line plays again as it did.


def test_hero_points_take_no_faces_for_the_gms_damage():
    table = verse_fight("set Al rolls=table")
    told(table, "Al", "clash Al Orc total=1")
    assert "no dice of yours" in told(table, "Al", "hero Al 1 dice=6")
    assert "Al wins" in told(table, "Al", "hero Al 1")


def test_a_reroll_takes_its_total_or_its_faces():
    table = fight_table("set Mei rolls=table", "skill Mei Again order=JC when=failed reroll")
    told(table, "Mei", "attack Mei Ogre total=1")
    assert "no dice of yours" in told(table, "Mei", "react total=22 dice=1")


def test_faces_that_a_secret_leaves_over_go_to_no_foe():
    table = fight_table("set Rin rolls=table rd=ESP:1,AI:0", "set Ogre evade=1d6")
    line = "attack Rin Ogre skill=Blast dice=3,4,1"
    assert "1D6[1*]" in told(table.trial_copy(), "Rin", line)
    table.run("secret set Rin rd=ESP:0,AI:0")
    assert "Ask the GM" in told(table, "Rin", line)


def test_an_answer_does_not_give_the_verdict_of_anothers_roll():
    table = party_table("skill Rin Again order=AI when=failed reroll", "set Mei hidden")
    table.run("check Mei,Rin vs=900")
    assert "success" not in seat_of(table, "Rin").run("react").result


def test_harm_to_a_whole_side_needs_a_fight():
    smog = "skill Al Smog mp=1 on=opponents gives=poison"
    assert "needs a fight" in told(verse_table(smog), "Al", "cast Al Smog")
    assert "refused" not in told(verse_fight(smog), "Al", "cast Al Smog")


def test_a_mixed_blessing_is_help_on_ones_own_side_and_harm_on_the_other():
    table = party_table("say Ogre Hello", "skill Rin Rage order=ESP gives=poison boost=attack:2")
    table.run("skill Rin Rage for=action")
    assert "needs a fight" in told(table, "Rin", "use Rin Rage Ogre")
    assert "attack +2" in told(table, "Rin", "use Rin Rage")
    table = verse_table("skill Al Fury mp=1 boost=strength:2,agility:-1")
    assert "needs a fight" in told(table, "Al", "cast Al Fury Orc")
    assert "refused" not in told(table, "Al", "cast Al Fury Al")


def test_a_casting_that_is_resisted_with_the_gms_dice_is_refused_however_it_would_go():
    table = verse_fight("skill Al Bolt mp=1 deals=3", "set Al rolls=table", "set Orc rolls=table")
    assert "Ask the GM" in told(table, "Al", "cast Al Bolt Orc dice=1,1")


def test_a_helpful_status_of_the_gms_own_can_be_given_to_an_ally():
    bless = "skill Rin Bless order=ESP for=action gives=Blessed"
    table = party_table("define Blessed boost=attack:2", bless)
    told(table, "Rin", "use Rin Bless Mei")
    assert table.who("Mei").has("Blessed")


def test_a_condition_on_a_foes_sheet_is_judged_on_the_true_one():
    table = fight_table(
        "skill Rin Slay order=ESP for=attack if={other.hp}>=500",
        "skill Rin Rot order=ESP for=attack if={other.poison}>=1",
    )
    assert "can be used only if" in told(table, "Rin", "attack Rin Ogre skill=Rot")
    assert "Ask the GM" in told(table, "Rin", "attack Rin Imp skill=Slay")
    assert "attacks Ogre" in told(table, "Rin", "attack Rin Ogre skill=Slay")


def test_a_line_break_in_a_players_text_starts_no_line_of_the_log():
    table = party_table()
    for line in ("say Rin Hi\nremove Ogre", 'roll "1d6 a\nremove Ogre"', "roll 1d6 a\nremove Ogre"):
        told(table, "Rin", line)
        assert "\n" not in table.store.entry(table.store.head.count).line


def test_what_is_free_and_takes_no_turn_is_used_once_a_round():
    table = party_table("skill Rin Jab order=ESP for=free deals=2", "fight")
    for move_on in (["initiative totals=Rin:50,Mei:40"], ["pass", "pass"]):
        assert "takes 2" in told(table, "Rin", "use Rin Jab Ogre")
        assert "once a round" in told(table, "Rin", "use Rin Jab Imp")
        for line in move_on:
            table.run(line)
    assert "takes 2" in told(table, "Rin", "use Rin Jab Ogre")
    table.run("undo")
    assert "takes 2" in told(table, "Rin", "use Rin Jab Ogre")


def test_a_main_action_or_what_has_a_cost_may_be_used_again():
    table = fight_table("skill Rin Dart order=ESP for=free deals=1 uses=2", "status Mei haste")
    for name, line in [("Rin", "use Rin Dart Ogre"), ("Mei", "use Mei Zap Ogre")]:
        assert "takes" in told(table, name, line)
        if name == "Mei":
            table.run("pass")  # She cuts into the foes' turn of the same round.
        assert "takes" in told(table, name, line)


def test_outside_a_fight_a_free_boost_is_given_once_and_healing_at_will():
    table = party_table("skill Mei Focus order=JC for=prep boost=attack:2", "damage Rin 15")
    for line in ("Focus Rin", "Focus Mei", "Patch Rin", "Patch Rin"):
        assert "refused" not in told(table, "Mei", f"use Mei {line}")
    assert "already" in told(table, "Mei", "use Mei Focus Rin")
    table.run("scene title=Docks")
    assert "attack +2" in told(table, "Mei", "use Mei Focus Rin")
