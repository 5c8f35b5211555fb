"""`balance`, checked by making its changes and forecasting again with other dice."""

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.odds.scaling import changes_for, commands_for, foes_of, values_of
from aoe_tui.session.table import Table
from tests.support.tables import said, table_with

DUELS = {
    "aoe": [
        "add Rin kind=ally hp=20 attack=12 hit=2d6+10 evade=2d6+8 initiative=2d6",
        "add Ogre kind=boss hp=20 attack=6 hit=2d6+8 evade=16 initiative=7 template",
        "encounter Den Ogre:1",
    ],
    "psychic": [
        "add Kai hp=20 will=80 damage=12",
        "add Ogre kind=boss hp=20 will=40 damage=8 template",
        "encounter Den Ogre:1",
    ],
}


@pytest.mark.parametrize(
    ("game", "words", "wanted"),
    [("aoe", "win=50", 0.5), ("aoe", "win=85 by=attack,hit", 0.85), ("psychic", "", 0.75)],
)
def test_a_balanced_encounter_is_within_5_points_on_other_dice(game, words, wanted):
    table = table_with(*DUELS[game], game=game)
    before = table.store.head
    result = table.run(f"balance Den {words}").result
    assert table.store.head == before
    assert result["low"] < result["win"] < result["high"]
    assert result["win"] == pytest.approx(wanted, abs=0.05)
    assert result["lines"]
    for line in result["lines"]:
        assert line.startswith("set Ogre ")
        assert ("hp=" in line) == ("by=" not in words)
        table.run(line)
    again = Table(table.store, seed=99).run("forecast encounter=Den").result
    assert again["win"] == pytest.approx(wanted, abs=0.05)


SURE_THING = [
    "add Rin kind=ally attack=5 hit=50 evade=1 initiative=9",
    "add Ghoul kind=enemy attack=6 hit=50 evade=10 initiative=1 template",
    "encounter Gate Ghoul:1",
]


def test_a_chance_that_cannot_be_reached_is_refused_with_the_nearest():
    table = table_with(*SURE_THING)
    assert said(table, "balance Gate win=70 by=hp").endswith("70%. The nearest is 100%.")


def test_foes_who_can_only_drag_a_fight_out_are_not_called_balanced():
    table = table_with(*SURE_THING, "set Ghoul attack=0 evade=1d20+40")
    with pytest.raises(Refusal) as refusal:
        table.run("balance Gate win=50 by=hp")
    assert refusal.value.message.key == "balance.out-of-reach"


def test_an_encounter_that_is_right_already_is_left_alone():
    result = table_with(*SURE_THING).run("balance Gate win=100").result
    assert (result["lines"], result["win"]) == ([], 1)


def test_other_encounters_with_the_same_foes_are_named():
    table = table_with(
        *SURE_THING,
        "add Bat kind=enemy hp=1 initiative=0 template",
        "encounter Hall Ghoul:2,Bat:1",
        "encounter Roof Bat:1",
    )
    reply = table.run("balance Gate win=0 by=hp")
    assert reply.result["shared"] == ["Hall"]
    assert reply.result["win"] == 0


def test_every_foe_of_the_fight_is_scaled_in_proportion():
    table = table_with(
        "add Wolf kind=ally hp=10 template",
        "add Moth kind=boss hp=30 attack=9 hit=3d6+40 template",
        "add Egg kind=enemy hp=2 hp-dice=1d3 template",
        "add Grub kind=boss hp=20 attack=3 hit=20 template",
        "skill Grub Moult passive when=down becomes=Moth",
        "skill Moth Lay for=action summon=Egg",
        "add Keeper kind=enemy hp=10",
        "damage Keeper 5",
        "encounter Later Keeper:1",
        "encounter Nest Grub:1,Wolf:1 then=Later",
    )
    values = values_of(table, foes_of(table, table.state.encounters[1]), ["hp", "attack", "hit"])
    changes = changes_for(values, tuple(value.shift_at(2) for value in values))
    assert [table.format_command(command) for command in commands_for(table, changes)] == [
        "set Grub max-hp=40 hp=40 attack=6 hit=40",
        "set Keeper max-hp=20 hp=10",
        "set Moth max-hp=60 hp=60 attack=18 hit=3d6+91",
        "set Egg max-hp=4 hp=4 hp-dice=1d3+2",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("balance Nowhere", "Nowhere"),
        ("balance Gate win=101", "100"),
        ("balance Gate by=luck", "luck"),
        ("balance Gate by=defence", "No foe of Gate has any of those values"),
        ("forecast encounter=Gate,Nowhere", "Nowhere"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, reason):
    table = table_with(*SURE_THING)
    with pytest.raises(Refusal):
        table.run(line)
    assert reason in said(table, line)
