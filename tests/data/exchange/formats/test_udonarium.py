"""Importing Udonarium's characters and rooms."""

from pathlib import Path

import pytest

from aoe_tui.games.registry import GAMES
from data.exchange.formats.archive import zipped
from tests.support.tables import table_with

SAMPLES = Path(__file__).parents[5] / "shared" / "formats" / "samples" / "udonarium"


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


@pytest.mark.parametrize(
    "contents", [PIECE, zipped({"data.xml": PIECE.encode(), "a.png": b"\x89"})]
)
def test_an_udonarium_character_is_read_bare_or_zipped(import_file, contents):
    table = table_with()
    import_file(table, contents)
    who = table.who("葵")
    assert (who.hp, who.max_hp, who.palette) == (18, 20, ["2d6+{器用}>=8 命中"])
    assert who.extras == {"器用": "3", "器用 (2)": "4", "メモ": "左利き / 猫好き"}


def test_a_rooms_clones_are_numbered(import_file):
    table = table_with()
    import_file(table, f"<room>{PIECE * 2}{PIECE.replace('葵', '葵2')}</room>")
    assert [who.name for who in table.state.everyone] == ["葵", "葵3", "葵2"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are not beside the repository")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("name", "count"), [("sample-default.zip", 6), ("sample-character.zip", 12)]
)
def test_a_real_room_is_imported_whole(import_file, game, name, count):
    table = table_with(game=game)
    import_file(table, (SAMPLES / name).read_bytes())
    assert [(who.hp, len(who.palette)) for who in table.state.everyone] == [(200, 6)] * count
    who = table.who("モンスターA")
    assert (who.extras["器用度"], who.extras["Lv5"]) == ("24", "武器習熟/ソードⅡ")
    assert int(who.extras.get("MP") or who.sheet.mp) == 100


def lying_in(location, name="葵"):
    return PIECE.replace("<character>", f'<character location.name="{location}">').replace(
        "葵", name
    )


def test_a_rooms_deleted_pieces_are_skipped_and_said(import_file):
    table = table_with()
    report = import_file(table, f"<room>{lying_in('graveyard')}{lying_in('table')}</room>")
    assert [who.name for who in table.state.everyone] == ["葵"]
    assert "葵: skipped, as it is in Udonarium's graveyard" in report
    only_deleted = f"<room>{lying_in('graveyard')}</room>"
    assert "Every character in it is in" in import_file(table_with(), only_deleted)
    assert "葵: NPC" in import_file(table_with(), lying_in("graveyard"))


def test_a_piece_in_a_personal_inventory_is_hidden(import_file):
    table = table_with(game="verse")
    import_file(table, f"<room>{lying_in('a1B2c3', 'Spy')}{lying_in('common', 'Cook')}</room>")
    assert [(who.kind, who.hidden) for who in table.state.roster] == [("npc", True), ("pc", False)]


def test_a_foe_with_hp_only_for_its_parts_keeps_them_and_the_default_is_said(import_file):
    table = table_with()
    report = import_file(table, PIECE.replace('name="HP"', 'name="甲羅:HP"'))
    assert "No HP is given, so 10/10 stands in." in report
    assert table.who("葵").extras["甲羅:HP max"] == "20"
