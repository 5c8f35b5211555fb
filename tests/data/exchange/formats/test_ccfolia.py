"""Importing CCFOLIA's clipboard JSON."""

import json

import pytest

from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from tests.support.tables import demo_table, table_with


def piece(name="葵", **data):
    return json.dumps({"kind": "character", "data": {"name": name, **data}}, ensure_ascii=False)


def params(**values):
    return [{"label": label, "value": value} for label, value in values.items()]


def test_a_ccfolia_character_is_read_loosely_and_nothing_of_the_sheet_is_lost(import_file):
    table = table_with()
    status = [{"label": "HP", "value": "18", "max": 20.0}, {"label": "SAN", "max": 60}]
    values = params(攻撃力="３", 防御力="固い", オーダー="ESP", 器用=3)
    text = piece(status=status, params=values, initiative=12.5, x=4, commands="2d6\r\n\n1d6")
    report = import_file(table, text)
    who = table.who("葵")
    assert (who.kind, who.hp, who.max_hp) == ("npc", 18, 20)
    assert (who.sheet.attack, who.sheet.initiative) == (3, None)
    assert who.palette == ["2d6", "1d6"]
    kept = {
        "initiative": "12.5",
        "SAN": "60",
        "SAN max": "60",
        "防御力": "固い",
        "器用": "3",
        "オーダー": "ESP",
    }
    assert who.extras == kept
    assert "An NPC, not a PC" in report
    assert "防御力 does not fit its field" in report


def test_with_orders_a_foreign_character_is_a_pc(import_file):
    table = table_with()
    import_file(table, piece("天城、葵", params=params(オーダー="ESP AI DI")))
    assert (table.who("天城 葵").kind, table.who("天城 葵").extras) == ("pc", {"name": "天城、葵"})


@pytest.mark.parametrize("pattern", ["[{}, {}]", "{}\n{}\n", "\ufeff{}\r\n\r\n{}"])
def test_several_come_as_a_list_or_one_a_line(import_file, pattern):
    table = table_with(game="verse")
    import_file(table, pattern.format(piece("A"), piece("B")))
    assert [(who.name, who.kind) for who in table.state.everyone] == [("A", "pc"), ("B", "pc")]


@pytest.mark.parametrize(
    "line",
    [
        "table Loot file=/no/such/file",
        "secret table Loot file=/no/such/file",
        "remove Rin",
        "add count=2 kind=npc",
        "rule counterattack=off",
        "undo",
        "Owes Rin 300 yen",
    ],
)
def test_what_is_no_sheet_command_in_the_block_is_kept_as_a_note_and_not_run(import_file, line):
    table = table_with("add Rin kind=npc")
    import_file(table, piece("Ri", memo=f"Tall\n[aoe-tui]\nitem Rope\n{line}"))
    assert [who.name for who in table.state.everyone] == ["Rin", "Ri"]
    assert table.who("Ri").extras == {"memo": f"Tall / {line}"}
    assert [item.name for item in table.who("Ri").sheet.items] == ["Rope"]


@pytest.mark.parametrize("line", ["set Rin hp=1", "set name=Other\nset hp=1"])
def test_carried_lines_build_that_character_and_do_nothing_else(import_file, line):
    table = demo_table()
    head = table.store.head
    assert "Character 1, in the line" in import_file(table, piece("Ri", memo=f"[aoe-tui]\n{line}"))
    assert table.store.head == head


@pytest.mark.parametrize("flag", [{"secret": True}, {"invisible": True}, {"secret": "true"}])
@pytest.mark.parametrize("values", [{}, {"種別": "PC"}])
def test_a_secret_piece_is_hidden_from_the_players(import_file, flag, values):
    table = table_with(game="verse")
    text = piece("Masked Heir", memo="The culprit", params=params(**values), **flag)
    assert "hidden" in import_file(table, text)
    who = table.who("Masked Heir")
    assert (who.kind, who.hidden) == ("pc" if values else "npc", True)
    assert "Masked" not in repr(build_players_view(Projection(table.store)))


def test_a_blank_hp_bar_is_no_hp_and_kills_nobody(import_file):
    table = table_with()
    status = [{"label": "HP", "value": 0, "max": 0}]
    assert "No HP is given" in import_file(table, piece(status=status, params=params(種別="敵")))
    assert table.who("葵").up
