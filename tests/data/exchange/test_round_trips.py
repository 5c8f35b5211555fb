"""Whatever is exported comes back as the same characters."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from aoe_tui.cli.exchange import FORMATS
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.exchange.exporting import export_characters
from tests.data.campaigns.released.test_released import BACKUPS
from tests.support.tables import demo_table, random_line, table_with

LIKE_FORMULAS = ["=1+1", "'=1", "-3", "+2", "@a"]
LIKE_NUMBERS = ["10.0", "１２", "007", "0", "5"]
LIKE_HEADINGS = ["HP", "名前", "SAN", "SAN max", "lines", "memo", "aoe-tui", "[aoe-tui]"]
LIKE_SYNTAX = [" padded ", "", "-", "a;b,c", '"', "<&>", "#N/A", "drop", "{攻撃力}"]
LIKE_ROLLS = ["2d6 + { attack }", "1d6+{SAN}", "{size}d6", "//HP=3", "1d6+{hp}", "2d6+1", "2d6 +1"]
LIKE_OWN_VALUES = ["memo layout", "color", "initiative", "size", "a / b", "aoe-tui name"]
AWKWARD = LIKE_FORMULAS + LIKE_NUMBERS + LIKE_HEADINGS + LIKE_SYNTAX + LIKE_ROLLS + LIKE_OWN_VALUES
texts = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cn", "Cs"]), max_size=6
)


def sheet(game, who):
    """Return all of a character that has to come back.

    No line can give a status that is on its last turn, or a maximum of 0 HP, so each counts as 1.
    """
    fields = {field.argument.key: field.get(who) for field in game.all_fields}
    fields["max-hp"] = who.max_hp or 1
    collections = [collection.of(who) for collection in game.collections]
    statuses = {status: 1 if turns == 0 else turns for status, turns in who.statuses.items()}
    return fields, collections, statuses, who.palette, who.extras


def sheets(table):
    return [sheet(table.game, who) for who in table.state.everyone]


def assert_comes_back(import_file, table):
    names = [who.name for who in table.state.everyone]
    for file_format in FORMATS:
        again = table_with(game=table.game.name)
        report = import_file(again, export_characters(table, file_format, names).contents)
        assert sheets(again) == sheets(table), f"{file_format}: {report}"


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_a_played_table_comes_back_in_every_format(import_file, game, random):
    table = demo_table(game, random.random())
    sheet_verbs = ("add", "set", "skill", "item", "status", "damage")
    others = [verb for verb in table.grammar if verb not in sheet_verbs]
    for excluded in [("undo", "redo", "amend", "reveal"), others] * 30:
        with suppress(Refusal):
            table.run(random_line(table, random, excluded))
    assert_comes_back(import_file, table)


@pytest.mark.parametrize("game", GAMES)
@given(st.lists(st.tuples(texts, texts, texts), min_size=4, max_size=12))
def test_any_text_comes_back_in_every_format(import_file, game, triples):
    table = table_with("add Zed kind=npc", game=game)
    for triple in triples:
        name, label, text = (quote(part, always=True) for part in triple)
        for line in (
            f"add {name} kind=boss template",
            f"extra {name} {label} {text}",
            f"extra Zed {label} {text}",
            f"palette {name} {text}",
            f"item {name} {label} text={text}",
            f"set {name} title={text}",
            f"set {name} alias={label}",
            f"set {name} known-as={text}",
        ):
            with suppress(Refusal):
                table.run(line)
    assert_comes_back(import_file, table)


@pytest.mark.parametrize(
    "lines",
    [
        ["add A orders=ESP,AI,DI speed=1 unarmed=0"],
        [
            "add A kind=boss hp=2",
            "status A collapse",
            "add B kind=ally",
            "fight",
            "initiative totals=A:9,B:1",
            "pass",
        ],
        [
            "add A orders=ESP,AI,DI",
            "item A Leg offsets=2 equipped",
            "status A maimed 5",
            "status A blind",
        ],
        [
            "add A orders=ESP,AI,DI",
            "item A Knife category=melee equipped",
            "damage A 99",
            "status A poison",
        ],
    ],
)
def test_an_unusual_sheet_comes_back(import_file, lines):
    assert_comes_back(import_file, table_with(*lines))


def test_what_starts_like_a_formula_is_written_as_text():
    table = table_with('add "=1+1" kind=npc adapt=-3', 'extra "=1+1" @x +SUM(A1)')
    text = export_characters(table, "csv").contents.decode("utf-8-sig")
    headings, row = csv.reader(io.StringIO(text))
    cells = dict(zip(headings, row, strict=True))
    assert (cells["name"], cells["'@x"], cells["adapt"]) == ("'=1+1", "'+SUM(A1)", "-3")
    contents = export_characters(table, "xlsx").contents
    cell = load_workbook(io.BytesIO(contents)).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_changes_made_in_the_other_tool_win(import_file):
    table = demo_table()
    again = table_with()
    piece = json.loads(export_characters(table, "ccfolia", ["Rin"]).contents)
    assert piece["data"]["status"] == [{"label": "HP", "value": 16, "max": 16}]
    assert {"label": "攻撃力", "value": "4"} in piece["data"]["params"]
    piece["data"]["name"] = "Lin"
    piece["data"]["status"][0]["value"] = 5
    import_file(again, json.dumps(piece))
    assert again.who("Lin").hp == 5
    assert again.who("Lin").sheet.skills == table.who("Rin").sheet.skills


def test_a_cell_too_long_for_xlsx_is_refused_and_not_cut():
    table = table_with("add A kind=npc", f"extra A story {'x' * 40_000}")
    with pytest.raises(Refusal, match="long-cell"):
        export_characters(table, "xlsx")


def test_an_enemy_who_was_ruled_down_does_not_come_back_dead(import_file):
    table = table_with("add Imp kind=enemy", "damage Imp 10", "set Imp state=down")
    assert_comes_back(import_file, table)


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_the_sheets_of_a_released_campaign_come_back(import_file, home, backup):
    assert_comes_back(import_file, Table(home.read(home.restore(backup, "Old"))))
