"""Lines that come in a file. Only those that build a sheet are taken."""

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import keyword, printable
from aoe_tui.core.verbs.registry import grammar_of

ADD = "add"


def verb_of(line: str) -> str:
    return keyword("".join(printable(line).split(maxsplit=1)[:1]))


def read(game: Game, line: str) -> Command:
    """A line of a `lines` file."""
    _require_among(line, [ADD, *_sheet_verbs(game)])
    return parse(grammar_of(game), line)


def read_carried(game: Game, name: str, line: str) -> Command:
    """A line that a character carries, which lacks their name."""
    _require_among(line, _sheet_verbs(game))
    verb, *rest = line.split(maxsplit=1)
    return parse(grammar_of(game), " ".join([verb, quote(name, always=True), *rest]))


def _sheet_verbs(game: Game) -> list[str]:
    return [
        "set",
        *(collection.name for collection in game.collections),
        "status",
        "extra",
        "palette",
    ]


def _require_among(line: str, verbs: list[str]) -> None:
    if verb_of(line) not in verbs:
        raise Refusal("exchange.not-a-sheet-line", verb=verb_of(line)[:30], verbs=verbs)
