"""The psychic game's captured monsters, and the cards that its end screen lists."""

import pytest

from aoe_tui.i18n.translator import Translator
from tests.support.tables import said, table_with

NO_CARDS = "No monster was captured in this session."


@pytest.fixture
def table():
    lines = ["add Kai", "add Oni kind=boss", "add Imp kind=enemy count=2", "add Clerk kind=npc"]
    return table_with(*lines, game="psychic")


def cards_after(table, *lines):
    for line in lines:
        table.run(line)
    (row,) = table.game.panels.session_end(table).outlook
    return Translator(table.game)(row.cells[1])


@pytest.mark.parametrize("name", ["Oni", "Imp1"])
def test_a_monster_is_captured_and_not_also_dead(table, name):
    assert said(table, f"damage {name} 10").endswith(f"0/10 HP. {name} is captured in a card.")


def test_someone_who_is_no_monster_dies_and_leaves_no_card(table):
    assert "Clerk is dead." in said(table, "set Clerk state=dead")
    assert cards_after(table) == NO_CARDS


def test_cards_follow_a_rename_and_outlast_removal(table):
    assert cards_after(table, "damage Imp1,Oni 10", "set Imp2 hp=0") == "Oni, Imp1, Imp2"
    assert cards_after(table, "set Oni name=Ogre", "remove Imp1") == "Ogre, Imp1, Imp2"


def test_a_monster_that_is_up_again_has_no_card(table):
    assert cards_after(table, "damage Oni 10", "set Oni state=up") == NO_CARDS


def test_a_session_lists_only_its_own_cards(table):
    assert cards_after(table, "damage Oni,Imp1 10", "session next") == NO_CARDS
    assert cards_after(table, "set Oni state=up", "damage Oni 10") == "Oni"


@pytest.mark.parametrize("line", ["damage Oni 10", "roll :HP-10 as=Oni", "set Oni state=dead"])
def test_any_capture_leaves_a_card(table, line):
    assert cards_after(table, line, "remove Oni") == "Oni"


def test_a_monster_that_is_saved_or_put_up_leaves_no_card(table):
    saved = ["skill Oni Undying passive when=down heal=5", "damage Oni 10"]
    put_up = ["damage Imp1 10", "set Imp1 state=up"]
    assert cards_after(table, *saved, *put_up, "remove Oni Imp1") == NO_CARDS
