"""Reading the lines of a scenario that prepare something, and refusing any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.naming import with_words_named
from aoe_tui.core.grammar.parse import is_blank, parse
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.scenario import Scenario
from aoe_tui.core.verbs.story.prepared_things import MAKERS, Thing

MAX_LINES = 2_000
"""Each line looks through all that is there already, so many more would take long."""

_SHEET_VERBS = ("extra", "palette")
"""With those of the game's skills and items, the verbs that fill in a bestiary entry."""

_BARRED_KEYS = ("file", "secret", "drop", "dice")


class PreparedLine(NamedTuple):
    """A line that prepares, with its number in the file."""

    number: int
    command: Command
    makes: Thing | None
    """None if it fills in an entry's sheet."""


@contextmanager
def refusing_by_line(number: int) -> Iterator[None]:
    """Put a line's number before any refusal from the block."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("scenario.at-line", line=number, reason=refusal.message) from None


@contextmanager
def naming_words(grammar: Grammar, command: Command) -> Iterator[None]:
    """Word any refusal from the block as if the command had been typed."""
    try:
        yield
    except Refusal as refusal:
        refusal.message = with_words_named(grammar, grammar[command.verb], refusal.message)
        raise


def prepared_lines(game: Game, grammar: Grammar, scenario: Scenario) -> list[PreparedLine]:
    """Return a scenario's lines in order. Refuse the first that does more than prepare."""
    lines: list[PreparedLine] = []
    for block in scenario.blocks():
        if block.kind != "prepare":
            continue
        for number, text in enumerate(block.notes.split("\n"), block.line):
            if is_blank(text):
                continue
            with refusing_by_line(number):
                if len(lines) >= MAX_LINES:
                    raise Refusal("prepare.too-many", most=MAX_LINES)
                command = parse(grammar, text)
                with naming_words(grammar, command):
                    _require_preparing(game, grammar, command)
                    lines.append(PreparedLine(number, command, _made_by(grammar, command)))
    return lines


def _require_preparing(game: Game, grammar: Grammar, command: Command) -> None:
    verb = grammar[command.verb]
    collection_verbs = [collection.name for collection in game.collections]
    if verb.name not in (*MAKERS, *collection_verbs, *_SHEET_VERBS):
        raise Refusal("prepare.verb", verb=verb.word)
    barred = (*_BARRED_KEYS, "count") if verb.name == "add" else _BARRED_KEYS
    for argument in verb.arguments:
        if argument.key in barred and argument in command:
            raise Refusal("prepare.key", key=argument.word)
    if verb.name == "add" and not command.values.get("template"):
        raise Refusal("prepare.entry")
    if verb.name == "table" and "rows" not in command.values:
        raise Refusal("prepare.roll")


def _made_by(grammar: Grammar, command: Command) -> Thing | None:
    if command.verb not in MAKERS:
        return None
    return Thing(MAKERS[command.verb], command[grammar[command.verb].slots[0]])
