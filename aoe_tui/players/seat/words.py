"""The verbs and words that a seat may use, as each declares, and reading a seat's line."""

from collections.abc import Container
from functools import cache
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.parse import UnknownVerbOrKey, parse
from aoe_tui.core.grammar.seat_words import IN_ODDS
from aoe_tui.core.grammar.value_types import NUMBER
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.session.table import table_grammar

MAX_LINE_LENGTH = 2000

GUESS = Argument("vs", NUMBER, topic="guess", seat=IN_ODDS)
"""What the player supposes the other side's total to be."""


@cache
def seat_grammar(game: Game) -> Grammar:
    """Return a game's verbs that a seat may use, each with only the words that it may give."""
    verbs = [_for_seat(verb) for verb in table_grammar(game).values() if verb.seat]
    return Grammar(verbs, game.package)


def _for_seat(verb: Verb) -> Verb:
    assert verb.seat
    arguments = []
    for argument in verb.arguments:
        if argument.seat and argument.seat.is_actor:
            arguments.append(replace(argument, required=False))
        elif argument.seat:
            arguments.append(argument)
    if verb.seat.guess:
        arguments.append(GUESS)
    return replace(verb, arguments=tuple(arguments))


def read_line(game: Game, line: str, names: Container[str]) -> Command:
    """Parse a seat's line. A verb or a word that only the GM has is refused as that."""
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
    try:
        return parse(seat_grammar(game), line, names)
    except UnknownVerbOrKey as unknown:
        if unknown.is_in(table_grammar(game)):
            raise Refusal("seat.gm-only", typed=unknown.word) from None
        raise


def allowed_verb(game: Game, pc: Character, command: Command, *, in_odds: bool) -> Verb:
    """Return a command's verb. Refuse it unless this PC's seat may use that and each word."""
    verb = seat_grammar(game).get(command.verb)
    if verb is None:
        raise Refusal("seat.gm-only", typed=command.verb)
    arguments = {argument.key: argument for argument in verb.arguments}
    for key, value in command.values.items():
        argument = arguments.get(key)
        if argument is None:
            raise Refusal("seat.gm-only", typed=key)
        if is_only_for(argument, "own-dice") and pc.rolls != "table":
            raise Refusal("seat.app-rolls", who=pc)
        if is_only_for(argument, "odds") and not in_odds:
            raise Refusal("seat.only-in-odds", key=argument.word)
        if isinstance(value, str) and len(value) > MAX_LINE_LENGTH:
            raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
    return verb


def is_only_for(argument: Argument[Any], use: str) -> bool:
    """Return whether a seat may give an argument only with its own dice, or only in odds."""
    return argument.seat is not None and argument.seat.only == use


def without_guesses(verb: Verb, command: Command) -> Command:
    """Return a command without the words that are only for odds."""
    keys = [argument.key for argument in verb.arguments if is_only_for(argument, "odds")]
    return command.without(*keys)
