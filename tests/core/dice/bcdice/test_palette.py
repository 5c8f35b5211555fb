"""References in a roll, the form that offers a palette, and what players see of such a roll."""

import pytest

from aoe_tui.core.grammar.tokens import quote
from aoe_tui.forms.completion import completions
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.players.projection import Projection
from tests.support.tables import demo_table, said, table_with


def rin_with(*palette):
    lines = (f"palette Rin {quote(line)}" for line in palette)
    return table_with("add Rin orders=ESP,AI,DI rd=ESP:4 attack=3 max-hp=12 hp=9", *lines)


def value(table, name, who="Rin"):
    return table.run(f"roll c({{{name}}}) as={who}").result["total"]


def test_definitions_nest_as_text_and_the_first_of_a_name_wins():
    table = rin_with("//命中={器用}+1", "／／器用 ＝ ３", "//器用=9")
    line = "roll 2d6+｛ 命中 ｝*2>=8 {name}の攻撃 as=Rin dice=1,2"
    assert said(table, line) == "Rin rolls 2D6[1*,2*]+3+1*2 = 8 vs >=8: success (Rinの攻撃)."


@pytest.mark.parametrize(
    ("game", "who", "name", "wanted"),
    [
        ("aoe", "Rin", "HP", 16),
        ("aoe", "Rin", "ＥＳＰ", 6),
        ("psychic", "Kai", "will", 55),
        ("verse", "Al", "strength", 5),
        ("verse", "Al", "mech-stats.strength", 30),
        ("verse", "Al", "Sword", 3),
        ("noisyblue", "Ann", "Talk", 12),
    ],
)
def test_a_reference_reads_the_sheet(game, who, name, wanted):
    assert value(demo_table(game), name, who) == wanted


def test_a_field_is_as_show_gives_it_now():
    table = demo_table()
    table.run("status Rin slow")
    table.run("damage Rin 5")
    shown = table.run("show Rin").result
    numbers = {key: field for key, field in shown.items() if type(field) is int}
    assert numbers["hp"] < numbers["max-hp"]
    assert {key: value(table, key) for key in numbers} == numbers


def test_each_source_wins_over_the_later_ones():
    table = table_with("add Ann", game="noisyblue")
    steps = [
        "extra Ann mp 1",
        "extra Ann x 1",
        "skill Ann x level=2",
        "set Ann stats=x:3",
        'palette Ann "//x=4"',
    ]
    table.run(steps[0])
    for wanted, line in enumerate(steps[1:], 1):
        table.run(line)
        assert value(table, "x", "Ann") == wanted
    table.run("set Ann stats=mp:5 max-mp=7 mp=7")
    assert value(table, "mp", "Ann") == 7


def test_an_extra_stands_in_for_an_empty_field_and_may_refer_to_others():
    table = rin_with()
    table.run("extra Rin age {attack}*7")
    assert value(table, "age") == 21


def test_braces_in_a_name_are_not_a_reference():
    table = table_with("add {x} kind=npc")
    assert said(table, "roll 1d1 {name} as={x}") == "{x} rolls 1D1[1] = 1 ({x})."


def chain_of_references(length, copies=1):
    """Return a palette in which `a` refers to `0`, and each number to the next, `copies` times."""
    palette = ["//a={0}"]
    for number in range(length):
        reference = "{" + str(number + 1) + "}"
        palette.append(f"//{number}={reference * copies}")
    return palette


@pytest.mark.parametrize(
    ("palette", "reason"),
    [
        (["// a=1"], "Rin has no {a}"),
        (["//a={b}"], "Rin has no {b}"),
        (["//a={b}", "//b={c}", "//c={b}"], "circle: b, c."),
        (chain_of_references(40), "at most 32 deep"),
        ([*chain_of_references(20, copies=9), "//20=1"], "10000 characters"),
    ],
)
def test_a_reference_that_cannot_be_filled_is_refused(palette, reason):
    assert reason in said(rin_with(*palette), "roll 2d6+{a} as=Rin")


def test_a_reference_needs_someone():
    assert said(rin_with(), "roll 2d6 + {attack}") == "Whose {attack}? Add as=NAME."


def test_the_form_offers_the_lines_that_can_be_rolled():
    table = rin_with("2d6+{attack} 攻撃", "//斬り=1d6", "いくぞ！", ":HP-3", "{斬り}+1")
    form = FormModel(table, table.grammar["roll"], {"as": "Rin"})
    field = form.fields[0]
    assert [choice.text for choice in field.choices] == ["2d6+{attack} 攻撃", ":HP-3", "{斬り}+1"]
    form.put(field, field.stepped(1))
    assert table.format_command(form.command) == "roll 2d6+{attack} 攻撃 as=Rin"
    hints = [hint.message for hint in form.preview.hints]
    assert Translator(table.game).sentences(hints) == "To roll: 2D6+3."
    completed = [completion.line for completion in completions(table, "roll 2d6 as=R")]
    assert completed == ["roll 2d6 as=Rin "]
    assert completions(table, "roll 2d6 as=Rin ") == []


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("1d6+{attack}>=3 {HP} as=Rin dice=2", "Rin rolls 1D6[2*]+3 = 5 vs >=3: success (9)."),
        ("1d6+{attack}>=3 {HP} as=Ogre dice=2", "Ogre rolls: 779, success."),
        ("x2 1d6+{attack} as=Ogre dice=2,3", "Ogre rolls: 779; 780."),
        ("2b6<{HP} as=Ogre", "Ogre rolls: 2 successes."),
        ("c({HP}) as=Ogre", ""),
        ("choice[{HP},{attack}] as=Ogre", ""),
        ("1d6+{attack} as=Lurker", ""),
    ],
)
def test_players_see_only_the_total_and_verdict_of_a_foe(line, seen):
    table = rin_with()
    for step in (
        "add Ogre kind=boss hp=77788 attack=777",
        "attack Rin total=0",
        "add Lurker kind=npc hidden",
    ):
        table.run(step)
    entries_before = len(list(Projection(table.store).log()))
    table.run(f"roll {line}")
    entries = list(Projection(table.store).log())
    added = entries[: len(entries) - entries_before]
    events = [event for item in added for event in item.entry.events]
    assert Translator(table.game).sentences(events) == seen
    for log_format in FORMATS:
        assert "777" not in export_log(table, "Saga", log_format, "all", players=True)


def test_a_reference_reaches_a_field_by_the_heading_that_it_was_imported_under():
    table = table_with("add Rin orders=ESP,AI,DI attack=7")
    assert table.run("roll 1d1+{攻撃力} as=Rin").result["total"] == 8


def test_a_palette_line_may_have_a_comment_that_looks_like_a_key():
    table = rin_with("2d6 DL=10")
    assert table.run("roll 2d6 DL=10 as=Rin dice=1,2").result["total"] == 3
    assert "DL=" in said(table, "roll 1d6 DL=10 as=Rin")


@pytest.mark.parametrize("line", [":SAN=40", "：ＳＡＮ＝４０", "2d6+1>=8", "//命中=3"])
def test_a_palette_line_that_cannot_be_a_key_needs_no_quotes(line):
    table = rin_with()
    table.run(f"palette Rin {line}")
    assert table.who("Rin").palette == [line]
    table.run(f"palette Rin {line} drop")
    assert table.who("Rin").palette == []
