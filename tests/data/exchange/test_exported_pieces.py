"""An exported piece rolls there what it rolls here, and returns there as it came."""

import json
import re

import pytest

from aoe_tui.core.dice.bcdice.parse import is_dice_command
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.games.registry import GAMES
from data.exchange.exporting import export_characters
from tests.data.exchange.pieces import TOOLS, pieces
from tests.data.exchange.test_round_trips import sheets
from tests.support.tables import demo_table, table_with

SHEETS = {
    "aoe": [
        "add A orders=ESP,AI,DI rd=ESP:4,AI:3 attack=4 hp=16",
        "skill A Might passive boost=attack:2",
        "extra A size 3",
        "extra A SAN 40",
        'extra A "SAN max" 60',
        'extra A blow "{attack}+1"',
    ],
    "verse": ["add A mp=8 stats=strength:5", 'skill A "Long Sword" level=2'],
    "psychic": ["add A will=55 hp=20"],
    "noisyblue": ["add A stats=body:9,wits:22", "skill A Hack level=12"],
}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("game", "palette", "sent"),
    [
        ("aoe", ["2d6+{attack}+1"], "2d6+6+1"),
        ("aoe", ["2d6+{攻撃力}"], "2d6+6"),
        ("aoe", ["{ESP}d6+{ Defence }"], "4d6+0"),
        ("aoe", ["{size}d6+{blow}"], "3d6+6+1"),
        ("aoe", ["1d100<={san}+{SAN max}-{max-hp}"], "1d100<=40+60-16"),
        ("aoe", ["2d6+{bonus}", "//Bonus=1+{tier}"], "2d6+1+0"),
        ("aoe", ["2d6 + {HP} >= 8 to hit"], "2d6+16>=8 to hit"),
        ("aoe", ["x2 2d6 ー 1"], "x2 2d6-1"),
        ("aoe", ["2d6+{bonus} hit", "//bonus=1 + 2"], "2D6+1+2 hit"),
        ("aoe", ["choice[剣、槍]"], "choice[剣,槍]"),
        ("aoe", ["201d6+1"], "(200D6+1D6)+1"),
        ("aoe", ["Hello there, {name}"], "Hello there, A"),
        ("verse", ["2d6+{strength}+{long sword}+{hep}"], "2d6+5+2+0"),
        ("psychic", ["1d100<={will}+{ライフ}"], "1d100<=55+20"),
        ("noisyblue", ["1d20<={body}+{hack}"], "1d20<=9+12"),
    ],
)
def test_a_line_rolls_there_what_it_rolls_here_and_comes_back_as_it_was(
    import_file, tool, game, palette, sent
):
    lines = [f"palette A {quote(line, always=True)}" for line in palette]
    table = table_with(*SHEETS[game], *lines, game=game)
    [piece] = pieces(table, tool)
    assert piece.sent(piece.palette[0]) == sent
    again = table_with(game=game)
    import_file(again, export_characters(table, tool).contents)
    assert sheets(again) == sheets(table)


def test_udonarium_does_not_roll_without_a_reference_that_is_unknown():
    [piece] = pieces(table_with("add A kind=ally", "palette A 2d6+{nope}+1"), "udonarium")
    assert not is_dice_command(piece.sent(piece.palette[0]))


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("line", ["1d6+{mp}", ":mp-3"])
def test_a_line_finds_the_bar_itself_so_that_it_follows_it(tool, line):
    [piece] = pieces(table_with("add A mp=8", f"palette A {line}", game="verse"), tool)
    assert piece.maxima == {"HP": "10", "mp": "8"}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("game", "sent"),
    [
        ("verse", ["2D6+5 筋力", "2D6+0 耐久", "2D6+2 Long Sword"]),
        ("psychic", ["1D100<=55 Will", "1D100<=0 PK"]),
        ("noisyblue", ["1D20<=9 body", "1D20<=19 wits", "1D20<=12 Hack"]),
        ("aoe", ["2D6 回避判定 ※最初の2D6が12以上で+25、2で-25"]),
    ],
)
def test_a_sheet_with_no_palette_gets_lines_for_its_checks(tool, game, sent):
    [piece] = pieces(table_with(*SHEETS[game], game=game), tool)
    assert set(sent) <= set(map(piece.sent, piece.palette))


