"""Any command can be written and read back, and any line gives a result or a refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.grammar import list_types, value_types
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.scenario import Chapter, Scenario
from aoe_tui.core.text import fold, keyword, printable
from aoe_tui.forms.completion import completions
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import table_grammar
from tests.support.tables import demo_table, said, table_with

AWKWARD = st.sampled_from(
    ['"', "”", "=", ":", " ", "　", "'", "\\", "#", "force", "Rin", "葵", "[/]", "1", "-"]
)


def is_name(text):
    return bool(text) and keyword(text) != "none" and not set(text) & set(value_types.COMMAS)


def is_not_none(value):
    return keyword(str(value)) not in ("", "none")


PIECES = st.lists(AWKWARD | st.text(max_size=2), min_size=1, max_size=4)
TEXTS = PIECES.map("".join).map(printable)
NAMES = TEXTS.map(str.strip).filter(is_name)
VALUES_BY_SHAPE = {
    "AMOUNT": st.sampled_from(["1d6+2", "{tier}*2", "{other.最大 HP}/2U"]),
    "CONDITION": st.sampled_from(["", "{hp}*2<={max-hp},{other.flight}>0"]),
    "NAME": NAMES,
    "TEXT": TEXTS,
    "N": st.integers(-30, 30),
    "EXPR": st.sampled_from(["7", "3d6+60", "-1d4"]),
    "JSON": TEXTS.map(lambda text: Scenario(text, Chapter("", ()), (), source=f"{text}\n")),
}


def values_of(value_type):
    """Return a strategy for the values of a type."""
    match value_type:
        case value_types.Number():
            return st.integers(value_type.low, value_type.high)
        case value_types.Flag():
            return st.booleans()
        case value_types.FlagOr():
            return st.booleans() | values_of(value_type.inner)
        case value_types.Maybe():
            return st.none() | values_of(value_type.inner).filter(is_not_none)
        case list_types.ListOf():
            items = values_of(value_type.inner)
            lists = st.lists(items, min_size=1, max_size=3, unique_by=lambda item: fold(str(item)))
            return lists.map(tuple)
        case list_types.Pairs():
            pairs = st.tuples(values_of(value_type.keys), values_of(value_type.values))
            return st.lists(pairs, max_size=3, unique_by=lambda pair: fold(pair[0])).map(dict)
    if value_type.options:
        return st.sampled_from(value_type.options)
    return VALUES_BY_SHAPE[value_type.shape]


@st.composite
def commands(draw, grammar):
    """Draw a command that has its required arguments, and some of the others."""
    verb = draw(st.sampled_from(list(grammar.values())))
    values = {}
    for argument in verb.slots:
        if not (argument.required or draw(st.booleans())):
            break
        strategy = NAMES if argument.place == "rest" else values_of(argument.value_type)
        if argument.required:
            strategy = strategy.filter(lambda value: value != "")
        values[argument.key] = draw(strategy)
    keyed = list(verb.keys.values())
    chosen = draw(st.lists(st.sampled_from(keyed), max_size=5)) if keyed else []
    for argument in chosen:
        suffix = draw(st.sampled_from(["", "+", "-"])) if argument.shifts else ""
        values[argument.key + suffix] = draw(values_of(argument.value_type))
    for argument in keyed:
        if argument.required:
            values[argument.key] = draw(values_of(argument.value_type))
    return Command(verb.name, values)


@st.composite
def lines(draw, table):
    """Draw a line that starts with a real verb, and may go on with anything."""
    verb = draw(st.sampled_from(list(table.grammar.values())))
    roster = [who.name for who in table.state.roster]
    values = st.sampled_from([*roster, "party", "0", "3", "-1", "none", "9" * 30]) | TEXTS
    keys = st.sampled_from([*verb.keys, "x"])
    pairs = st.tuples(keys, st.sampled_from(["=", "+=", " "]), values).map("".join)
    words = [verb.name, *draw(st.lists(values, max_size=3)), *draw(st.lists(pairs, max_size=2))]
    if verb.name == "forecast":
        words.append("runs=2")
    if verb.name == "balance":  # It is read like any other, but has nothing to play for long.
        words.append("by=none")
    return " ".join(words)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples * 25)
@given(st.data())
def test_a_formatted_command_reads_back_the_same(game, data):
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
        line = data.draw(lines(table))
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
    assert [completion.line for completion in completions(demo_table(), typed)] == wanted
