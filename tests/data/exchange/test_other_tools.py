"""CCFOLIA's and Udonarium's files, palettes, and lines."""

import json
from pathlib import Path

import pytest

from aoe_tui.games.registry import GAMES
from data.exchange.formats.archive import zipped
from tests.support.tables import demo_table, table_with

SAMPLES = Path(__file__).parents[4] / "shared" / "formats" / "samples" / "udonarium"
PIECE = """<character><data name="character">
  <data name="common"><data name="name">葵</data><data name="size">1</data></data>
  <data name="detail">
    <data name="リソース"><data type="numberResource" currentValue="18" name="HP">20</data></data>
    <data name="能力"><data name="器用">3</data><data name="器用">4</data></data>
    <data type="note" name="メモ">左\x08利き
猫好き</data>
  </data></data>
  <chat-palette>2d6+{器用}&gt;=8 命中</chat-palette>
</character>"""


def piece(name="葵", **data):
    return json.dumps({"kind": "character", "data": {"name": name, **data}}, ensure_ascii=False)


def params(**values):
    return [{"label": label, "value": value} for label, value in values.items()]


def test_a_ccfolia_character_is_read_loosely_and_nothing_of_the_sheet_is_lost(bring):
    table = table_with()
    status = [{"label": "HP", "value": "18", "max": 20.0}, {"label": "SAN", "max": 60}]
    values = params(攻撃力="３", 防御力="固い", オーダー="ESP", 器用=3)
    told = bring(
        table, piece(status=status, params=values, initiative=12.5, x=4, commands="2d6\r\n\n1d6")
    )
    who = table.who("葵")
    assert (who.kind, who.hp, who.max_hp, who.sheet.attack, who.sheet.initiative) == (
        "npc",
        18,
        20,
        3,
        None,
    )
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
    assert "An NPC, not a PC" in told
    assert "防御力 does not fit its field" in told


def test_with_orders_a_foreign_character_is_a_pc(bring):
    table = table_with()
    bring(table, piece("天城、葵", params=params(オーダー="ESP AI DI")))
    assert (table.who("天城 葵").kind, table.who("天城 葵").extras) == ("pc", {"name": "天城、葵"})


@pytest.mark.parametrize("pattern", ["[{}, {}]", "{}\n{}\n", "\ufeff{}\r\n\r\n{}"])
def test_several_come_as_a_list_or_one_a_line(bring, pattern):
    table = table_with(game="verse")
    bring(table, pattern.format(piece("A"), piece("B")))
    assert [(who.name, who.kind) for who in table.state.everyone] == [("A", "pc"), ("B", "pc")]


@pytest.mark.parametrize(
    "line",
    [
        "table Loot file=/no/such/file",
        "secret table Loot file=/no/such/file",
        "remove Rin",
        "set Rin hp=1",
        "add count=2 kind=npc",
        "rule counterattack=off",
        "undo",
        "set name=Other\nset hp=1",
    ],
)
def test_carried_lines_build_that_character_and_do_nothing_else(bring, line):
    table = demo_table()
    head = table.store.head
    assert "Character 1, in the line" in bring(table, piece("Ri", memo=f"[aoe-tui]\n{line}"))
    assert table.store.head == head


@pytest.mark.parametrize(
    "line", ["table Loot file=/no/such/file", "set Rin hp=1", "set A,party hp=1", "end"]
)
def test_a_lines_file_changes_only_those_whom_it_adds(bring, line):
    table = demo_table()
    head = table.store.head
    assert "Line 3: " in bring(table, f"# Foes\nadd A kind=npc\n{line}\n")
    assert table.store.head == head


def test_a_foe_who_is_imported_during_a_fight_is_said_to_join_it(bring):
    assert bring(demo_table(), "add Imp kind=enemy hp=4") == "Imp: enemy, HP 4/4, joins the fight"


def test_a_palette_goes_to_the_character_whom_the_file_or_the_option_names(bring):
    table = table_with("add 葵 kind=npc", "palette 葵 old")
    assert "--palette WHO" in bring(table, "2d6 命中\n", "other.txt")
    assert "2 lines, in place of 1" in bring(table, "\ufeff{器用}d6\r\n\r\n//器用=3\r\n", "葵.txt")
    assert table.who("葵").palette == ["{器用}d6", "//器用=3"]
    bring(table, "add 1d6", "other.txt", palette_of="葵")
    assert table.who("葵").palette == ["add 1d6"]


@pytest.mark.parametrize(
    "contents", [PIECE, zipped({"data.xml": PIECE.encode(), "a.png": b"\x89"})]
)
def test_an_udonarium_character_is_read_bare_or_zipped(bring, contents):
    table = table_with()
    bring(table, contents)
    who = table.who("葵")
    assert (who.hp, who.max_hp, who.palette) == (18, 20, ["2d6+{器用}>=8 命中"])
    assert who.extras == {"器用": "3", "器用 (2)": "4", "メモ": "左利き / 猫好き"}


def test_a_rooms_clones_are_numbered(bring):
    table = table_with()
    bring(table, f"<room>{PIECE * 2}{PIECE.replace('葵', '葵2')}</room>")
    assert [who.name for who in table.state.everyone] == ["葵", "葵3", "葵2"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are not beside the repository")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("name", "count"), [("sample-default.zip", 6), ("sample-character.zip", 13)]
)
def test_a_real_room_is_imported_whole(bring, game, name, count):
    table = table_with(game=game)
    bring(table, (SAMPLES / name).read_bytes())
    assert [(who.hp, len(who.palette)) for who in table.state.everyone] == [(200, 6)] * count
    who = table.who("モンスターA")
    assert (who.extras["器用度"], who.extras["Lv5"]) == ("24", "武器習熟/ソードⅡ")
    assert int(who.extras.get("MP") or who.sheet.mp) == 100
