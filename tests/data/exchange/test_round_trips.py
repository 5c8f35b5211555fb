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
from aoe_tui.core.verbs.roster import all_fields
from aoe_tui.games.registry import GAMES
from data.exchange.exporting import export_characters
from tests.support.tables import demo_table, random_line, table_with

AWKWARD = [
    *(
        "=1+1",
        "'=1",
        "-3",
        "+2",
        "@a",
        "10.0",
        "１２",
        "007",
        " padded ",
        "",
        "0",
        "5",
        "-",
        "a;b,c",
        '"',
    ),
    *(
        "HP",
        "名前",
        "SAN",
        "SAN max",
        "lines",
        "memo",
        "aoe-tui",
        "[aoe-tui]",
        "<&>",
        "#N/A",
        "drop",
        "{攻撃力}",
    ),
]
texts = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cn", "Cs"]), max_size=6
)


def sheets(table):
    """No line can give a status that is on its last turn, or a maximum of 0 HP."""
    return [
        (
            {field.argument.key: field.get(who) for field in all_fields(table.game)}
            | {"max-hp": who.max_hp or 1},
            [collection.of(who) for collection in table.game.collections],
            {status: 1 if turns == 0 else turns for status, turns in who.statuses.items()},
            who.palette,
            who.extras,
        )
        for who in table.state.everyone
    ]


def assert_comes_back(bring, table):
    for form in FORMATS:
        again = table_with(game=table.game.name)
        told = bring(again, export_characters(table, table.state.everyone, form))
        assert sheets(again) == sheets(table), f"{form}: {told}"


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_a_played_table_comes_back_in_every_format(bring, game, random):
    table = demo_table(game, random.random())
    sheet_verbs = ("add", "set", "skill", "item", "status", "damage")
    others = [verb for verb in table.grammar if verb not in sheet_verbs]
    for but in [("undo", "redo", "amend", "reveal"), others] * 30:
        with suppress(Refusal):
            table.run(random_line(table, random, but))
    assert_comes_back(bring, table)


@pytest.mark.parametrize("game", GAMES)
@given(st.lists(st.tuples(texts, texts, texts), min_size=4, max_size=12))
def test_any_text_comes_back_in_every_format(bring, game, triples):
    table = table_with("add Zed kind=npc", game=game)
    for triple in triples:
        name, label, text = (quote(each, always=True) for each in triple)
        for line in (
            f"add {name} kind=boss template",
            f"extra {name} {label} {text}",
            f"extra Zed {label} {text}",
            f"palette {name} {text}",
            f"item {name} {label} text={text}",
            f"set {name} title={text}",
            f"set {name} alias={label}",
        ):
            with suppress(Refusal):
                table.run(line)
    assert_comes_back(bring, table)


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
def test_an_unusual_sheet_comes_back(bring, lines):
    assert_comes_back(bring, table_with(*lines))


def test_what_starts_like_a_formula_is_written_as_text():
    table = table_with('add "=1+1" kind=npc adapt=-3', 'extra "=1+1" @x +SUM(A1)')
    heading, row = csv.reader(
        io.StringIO(export_characters(table, table.state.everyone, "csv").decode("utf-8-sig"))
    )
    cells = dict(zip(heading, row, strict=True))
    assert (cells["name"], cells["'@x"], cells["adapt"]) == ("'=1+1", "'+SUM(A1)", "-3")
    sheet = load_workbook(io.BytesIO(export_characters(table, table.state.everyone, "xlsx"))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")


def test_changes_made_in_the_other_tool_win(bring):
    table, again = demo_table(), table_with()
    piece = json.loads(export_characters(table, [table.who("Rin")], "ccfolia"))
    assert piece["data"]["status"] == [{"label": "HP", "value": 16, "max": 16}]
    assert {"label": "攻撃力", "value": "4"} in piece["data"]["params"]
    piece["data"]["name"], piece["data"]["status"][0]["value"] = "Lin", 5
    bring(again, json.dumps(piece))
    assert (again.who("Lin").hp, again.who("Lin").sheet.skills) == (
        5,
        table.who("Rin").sheet.skills,
    )


def test_a_cell_too_long_for_xlsx_is_refused_and_not_cut():
    table = table_with("add A kind=npc", f"extra A story {'x' * 40_000}")
    with pytest.raises(Refusal, match="long-cell"):
        export_characters(table, table.state.everyone, "xlsx")


def test_an_enemy_who_was_ruled_down_does_not_come_back_dead(bring):
    assert_comes_back(
        bring, table_with("add Imp kind=enemy", "damage Imp 10", "set Imp state=down")
    )
