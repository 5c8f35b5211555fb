"""What a form shows of the odds of the command in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import GROUP
from aoe_tui.core.messages import Message, Refusal, message, percent
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.advice import Option, advice, best_first, worthwhile
from aoe_tui.odds.exact import Curve, odds_of
from aoe_tui.odds.queries import describe_odds

_UNKNOWN_YET = ("total", "def-total", "dice", "def-dice", "fumble", "def-fumble", "def-critical")


@dataclass(frozen=True)
class FormOdds:
    chances: Sequence[Message]
    curve: Curve | None = None
    party: Sequence[Message] = ()
    """Each PC's chance at the same check."""


def _before_the_roll(command: Command, *also: str) -> Command:
    dropped = (
        *_UNKNOWN_YET,
        *also,
        *(["critical"] if command.values.get("critical") is True else []),
    )
    return Command(
        command.verb, {key: value for key, value in command.values.items() if key not in dropped}
    )


def _unspent(game: Game, command: Command) -> Command:
    return _before_the_roll(
        command, *(word.key for word in grammar_of(game)[command.verb].spending)
    )


def form_odds(game: Game, stored: dict[str, Any], command: Command) -> FormOdds | None:
    command, is_check = _before_the_roll(command), command.verb == "check"
    try:
        everyone = odds_of(game, stored, command, curve=is_check)
    except Refusal:
        return None
    chances = [describe_odds(command.verb, each) for each in everyone]
    return FormOdds(chances, everyone[0].curve, _party(game, stored, command) if is_check else ())


def _party(game: Game, stored: dict[str, Any], command: Command) -> list[Message]:
    plain = _unspent(game, command)
    chances = []
    for who in load_state(game, stored).standing("party") if GROUP in command else ():
        try:
            chance = odds_of(game, stored, plain.but(who=(who.name,)))[0].chance
        except Refusal:
            continue
        if chance is not None:
            chances.append(message("forecast.fall", name=who.name, chance=percent(chance)))
    return chances


def suggestions(
    game: Game, stored: dict[str, Any], command: Command, wanted: Callable[[], bool]
) -> list[Option]:
    """The best option, the best at one cost, and the best for free. It gives up once they are unwanted."""
    plain = _unspent(game, command)
    try:
        options = worthwhile(
            best_first(takewhile(lambda option: wanted(), advice(game, stored, plain)))
        )
    except Refusal:
        return []
    best = [
        next((each for each in options if len(each.costs) <= most), None) for most in (99, 1, 0)
    ]
    shown = [each for each in options if each in best]
    return shown if any(option.values for option in shown) else []
