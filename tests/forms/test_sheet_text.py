"""A sheet as text, in Japanese."""

import re

import pytest

from aoe_tui.forms.sheet_text import commands_from_text, sheet_text
from aoe_tui.games.registry import GAMES
from tests.support.tables import demo_table, refusal_of, table_with


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_is_shown_in_labels_and_reads_back_unchanged(game):
    table = demo_table(game)
    for who in table.state.everyone:
        text = sheet_text(table, who, "ja")
        assert not re.search(r"^[a-z]", text, re.MULTILINE), text
        assert commands_from_text(table, who, text) == []


def test_an_edit_keeps_what_others_changed_while_it_was_typed():
    names = ("Salve", "Potion", "Tonic")
    table = table_with(
        "add Rin kind=ally hp=20 attack=2",
        *(f"item Rin {name} heal=3 count=3 category=consumable" for name in names),
    )
    rin = table.who("Rin")
    add, salve, potion, tonic = sheet_text(table, rin).splitlines()
    lines = [add.replace("attack=2", "attack=7"), potion.replace("heal=3", "heal=9"), salve, tonic]
    for line in ("damage Rin 10", "use Rin Potion", "item Rin Tonic drop", "item Rin Rope"):
        table.run(line)
    table.run("status Rin blind")
    table.do_all(commands_from_text(table, rin, "\n".join([*lines, "status Rin poison"])))
    shown = table.run("show Rin").result
    assert (shown["hp"], shown["attack"], shown["statuses"]) == (13, 7, ["blind", "poison"])
    items = [(item.name, item.count, item.heal) for item in table.who("Rin").sheet.items]
    assert items == [("Potion", 2, 9), ("Salve", 3, 3), ("Rope", 1, 0)]


@pytest.mark.parametrize("lines", [["remove Rin"], ["undo", "add Mei kind=ally"]])
def test_an_edit_never_goes_to_someone_else(lines):
    table = table_with("add Rin kind=ally")
    rin = table.who("Rin")
    for line in lines:
        table.run(line)
    refusal = refusal_of(lambda: commands_from_text(table, rin, "add Rin kind=ally hp=3"))
    assert "renamed or removed Rin" in refusal
