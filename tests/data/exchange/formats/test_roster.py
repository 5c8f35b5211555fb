"""Rosters, as people and spreadsheets save them."""

import io
import re
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import Workbook

from aoe_tui.games.registry import GAMES
from data.exchange.columns import columns_of
from tests.support.tables import table_with

CLEAN = (
    'name,kind,orders,hp,attack,template,SAN\n葵,pc,"ESP,AI,DI",12,3,,50\n鬼,boss,,1200,8,yes,\n'
)
LINES = (
    "add 葵 orders=ESP,AI,DI hp=12 attack=3",
    "extra 葵 SAN 50",
    "add 鬼 kind=boss hp=1200 attack=8 template",
)


def workbook(*sheets):
    """Return an XLSX file with a worksheet for each list of rows."""
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "with a total": CLEAN + "合計,,,1212,11,,50\n",
    "from a chat": f"```csv\n{CLEAN}```\n",
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "name;kind;orders;hp;attack;template;SAN\n"
    "葵;pc;ESP,AI,DI;12;3;;50\n鬼;boss;;1200;8;yes;",
    "tabs": "name\tkind\torders\thp\tattack\ttemplate\tSAN\n"
    "葵\tpc\tESP AI DI\t12\t3\t\t50\n鬼\tboss\t\t1200\t8\ty\t",
    "titled": "Character\n\n" + CLEAN.replace("\n鬼", "\n,,,\n\n鬼") + "\n\n",
    "loose": " Name , KIND,Orders, H P ,Attack,Template,SAN\n"
    ' 葵 , PC , "esp/ai/di", 12.0 ,3,FALSE,50.0\n鬼,Boss,-,"1,200",8,TRUE',
    "japanese": "名前,種別,オーダー,ＨＰ,攻撃力,図鑑,SAN\n"
    "葵,ＰＣ,ESP、AI、DI,１２／１２,３,,５０\n鬼,ボス,なし,1200,8,○,\n",
    "xlsx": workbook(
        [["Notes"]],
        [
            ["名簿"],
            [],
            [None, "名前", "種別", "オーダー", "最大HP", "攻撃力", "図鑑", "SAN"],
            [None, "葵", "PC", "ESP AI DI", 12.0, "3", False, 50],
            [None, "鬼", "ボス", None, 1200, 8, True],
        ],
    ),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", ["roster.csv", "roster.txt"])
def test_however_it_was_saved_it_gives_the_same_characters(import_file, how, name):
    table = table_with()
    report = import_file(table, SAVED[how], name)
    assert table.state.saved() == table_with(*LINES).state.saved(), report
    assert "Kept as extras: SAN" in report
    table.run("undo")
    assert not table.state.characters


