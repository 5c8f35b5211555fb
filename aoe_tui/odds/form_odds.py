"""The odds and the advice that a form shows for the command in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import GROUP
from aoe_tui.core.messages import Message, Refusal, message, percent
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.core.verbs.story.clues import CLUE
from aoe_tui.odds.advice import best_options
from aoe_tui.odds.clue_odds import DepthOdds, depth_odds
from aoe_tui.odds.curve import Curve
from aoe_tui.odds.exact import Odds, odds_of
from aoe_tui.odds.options import Option, worthwhile
from aoe_tui.odds.queries import describe_odds
from aoe_tui.odds.stopping import Stopped, stoppable

_ROLL_KEYS = (
    "total",
    "totals",
    "def-total",
    "dice",
    "def-dice",
    "fumble",
    "def-fumble",
    "def-critical",
)
"""The arguments that say how the dice fell."""

_COST_LIMITS = (inf, 1, 0)
"""A form suggests the best option that adds at most each of these numbers of costs."""


@dataclass(frozen=True)
class FormOdds:
    """The odds of a form's command, as they stand before the roll."""

    chances: Sequence[Message]
    """The odds for each target or roller."""
    curve: Curve | None = None
    """The first roller's totals, if the command is a check."""
    party: Sequence[Message] = ()
    """Each party member's chance at the same check."""
    depths: Sequence[DepthOdds] = ()
    """Their chances at each depth, if the check is for a clue."""


def form_odds(game: Game, stored: Json, command: Command) -> FormOdds | None:
    """Return the odds of a form's command, or None if it would be refused."""
    command = before_the_roll(command)
    is_check = command.verb == "check"
    try:
        all_odds = odds_of(game, stored, command, curve=is_check)
    except Refusal:
        return None
    chances = [_describe(command.verb, odds) for odds in all_odds]
    if is_check and (clue := command.get(CLUE)):
        checks = _lone_checks(game, stored, command)
        return FormOdds(chances, depths=depth_odds(game, stored, clue, checks))
    party = _party_chances(game, stored, command) if is_check else ()
    return FormOdds(chances, all_odds[0].curve, party)


def _describe(verb: str, odds: Odds) -> Message:
    """Word the odds, and say so if an attack cannot hit, or would deal nothing if it did."""
    described = describe_odds(verb, odds)
    if verb == "attack" and odds.chance == 0 and not odds.lands:
        return message("warning.cannot-hit", odds=described)
    if verb == "attack" and odds.measures.get("damage") == 0:
        return message("warning.cannot-hurt", odds=described)
    return described


def suggestions(
    game: Game, stored: Json, command: Command, still_wanted: Callable[[], bool]
) -> list[Option]:
    """Return the best option, the best at one cost, and the best for free, each only once.

    There are none if no option adds to the command. The search stops once `still_wanted` says no.
    """
    unspent = _before_spending(game, command)
    try:
        with stoppable(lambda: not still_wanted()):
            options = worthwhile(best_options(game, stored, unspent))
    except Refusal:
        return []
    except Stopped:
        if still_wanted():  # It was a caller's own block that stopped it.
            raise
        return []
    best: list[Option] = []
    for max_costs in _COST_LIMITS:
        affordable = [option for option in options if sum(option.price) <= max_costs]
        if affordable and affordable[0] not in best:
            best.append(affordable[0])
    return best if any(option.values for option in best) else []


def _party_chances(game: Game, stored: Json, command: Command) -> list[Message]:
    """Return the chance at this check, with nothing spent, of each party member who can make it."""
    if GROUP not in command:
        return []
    unspent = _before_spending(game, command)
    chances = []
    for who in load_state(game, stored).standing("party"):
        try:
            chance = odds_of(game, stored, unspent.with_values(who=(who.name,)))[0].chance
        except Refusal:
            continue
        if chance is not None:
            chances.append(message("forecast.fall", name=who.name, chance=percent(chance)))
    return chances


def _lone_checks(game: Game, stored: Json, command: Command) -> dict[str, Command]:
    """Return this check as each party member would make it. Only a lone roller spends anything."""
    unspent = _before_spending(game, command)
    checks = {}
    for who in load_state(game, stored).standing("party"):
        is_alone = command.get(GROUP) == (who.name,)
        checks[who.name] = command if is_alone else unspent.with_values(who=(who.name,))
    return checks


def before_the_roll(command: Command) -> Command:
    """Return the command without anything that says how the dice fell."""
    keys = list(_ROLL_KEYS)
    # Only the bare flag reports a roll. With a number, `critical` is a setting of the check.
    if command.values.get("critical") is True:
        keys.append("critical")
    return command.without(*keys)


def _before_spending(game: Game, command: Command) -> Command:
    """Return the command before the roll, and without the arguments that advice tries out."""
    spending = grammar_of(game)[command.verb].spending
    return before_the_roll(command).without(*(argument.key for argument in spending))
