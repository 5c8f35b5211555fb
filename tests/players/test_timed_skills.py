"""What the players get of timed skills, offers, auras, defined statuses, summons and phases."""

import pytest

from aoe_tui.core.events.skills import SkillFired, SkillSettled
from aoe_tui.players.projection import Projection
from tests.players.test_secrets import everything, screen, told
from tests.support.tables import said, table_with

CAST = (
    "add Rin orders=ESP,AI,DI hp=30 attack=4",
    "add Goro kind=ally hp=30 defence=3 evade=1",
    "add Ogre kind=boss hp=40 attack=9 hit=500 evade=1",
)
COVER = "skill Goro Cover when=ally-hit cover uses=2"
DECIDING = ["The GM is deciding."]
MAY_COVER = ["Goro may use Cover (when an ally is hit)."]


def known(table, name):
    return Projection(table.store).view.who(name)


def log(table):
    return " ".join(told(table))


def calls(table):
    return screen(table)[1]


def test_the_partys_offer_is_shown_until_it_is_answered():
    table = table_with(*CAST, COVER, "attack Ogre Rin")
    assert calls(table) == MAY_COVER
    table.run("react")
    assert calls(table) == []
    assert "Goro's Cover:" in told(table)[-1]


def test_of_an_offer_the_players_get_neither_its_line_nor_its_damage_nor_its_dice():
    table = table_with(*CAST, COVER, "attack Ogre Rin power=4321")
    pending = Projection(table.store).view.state.pending
    assert (pending.line, pending.dice, pending.rollback) == ("", [], [])
    assert [offer.amount for offer in pending.offers] == [0]


@pytest.mark.parametrize("answer", ["react", "decline"])
@pytest.mark.parametrize(
    "setup",
    [
        ["skill Ogre Hex when=hitting uses=1 on=other boost=attack:-1d6 turns=2 text=Hex"],
        ["secret skill Rin Hex when=hit uses=1 protection=1d6 boost=attack:1d6 turns=2 text=Hex"],
        ["secret item Rin Hex category=consumable when=damaged heal=1d6"],
        ["secret define Hex when=hit protection=1", "secret skill Rin Hexed when=hit gives=Hex"],
        ["set Goro hidden", "skill Goro Hex when=ally-hit protection=1d6"],
    ],
)
def test_of_a_foes_or_a_secret_offer_they_see_only_that_the_gm_is_deciding(setup, answer):
    table = table_with(*CAST, *setup, "attack Ogre Rin")
    assert calls(table) == DECIDING
    assert told(table)[0].startswith("Ogre attacks Rin")
    assert "Hex" not in everything(table)
    table.run(answer)
    assert "Hex" not in everything(table)
    assert (log(table).count("Ogre attacks"), log(table).count("Hit:")) == (1, 1)
    assert known(table, "Rin").hp == table.who("Rin").hp


def test_hp_is_true_while_a_secret_offer_waits():
    table = table_with(*CAST, "secret skill Rin Hex when=damaged heal=1", "attack Ogre Rin")
    assert known(table, "Rin").hp == 21


def test_someone_whom_an_offer_may_save_is_at_0_hp():
    table = table_with(*CAST, "skill Rin Guts when=down heal=1", "damage Rin 99")
    assert (known(table, "Rin").hp, known(table, "Rin").up) == (0, True)


def test_an_open_offer_stays_open_beside_a_secret_one():
    table = table_with(*CAST, COVER, "secret skill Goro Hex when=ally-hit protection=1")
    table.run("attack Ogre Rin")
    assert calls(table) == MAY_COVER
    table.run("react Goro Hex")
    assert calls(table) == MAY_COVER
    table.run("react Goro Cover")
    assert "Goro's Cover:" in told(table)[-1]
    assert known(table, "Goro").sheet.skills[0].used == 1
    assert "Hex" not in everything(table)


def test_an_open_offer_is_shown_when_a_secret_brought_the_failure_about():
    table = table_with(*CAST, "skill Rin Luck when=failed reroll uses=1")
    table.run("secret skill Rin Hex passive boost=hit:-7")
    table.run("set Ogre evade=5")
    table.run("attack Rin Ogre dice=4,4")
    assert calls(table) == ["Rin may use Luck (on a failure)."]
    table.run("react dice=4,5")
    assert "Rin's Luck:" in told(table)[-1]
    assert "Hex" not in everything(table)