def test_another_encoding_has_to_be_named(import_file):
    table = table_with()
    contents = CLEAN.encode("cp932")
    assert "--encoding cp932" in import_file(table, contents)
    assert "No encoding is called sjs" in import_file(table, contents, encoding="sjs")
    import_file(table, contents, encoding="cp932")
    assert table.who("葵").hp == 12


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Rin,enemy,,5,5", "Row 3, column A (name): The name Rin is taken"),
        ("ＯＫ,enemy,,5,5", "Row 3, column A (name): The name ＯＫ is taken"),
        (",enemy,,5,5", "Row 3, column A (name): The character has no name"),
        ("B,dragon,,5,5", "Row 3, column B (kind): No choice is called dragon"),
        ("B,old wyrm,,5,5", "Row 3, column B (kind): No choice is called old wyrm."),
        ("B,pc,,5,5", "Row 3, column B (kind): A PC needs three orders"),
        ("B,pc,ESP,5,5", "Row 3, column C (orders): orders: give three"),
        ("B,enemy,,5.5,9", 'Row 3, column D (hp): "5.5" is not a whole number'),
        ("B,enemy,,1.000,9", 'Row 3, column D (hp): "1.000" is not a whole number'),
        ("B,enemy,,n/a,9", 'Row 3, column D (hp): "n/a" is not a whole number'),
        ("B,enemy,,9,5", "Row 3, column E (max-hp): The value 9 is above its maximum of 5"),
        ("B,enemy,,5,5,7", "Row 3: It runs past the last heading, in column E"),
        ('B,enemy,",5,5\nC,enemy,,5,5', "Row 3: a quote is left open"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(import_file, row, reason):
    table = table_with("add Rin kind=npc")
    assert reason in import_file(table, f"name,kind,orders,hp,max-hp\nOk,enemy,,5,5\n{row}\n")
    assert [who.name for who in table.state.everyone] == ["Rin"]


def test_all_the_bad_rows_are_told_at_once(import_file):
    report = import_file(table_with(), "name,kind,hp\nA,敵,x\nB,敵,5\nC,敵,y\n")
    assert ("Row 2" in report, "Row 3" in report, "Row 4" in report) == (True, False, True)


def test_a_formula_with_no_saved_value_is_not_taken_for_an_empty_cell(import_file):
    report = import_file(table_with(), workbook([["name", "kind", "hp"], ["A", "enemy", "=2*4"]]))
    assert "row 2: The formula in column C has no saved value" in report


@pytest.mark.parametrize(
    ("game", "rows", "line"),
    [
        (
            "psychic",
            "名前,ライフ,Will,弱点\nA,20,55,火炎・氷結",
            "add A hp=20 will=55 weak=fire,ice",
        ),
        ("verse", "名前,最大MP,筋力値,luck\nA,8,5,2", "add A mp=8 stats=strength:5,luck:2"),
        (
            "noisyblue",
            "名前,MP,能力値\nA,3/8,体力：9　知性：20+2",
            "add A mp=3 max-mp=8 stats=体力:9,知性:22",
        ),
        (
            "aoe",
            "名前,オーダー,RD\nA,ESP AI DI,ESP: 4 AI: 3",
            "add A orders=ESP,AI,DI rd=ESP:4,AI:3",
        ),
    ],
)
def test_each_game_has_its_own_columns(import_file, game, rows, line):
    table = table_with(game=game)
    report = import_file(table, rows)
    assert table.state.saved() == table_with(line, game=game).state.saved(), report


@pytest.mark.parametrize("game", GAMES)
def test_every_field_has_a_heading_that_names_it_alone(game):
    columns = columns_of(GAMES[game])
    keys = [key for key in columns.arguments if columns.has_heading(key)]
    named = Counter(columns.key_of(columns.japanese_heading(key)) for key in keys)
    assert named == Counter(columns.arguments.keys())


def test_another_games_type_is_an_extra_and_our_own_is_a_field(import_file):
    table = table_with()
    rows = "name,kind,hp,type,age\nToad,enemy,9,beast,ancient\nClerk,npc,5,R,30\n"
    assert "type does not fit its field" in import_file(table, rows)
    assert table.who("Toad").extras == {"type": "beast", "age": "ancient"}
    assert (table.who("Clerk").sheet.type, table.who("Clerk").extras) == ("R", {})


@pytest.mark.parametrize("cell", ["9 (2d8)", "９（2D8）", "9(2d6 + 2)"])
def test_a_number_with_its_dice_is_the_number(import_file, cell):
    table = table_with()
    import_file(table, f"name,kind,Hit Points\nToad,enemy,{cell}\n")
    toad = table.who("Toad")
    assert (toad.hp, toad.max_hp, list(toad.extras)) == (9, 9, ["Hit Points dice"])


def test_a_default_that_stands_in_for_the_kind_or_hp_is_said(import_file):
    report = import_file(table_with(game="verse"), "name,kind,hp\nA,,\nB,enemy,0\nC,pc,10\n")
    assert report.splitlines() == [
        "A: PC, HP 10/10",
        "  No kind is given, so PC stands in.",
        "  No HP is given, so 10/10 stands in.",
        "B: enemy, HP 0/10",
        "  No maximum HP is given, so 10 stands in.",
        "C: PC, HP 10/10",
    ]


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("aoe", "all"),
        ("aoe", "Act of Everything"),
        ("psychic", "psychic"),
        ("verse", "Verse World"),
        ("noisyblue", "NoisyBlue"),
    ],
)
def test_every_heading_that_the_manual_lists_is_read(game, row):
    manual = (Path(__file__).parents[4] / "docs" / "reference" / "exchange.md").read_text(
        encoding="utf-8"
    )
    listed = re.search(rf"^\| {row} \| (.*) \|$", manual, re.MULTILINE)[1]
    headings = re.sub(r" \(.*?\)", "", listed).split(", ")
    assert [heading for heading in headings if not columns_of(GAMES[game]).key_of(heading)] == []
