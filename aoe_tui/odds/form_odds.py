"""What a form shows of the odds of the command in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from aoe_tui.core.execute import restored
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import GROUP
from aoe_tui.core.messages import Phrase, Refusal, percent, say
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.advice import Option, advice, best_first, worthwhile
from aoe_tui.odds.exact import Curve, odds_of
from aoe_tui.odds.queries import told

_UNKNOWN_YET = ("total", "def-total", "dice", "def-dice", "fumble", "def-fumble", "def-critical")


@dataclass(frozen=True)
class Glance:
    chances: Sequence[Phrase]
    curve: Curve | None = None
    party: Sequence[Phrase] = ()
    """Each PC's chance at the same check."""


def _before_the_roll(command: Command, *also: str) -> Command:
    dropped = (*_UNKNOWN_YET, *also, *(["critical"] if command.values.get("critical") is True else []))
    return Command(command.verb, {key: value for key, value in command.values.items() if key not in dropped})


def _unspent(game: Game, command: Command) -> Command:
    return _before_the_roll(command, *(word.key for word in grammar_of(game)[command.verb].spending))


def glance(game: Game, stored: dict[str, Any], command: Command) -> Glance | None:
    command, is_check = _before_the_roll(command), command.verb == "check"
    try:
        everyone = odds_of(game, stored, command, curve=is_check)
    except Refusal:
        return None
    chances = [told(command.verb, each) for each in everyone]
    return Glance(chances, everyone[0].curve, _party(game, stored, command) if is_check else ())


def _party(game: Game, stored: dict[str, Any], command: Command) -> list[Phrase]:
    plain = _unspent(game, command)
    chances = []
    for who in restored(game, stored).standing("party") if GROUP in command else ():
        try:
            chance = odds_of(game, stored, plain.but(who=(who.name,)))[0].chance
        except Refusal:
            continue
        if chance is not None:
            chances.append(say("forecast.fall", name=who.name, chance=percent(chance)))
    return chances


def suggestions(
    game: Game, stored: dict[str, Any], command: Command, wanted: Callable[[], bool]
) -> list[Option]:
    """The best option, the best at one cost, and the best for free. It gives up once they are unwanted."""
    plain = _unspent(game, command)
    try:
        options = worthwhile(best_first(takewhile(lambda option: wanted(), advice(game, stored, plain))))
    except Refusal:
        return []
    best = [next((each for each in options if len(each.costs) <= most), None) for most in (99, 1, 0)]
    shown = [each for each in options if each in best]
    return shown if any(option.values for option in shown) else []