def test_a_secret_firing_leaves_no_trace_on_the_sheet_or_on_later_rolls():
    table = table_with(
        *CAST,
        "secret skill Rin Hex passive when=damaged boost=craft:1d6 gives=haste",
        "skill Rin Mend passive when=damaged heal=2d6",
        "attack Ogre Rin",
    )
    rin = known(table, "Rin")
    assert (rin.boosts, rin.statuses, rin.hp) == ([], {}, table.who("Rin").hp)
    assert "Mend: " in log(table)
    assert "2D6" in log(table)
    [item] = Projection(table.store).log()
    brackets = [
        event for event in item.entry.events if isinstance(event, SkillFired | SkillSettled)
    ]
    assert [type(event) for event in brackets] == [SkillFired, SkillSettled]
    table.run("reveal 4")
    assert known(table, "Rin").has("haste")


def test_a_secret_status_fires_in_the_open_once_it_is_given_in_the_open():
    table = table_with(*CAST, "define Burn when=damaged deals=1d3", "secret status Rin Burn")
    table.run("skill Ogre Torch passive when=hitting on=other gives=Burn")
    table.run("attack Ogre Rin")
    assert "Rin's Burn: 1D3" in log(table)


@pytest.mark.parametrize(("line", "name"), [("define Hex", "Hex"), ("secret define Hex", "hex")])
def test_a_status_that_the_party_gave_a_foe_stays_known_once_it_is_defined(line, name):
    table = table_with(
        "add Rin", "add Imp kind=enemy", "skill Rin Curse on=other gives=hex", game="verse"
    )
    for step in ("fight", "use Rin Curse Imp force", line):
        table.run(step)
    assert known(table, "Imp").statuses == {name: None}


def test_a_status_that_a_secret_skill_gave_a_foe_stays_unknown_past_an_offer():
    table = table_with(*CAST, "secret skill Rin Hex passive when=hitting on=other gives=blind")
    table.run("skill Rin Drain when=dealt heal=1")
    table.run("attack Rin Ogre")
    table.run("decline")
    assert known(table, "Ogre").statuses == {}


@pytest.mark.parametrize("number", [6, 7, 9])
def test_a_secret_action_and_its_answers_are_revealed_together(number):
    table = table_with(*CAST, COVER, "skill Goro Brace when=hit protection=2")
    unknowing = everything(table)
    for line in ("secret attack Ogre Rin", "react", "secret note hm", "react"):
        table.run(line)
        assert (told(table), calls(table), known(table, "Goro").hp) == ([], [], 30)
    assert everything(table) == unknowing
    assert said(table, f"reveal {number}").startswith("Revealed 6:")
    [revealed] = told(table)
    assert all(part in revealed for part in ("Ogre attacks Rin", "Cover", "Brace", "Hit: 4"))
    assert known(table, "Goro").hp == 26
    assert "not a secret" in said(table, "reveal 7")

    table.run("amend 9 decline")
    assert ("Hit: 6" in log(table), known(table, "Goro").hp) == (False, 30)
    table.run("reveal 7")
    assert known(table, "Goro").hp == 24


def test_the_answer_to_an_open_action_cannot_be_secret():
    table = table_with(*CAST, COVER, "attack Ogre Rin")
    assert "no secret" in said(table, "secret react")


def test_the_reason_for_a_hidden_foes_attack_is_not_told_with_its_answer():
    table = table_with(*CAST, COVER, "set Ogre hidden", "attack Ogre Rin why=sniper", "decline")
    assert "sniper" not in everything(table)


def test_a_defined_status_counts_on_the_sheets_and_the_others_are_unknown():
    table = table_with(
        *CAST,
        "define Warded boost=defence:7",
        "define Hex when=turn-start deals=1",
        "status Ogre Hex",
        "status Rin Warded",
    )
    view = Projection(table.store).view
    assert [definition.name for definition in view.state.definitions] == ["Warded"]
    assert "Hex" not in everything(table)


@pytest.mark.parametrize("secret", ["Warded boost=defence:4321 text=Hex", "Warded drop"])
def test_a_secret_change_to_a_definition_is_not_shown(secret):
    table = table_with(*CAST, "define Warded boost=defence:7", "status Rin Warded")
    unknowing = everything(table)
    table.run(f"secret define {secret}")
    assert everything(table) == unknowing
    table.run("reveal 6")
    assert everything(table) != unknowing


def test_a_secret_definition_of_a_status_that_they_hold_works_unnamed():
    table = table_with(*CAST, "status Rin Marked custom")
    table.run("secret define Marked when=damaged deals=2 text=Hex")
    table.run("define Marked deals=3")
    table.run("damage Rin 1")
    assert known(table, "Rin").hp == 26
    assert "Hex" not in everything(table)
    assert "Rin's Marked" not in log(table)


