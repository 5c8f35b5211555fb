"""Reading command lines that come in a file. Only the verbs that build a sheet are allowed."""

from aoe_tui.core.catalogues import templates_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import keyword, printable
from aoe_tui.core.verbs.registry import grammar_of
from data.exchange.definitions import DEFINE
from data.exchange.records import Record

ADD = "add"

_MAX_QUOTED_LENGTH = 30


def verb_of(line: str) -> str:
    """Return the first word of a line as a keyword, or nothing for an empty line."""
    words = printable(line).split(maxsplit=1)
    return keyword(words[0]) if words else ""


def starts_a_file(line: str) -> bool:
    """Return whether a line is an `add` or a `define`, in English or in Japanese."""
    word = verb_of(line)
    if word.isascii():
        return word in (ADD, DEFINE)
    japanese = templates_of(None, "ja")
    return word in [keyword(japanese[f"verb.{verb}.label"]) for verb in (ADD, DEFINE)]


def verb_named(game: Game, line: str) -> str:
    """Return the verb that a line starts with, by its name or its label, or else its first word."""
    word = verb_of(line)
    verb = grammar_of(game).verb_called(word)
    return verb.name if verb else word


def read(game: Game, line: str) -> Command:
    """Parse a line of a `lines` file."""
    _require_verb(verb_named(game, line), [ADD, *_sheet_verbs(game)])
    return parse(grammar_of(game), line)


def read_carried(game: Game, name: str, line: str) -> Command:
    """Parse a line that a record carries, putting in the character's name, which it lacks."""
    _require_verb(verb_of(line), _sheet_verbs(game))
    if verb_of(line) == DEFINE:
        return parse(grammar_of(game), line)
    verb, *rest = line.split(maxsplit=1)
    return parse(grammar_of(game), " ".join([verb, quote(name, always=True), *rest]))


def set_notes_aside(game: Game, record: Record) -> None:
    """Move what someone wrote among a piece's commands, and is no command, to its memo."""
    verbs = _sheet_verbs(game)
    notes = [line for line in record.lines if verb_of(line) not in verbs]
    record.lines = [line for line in record.lines if verb_of(line) in verbs]
    record.memo = "\n".join(filter(None, [record.memo, *notes]))


def _sheet_verbs(game: Game) -> list[str]:
    """Return the verbs that fill in the sheet of someone who has been added, or that it needs."""
    collection_verbs = [collection.name for collection in game.collections]
    verbs = ["set", *collection_verbs, "status", "extra", "palette", DEFINE]
    return [verb for verb in verbs if verb in grammar_of(game)]


def _require_verb(verb: str, allowed: list[str]) -> None:
    if verb not in allowed:
        raise Refusal("exchange.not-a-sheet-line", verb=verb[:_MAX_QUOTED_LENGTH], verbs=allowed)