@pytest.mark.parametrize("status", ["poison", "blind"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("攻撃判定 ", "for=attack skill=none"),
        ("攻撃判定【Bolt】", "for=attack skill=Bolt"),
        ("速度判定 ", "for=speed"),
        ("目的判定 ", ""),
    ],
)
def test_a_checks_line_gives_the_total_of_the_check(name, options, status):
    bolt = "skill A Bolt order=ESP for=attack cost=1 mod=4"
    table = table_with(*SHEETS["aoe"], bolt, f"status A {status}")
    [piece] = pieces(table, "ccfolia")
    [dice] = [line.split()[0] for line in piece.palette if name in line]
    count = sum(map(int, re.findall(r"(\d+)D6", dice)))
    faces = ",".join("3" * count)
    rolled = table.run(f"roll {dice} dice={faces}").result["total"]
    assert table.run(f"check A {options} dice={faces}").result["total"] == rolled


@pytest.mark.parametrize("game", GAMES)
def test_every_line_that_is_added_for_a_check_is_a_dice_command(game):
    table = demo_table(game)
    for piece in pieces(table, "udonarium", *(who.name for who in table.state.everyone)):
        assert all(is_dice_command(piece.sent(line)) for line in piece.palette)


def test_an_added_line_that_is_edited_there_is_imported(import_file):
    table = table_with(*SHEETS["psychic"], game="psychic")
    text = export_characters(table, "ccfolia").contents.decode()
    again = table_with(game="psychic")
    import_file(again, text.replace("{Will} Will", "{Will}+10 Will"))
    assert again.who("A").palette == ["1D100<={Will}+10 Will"]


@pytest.mark.parametrize("tool", TOOLS)
def test_a_full_pool_is_a_bar(tool):
    [piece] = pieces(table_with("add A mp=8 hep=2 mech=M mech-mp=5", game="verse"), tool)
    assert piece.maxima == {"HP": "10", "MP": "8", "HeP": "2", "機兵MP": "5"}


@pytest.mark.parametrize(
    ("file_format", "old", "new"),
    [("ccfolia", '"value": 8', '"value": 3'), ("csv", ",8,8", ",3,8")],
)
def test_a_pool_that_is_spent_there_keeps_its_maximum(import_file, file_format, old, new):
    text = export_characters(table_with("add A mp=8", game="verse"), file_format).contents.decode()
    again = table_with(game="verse")
    import_file(again, text.replace(old, new))
    assert (again.who("A").sheet.mp, again.who("A").sheet.max_mp) == (3, 8)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("memo", ["Tall", "Tall\nShy", " Tall\n\n10 / 20 yen\r\n"])
@pytest.mark.parametrize("initiative", [12, -1.5])
def test_ccfolias_own_values_return_as_they_came(import_file, game, memo, initiative):
    own = {
        "memo": memo,
        "color": "#a1B2c3",
        "externalUrl": "https://example.com/sheet?id=1",
        "initiative": initiative,
    }
    status = [{"label": label, "value": 2, "max": 0} for label in ("Ammo", "防護点", "defense")]
    table = table_with(game=game)
    data = {"name": "A", "status": status, **own}
    import_file(table, json.dumps({"kind": "character", "data": data}))
    data = json.loads(export_characters(table, "ccfolia", ["A"]).contents)["data"]
    assert {key: data[key] for key in own} == own
    assert all(entry in data["status"] for entry in status)


@pytest.mark.parametrize("note", ["Owes Mei 300 yen", "set a trap at the gate"])
def test_a_note_that_is_typed_under_the_block_is_kept(import_file, note):
    table = demo_table()
    piece = json.loads(export_characters(table, "ccfolia", ["Rin"]).contents)
    piece["data"]["memo"] += f"\n{note}"
    again = table_with()
    import_file(again, json.dumps(piece))
    assert again.who("Rin").extras == {"memo": note}
    assert again.who("Rin").sheet.skills == table.who("Rin").sheet.skills
