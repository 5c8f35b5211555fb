"""The ways to spend on a command, best first. They are the choices that its form would offer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from aoe_tui.core.context import View
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.exact import odds_of

MAX_OPTIONS = 600
_MAX_MIXED = 3
"""With more skills than this to choose from, they are tried one at a time and all together."""


@dataclass(frozen=True)
class Option:
    values: Mapping[str, object]
    chance: float
    damage: float
    costs: Sequence[Event]


def advice(game: Game, stored: dict[str, Any], command: Command) -> Iterator[Option]:
    """Every legal option, in no order. Words that the command already has stay as they are."""
    view = View(game, load_state(game, stored))
    if odds_of(game, stored, command)[0].chance is None:
        raise Refusal("odds.no-target")
    arguments = [
        argument for argument in grammar_of(game)[command.verb].spending if argument not in command
    ]
    for values in _spendings(view, command, arguments):
        try:
            odds = odds_of(game, stored, command.but(**values))[0]
        except Refusal:
            continue
        costs = [event for event in odds.events if event.is_cost]
        yield Option(values, odds.chance or 0, odds.measures.get("damage") or 0, costs)


def best_first(options: Iterator[Option]) -> list[Option]:
    return sorted(
        options,
        key=lambda each: (
            -round(each.chance, 9),
            -round(each.damage, 9),
            len(each.costs),
            len(each.values),
        ),
    )


def worthwhile(options: Sequence[Option]) -> list[Option]:
    """For each cost the best option, if it beats all that cost only a part of that."""

    def beats(one: Option, other: Option) -> bool:
        cheaper = all(cost in other.costs for cost in one.costs)
        return cheaper and one.chance >= other.chance - 0.005 and one.damage >= other.damage - 0.05

    kept: list[Option] = []
    for option in options:
        if not any(
            beats(other, option)
            for other in (*kept, *(each for each in options if len(each.costs) < len(option.costs)))
        ):
            kept.append(option)
    return kept


def _spendings(
    view: View, command: Command, arguments: Sequence[Argument[Any]]
) -> list[dict[str, object]]:
    """The earlier words change fastest, so that a cut-off list still has every skill in it."""
    found: list[dict[str, object]] = [{}]
    for argument in arguments:
        found += [
            {**each, argument.key: value}
            for each in found[:MAX_OPTIONS]
            for value in _alternatives(view, command.but(**each), argument)
        ]
    return found[:MAX_OPTIONS]


def _alternatives(view: View, command: Command, argument: Argument[Any]) -> list[object]:
    try:
        prefill: Prefill | None = argument.prefill(view, command)
    except Refusal:
        return []
    if prefill is None:
        return []
    texts = tuple(choice.text for choice in prefill.choices)
    values: list[object] = [argument.read(text) for text in texts] or [True]
    if prefill.ticks:
        sizes = range(1, len(texts) + 1) if len(texts) <= _MAX_MIXED else (1, len(texts))
        values = [each for size in sizes for each in combinations(texts, size)]
    return [value for value in values if value != prefill.value]
