"""Advice: the odds and the cost of each way to spend on a command.

The ways are the choices that the command's form would list.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from aoe_tui.core.context import View
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.exact import odds_of

MAX_OPTIONS = 600
_MAX_MIXED_CHOICES = 3
"""With more boxes than this to tick, they are tried only one at a time and all together."""

_SORTING_DIGITS = 9
"""Odds that agree to this many decimal places sort as equal."""

# Gains up to these are not worth paying for.
_NEGLIGIBLE_CHANCE = 0.005
_NEGLIGIBLE_DAMAGE = 0.05


@dataclass(frozen=True)
class Option:
    """One way to spend on a command."""

    values: Mapping[str, object]
    """The arguments that it adds to the command, by key."""
    chance: float
    damage: float
    """The mean damage, or 0 for a verb that deals none."""
    costs: Sequence[Event]


def legal_options(game: Game, stored: Json, command: Command) -> Iterator[Option]:
    """Yield each option that the rules allow, unsorted. The command's own arguments are kept."""
    view = View(game, load_state(game, stored))
    if odds_of(game, stored, command)[0].chance is None:
        raise Refusal("odds.no-target")
    verb = grammar_of(game)[command.verb]
    open_arguments = [argument for argument in verb.spending if argument not in command]
    for values in _combinations_to_try(view, command, open_arguments):
        try:
            odds = odds_of(game, stored, command.with_values(**values))[0]
        except Refusal:
            continue
        costs = [event for event in odds.events if event.is_cost]
        yield Option(values, odds.chance or 0, odds.measures.get("damage") or 0, costs)


def best_first(options: Iterable[Option]) -> list[Option]:
    """Sort by the highest chance, then the most damage, the fewest costs and the shortest line."""

    def sort_key(option: Option) -> tuple[float, float, int, int]:
        chance = round(option.chance, _SORTING_DIGITS)
        damage = round(option.damage, _SORTING_DIGITS)
        return -chance, -damage, len(option.costs), len(option.values)

    return sorted(options, key=sort_key)


def worthwhile(options: Sequence[Option]) -> list[Option]:
    """Keep the best option for each set of costs, if it beats all that cost only part of that.

    The options have to be sorted best first.
    """
    kept: list[Option] = []
    for option in options:
        cheaper = [other for other in options if len(other.costs) < len(option.costs)]
        if not any(_can_replace(other, option) for other in kept + cheaper):
            kept.append(option)
    return kept


def _can_replace(substitute: Option, option: Option) -> bool:
    """Return whether the substitute does about as well as the option, with no further cost."""
    return (
        all(cost in option.costs for cost in substitute.costs)
        and substitute.chance >= option.chance - _NEGLIGIBLE_CHANCE
        and substitute.damage >= option.damage - _NEGLIGIBLE_DAMAGE
    )


def _combinations_to_try(
    view: View, command: Command, arguments: Sequence[Argument[Any]]
) -> list[dict[str, object]]:
    """Return combinations of values for these arguments, starting with the empty one.

    The earlier arguments change fastest, so that a list which is cut off still has every skill.
    """
    found: list[dict[str, object]] = [{}]
    for argument in arguments:
        for values in found[:MAX_OPTIONS]:
            for value in _alternatives(view, command.with_values(**values), argument):
                found.append({**values, argument.key: value})
    return found[:MAX_OPTIONS]


def _alternatives(view: View, command: Command, argument: Argument[Any]) -> list[object]:
    """Return the values that a form lists for an argument, except the one that it starts with."""
    try:
        prefill = argument.prefill(view, command)
    except Refusal:
        return []
    if prefill is None:
        return []
    texts = [choice.text for choice in prefill.choices]
    values: Sequence[object]
    if prefill.ticks:
        values = _tick_combinations(texts)
    elif texts:
        values = [argument.read(text) for text in texts]
    else:
        values = [True]  # An argument with no choices is a flag.
    return [value for value in values if value != prefill.value]


def _tick_combinations(texts: Sequence[str]) -> list[tuple[str, ...]]:
    """Return the ways of ticking these boxes that are worth trying, the smallest first."""
    count = len(texts)
    sizes = range(1, count + 1) if count <= _MAX_MIXED_CHOICES else (1, count)
    ticked: list[tuple[str, ...]] = []
    for size in sizes:
        ticked += combinations(texts, size)
    return ticked
