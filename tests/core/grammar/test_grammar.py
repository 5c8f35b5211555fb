import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.grammar import value_types
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword, printable
from aoe_tui.forms.completion import completions
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import table_grammar
from tests.support.tables import demo_table, said, table_with

AWKWARD = st.sampled_from(
    ['"', "”", "=", ":", " ", "　", "'", "\\", "#", "force", "Rin", "葵", "[/]", "1", "-"]
)
texts = st.lists(AWKWARD | st.text(max_size=2), min_size=1, max_size=4).map(
    lambda parts: printable("".join(parts))
)
names = texts.map(str.strip).filter(
    lambda name: name and keyword(name) != "none" and not set(name) & set(value_types.COMMAS)
)


def values_of(kind):
    match kind:
        case value_types.Number():
            return st.integers(kind.low, kind.high)
        case value_types.Flag():
            return st.booleans()
        case value_types.FlagOr():
            return st.booleans() | values_of(kind.inner)
        case value_types.Maybe():
            return st.none() | values_of(kind.inner).filter(
                lambda value: keyword(str(value)) not in ("", "none")
            )
        case value_types.ListOf():
            return st.lists(
                values_of(kind.inner), min_size=1, max_size=3, unique_by=lambda v: fold(str(v))
            ).map(tuple)
        case value_types.Pairs():
            pairs = st.tuples(values_of(kind.keys), values_of(kind.values))
            return st.lists(pairs, max_size=3, unique_by=lambda pair: fold(pair[0])).map(dict)
    if kind.options:
        return st.sampled_from(kind.options)
    return {
        "NAME": names,
        "TEXT": texts,
        "N": st.integers(-30, 30),
        "EXPR": st.sampled_from(["7", "3d6+60", "-1d4"]),
    }[kind.shape]


@st.composite
def commands(draw, grammar):
    verb, values = draw(st.sampled_from(list(grammar.values()))), {}
    for argument in verb.slots:
        if not (argument.required or draw(st.booleans())):
            break
        kind = names if argument.place == "rest" else values_of(argument.value_type)
        values[argument.key] = draw(
            kind.filter(lambda value: value != "") if argument.required else kind
        )
    for argument in (
        draw(st.lists(st.sampled_from(list(verb.keys.values())), max_size=5)) if verb.keys else ()
    ):
        values[
            argument.key + draw(st.sampled_from(["", "+", "-"] if argument.shifts else [""]))
        ] = draw(values_of(argument.value_type))
    for argument in verb.keys.values():
        if argument.required:
            values[argument.key] = draw(values_of(argument.value_type))
    return Command(verb.name, values)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples * 25)
@given(st.data())
def test_a_spelt_command_reads_back_the_same(game, data):
    grammar = table_grammar(GAMES[game])
    command = data.draw(commands(grammar))
    assert parse(grammar, format_command(grammar, command)) == command


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples * 8)
@given(st.data())
def test_any_line_gives_a_result_or_a_refusal(game, data):
    table = demo_table(game)
    translator = Translator(table.game)
    for _ in range(6):
        verb = data.draw(st.sampled_from(list(table.grammar.values())))
        values = (
            st.sampled_from(
                [
                    *(who.name for who in table.state.roster),
                    "party",
                    "0",
                    "3",
                    "-1",
                    "none",
                    "9" * 30,
                ]
            )
            | texts
        )
        keyed = st.tuples(
            st.sampled_from([*verb.keys, "x"]), st.sampled_from(["=", "+=", " "]), values
        ).map("".join)
        line = " ".join(
            [
                verb.name,
                *data.draw(st.lists(values, max_size=3)),
                *data.draw(st.lists(keyed, max_size=2)),
            ]
        )
        line += " runs=2" * (verb.name == "forecast")
        completions(table, line)
        try:
            assert translator.sentences(table.run(line).events)
        except Refusal as refusal:
            assert translator(refusal.message)


def test_control_characters_never_get_in():
    assert said(table_with(), "note a\x1b[2Jb\x07\u202ec") == "Note: a[2Jbc"


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("ini", ["initiative "]),
        ("attack 天", ["attack 天城葵 "]),
        ("attack Rin Ghoul1,Gh", ["attack Rin Ghoul1,Ghoul1 ", "attack Rin Ghoul1,Ghoul2 "]),
        ("attack Rin Ghoul1 skill=N", ["attack Rin Ghoul1 skill=Nova "]),
        ("rule one-more=c", ["rule one-more=critical "]),
        ("set Rin max", ["set Rin max-hp="]),
        ("status Rin poi", ["status Rin poison "]),
        ('attack "Ri', []),
    ],
)
def test_completion(typed, wanted):
    assert [each.line for each in completions(demo_table(), typed)] == wanted