@pytest.mark.parametrize(
    ("setup", "shows_sum"),
    [
        (["skill Ogre Dread passive on=opponents boost=hit:-3"], False),
        (["skill Ogre Dread passive on=opponents boost=craft:-3"], True),
        (["skill Goro Cheer passive on=allies boost=hit:3"], True),
        (["skill Goro Cheer passive on=allies boost=hit:3", "set Goro hidden"], False),
        (["skill Rin Study passive for=attack mod={other.attack}"], False),
        (["skill Rin Study passive for=attack mod={other.defence}"], False),
        (["skill Rin Study passive boost=hit:{other.hp}/100"], False),
        (["skill Rin Study passive when=dealt heal={other.attack}"], True),
    ],
)
def test_a_roll_that_a_stranger_bears_on_shows_only_its_total(setup, shows_sum):
    table = table_with(*CAST, *setup, "attack Rin Ogre dice=3,4")
    assert ("2D6" in log(table)) == shows_sum
    assert log(table).startswith("Rin attacks Ogre")


def test_a_plain_roll_that_a_foes_aura_bears_on_shows_only_its_total():
    table = table_with(*CAST, "skill Ogre Dread passive on=opponents boost=attack:-3")
    table.run("roll 1d6+{attack} as=Rin dice=5")
    assert "6" in log(table)
    assert "1d6" not in log(table).lower()


def test_a_party_skill_does_not_print_the_foes_value_that_it_rolls_with():
    table = table_with(*CAST, "set Ogre craft=4321")
    table.run("skill Rin Sap passive when=dealt heal=1d6+{other.craft}")
    table.run("attack Rin Ogre")
    assert "Rin's Sap" in log(table)
    assert "4321" not in everything(table)


PHASES = (
    *CAST,
    "add Truename kind=boss hp=30 evade=1 known-as=Wyrm template",
    "skill Ogre Moult passive when=down becomes=Truename",
    "attack Rin Ogre total=0",
)


def test_a_new_form_has_its_name_from_the_change_on():
    table = table_with(*PHASES, "skill Truename Roar passive when=damaged on=other deals=1")
    table.run("skill Rin Echo passive when=dealt on=other deals=2")
    table.run("attack Rin Ogre damage=40")
    before, after = told(table)[-1].split("Ogre changes form.")
    assert "Wyrm" not in before
    assert "40 damage to Ogre" in before
    assert "Wyrm takes 2" in after
    assert "Wyrm" in screen(table)[0] or not table.state.running
    assert not any(name in everything(table) for name in ("Truename", "Moult", "Roar"))


def test_a_secret_change_of_form_keeps_the_old_name_until_it_is_revealed():
    table = table_with(*PHASES, "secret damage Ogre 40")
    assert "Wyrm" not in everything(table)
    table.run("reveal 7")
    assert "Ogre changes form." in told(table)[-1]
    assert known(table, "Wyrm")


SUMMONING = (*CAST, "add Truename kind=ally known-as=Wisp template")


def test_a_dismissed_summon_keeps_its_name():
    table = table_with(*SUMMONING, "skill Ogre Call passive when=fight-start summon=Truename")
    table.run("fight")
    table.run("end")
    assert "Wisp1 joins" in log(table)
    assert "Wisp1 is dismissed." in told(table)[-1]
    assert "Truename" not in everything(table)


def test_a_summon_who_comes_and_goes_in_one_action_has_a_name():
    table = table_with(*SUMMONING, "skill Rin Call passive when=dealt summon=Truename", "fight")
    table.run("damage Ogre 99 by=Rin")
    assert "Wisp1 joins" in told(table)[-1]
    assert known(table, "Rin").sheet.skills[0].summon == "Wisp"
    assert "Truename" not in everything(table)
    assert "Wisp1 is dismissed." in told(table)[-1]


def test_the_entries_of_a_secret_skill_and_the_waves_to_come_are_unknown():
    table = table_with(
        *SUMMONING,
        "secret skill Rin Call when=down summon=Truename",
        "add Lurker kind=enemy template",
        "encounter Late Lurker:1",
        "encounter Early Ogre then=Late",
        "fight encounter=Early",
    )
    assert not any(name in everything(table) for name in ("Truename", "Lurker", "Late"))
    table.run("damage Ogre 99")
    assert "Lurker1 joins" in told(table)[-1]
    assert "Late" not in everything(table)
