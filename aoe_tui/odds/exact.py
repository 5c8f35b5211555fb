"""The exact odds of a command, from running it once for each way that its dice can decide it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json
from aoe_tui.odds.branching import MAX_BRANCHES, Branch, BranchingResolver
from aoe_tui.odds.distribution import Distribution, Weights
from aoe_tui.odds.stopping import raise_if_stopped

_DIGITS = 12
"""Odds are rounded to this many decimal places, which hides floating-point noise."""


@dataclass(frozen=True)
class Curve:
    """The totals of a command's first roll, to be drawn."""

    low: int
    """The lowest total, at which both lists start."""
    weights: list[float]
    """The chance of each total."""
    successes: list[float]
    """The chance of rolling each total and succeeding."""


@dataclass(frozen=True)
class Odds:
    """The odds of a command for one target or roller."""

    name: str
    """Their name, or empty if the verb gives none."""
    measures: dict[str, float | None]
    """The mean of each thing that the verb measures, such as `chance`. None if it is undecided."""
    events: list[Event]
    """The events of one branch, which is enough to see what the command costs."""
    curve: Curve | None = None

    @property
    def chance(self) -> float | None:
        """The chance of success, or None if there is nothing to succeed against."""
        return self.measures["chance"]

    @property
    def lands(self) -> float | None:
        """The chance that it succeeds, and that no later roll of the target's then undoes that."""
        return self.measures.get("lands", self.chance)

    @property
    def costs(self) -> list[Event]:
        """The events of what the command pays."""
        return [event for event in self.events if event.is_cost]


class _MiddlingResolver(Resolver):
    """Gives every die a middling face, and waits for nobody."""

    waits_for_players = False

    def __init__(self) -> None:
        super().__init__(lambda sides: sides // 2 + 1)


class _Run(NamedTuple):
    """A command that has been run along one branch."""

    resolver: BranchingResolver
    measures: Mapping[str, Any]
    events: list[Event]


class _FirstRoll(NamedTuple):
    """A command's first roll, as one branch saw it."""

    prior: Distribution
    successes: Weights
    """For each outcome, the chance of rolling it, taking this branch and succeeding."""


def odds_of(game: Game, stored: Json, command: Command, *, curve: bool = False) -> list[Odds]:
    """Return the odds for each target or roller of a command, with curves if asked.

    Each is worked out alone, since their branches would multiply if they were taken together.
    """
    state = load_state(game, stored)
    parts = odds_measure_of(game, command).parts(View(game, state), command)
    if len(parts) == 1:
        name, part = parts[0]
        return [_summarise(name, run_branches(game, stored, part, state), curve=curve)]
    require_allowed(game, stored, command)  # It may be refused where none of its parts is.
    return [odds_of_part(game, stored, name, part, curve=curve) for name, part in parts]


def odds_of_part(
    game: Game, stored: Json, name: str, part: Command, *, curve: bool = False
) -> Odds:
    """Return the odds of a command that has only one target or roller, who has this name."""
    return _summarise(name, run_branches(game, stored, part, load_state(game, stored)), curve=curve)


def require_allowed(game: Game, stored: Json, command: Command) -> None:
    """Run a command once on a copy of the state, to raise any refusal."""
    raise_if_stopped()
    ctx = ActionContext(game, load_state(game, stored), _MiddlingResolver())
    execute(ctx, command, start_turns=False)


def run_branches(
    game: Game,
    stored: Json,
    command: Command,
    state: State,
    new_resolver: Callable[..., BranchingResolver] = BranchingResolver,
) -> Iterator[_Run]:
    """Run a command along each of its branches. Refuse one that has too many.

    The first run changes `state`, which is `stored` decoded. Each later run decodes its own.
    """
    odds_measure = odds_measure_of(game, command)
    unexplored: list[Branch] = [()]
    priors: dict[object, Distribution] = {}
    for _ in range(MAX_BRANCHES):
        raise_if_stopped()
        resolver = new_resolver(unexplored.pop(), unexplored, priors)
        ctx = ActionContext(game, state, resolver)
        result = execute(ctx, command, start_turns=False)
        yield _Run(resolver, odds_measure.measure(ctx, result), ctx.events)
        if not unexplored:
            return
        state = load_state(game, stored)
    raise Refusal("odds.too-many")


def _summarise(name: str, runs: Iterable[_Run], *, curve: bool) -> Odds:
    """Average each measure over the branches. It is None if any branch leaves it undecided."""
    sums: defaultdict[str, float] = defaultdict(float)
    undecided = set()
    first_rolls = []
    for run in runs:
        events = run.events
        branch_chance = run.resolver.chance
        for key, value in run.measures.items():
            sums[key] += branch_chance * (value or 0)
            if value is None:
                undecided.add(key)
        first_roll = _first_roll(run) if curve else None
        if first_roll:
            first_rolls.append(first_roll)

    means: dict[str, float | None] = {}
    for key, mean in sums.items():
        means[key] = None if key in undecided else round(float(mean), _DIGITS)
    return Odds(name, means, events, _curve(first_rolls) if first_rolls else None)


def _first_roll(run: _Run) -> _FirstRoll | None:
    """Return what one branch adds to the curve, or None if its first roll threw no dice."""
    resolver = run.resolver
    if not resolver.rolled:
        return None
    roll, _ = resolver.rolled[0]
    if not roll.dice:
        return None
    success = run.measures["chance"] or 0
    successes = resolver.belief(roll).weights * resolver.chance * success
    return _FirstRoll(resolver.prior(roll), successes)


def _curve(first_rolls: Sequence[_FirstRoll]) -> Curve:
    """Add up the branches' shares of the first roll, and merge its outcomes by their totals."""
    prior = first_rolls[0].prior
    lowest = int(prior.totals.min())
    bins = prior.totals - lowest
    successes = np.sum([first_roll.successes for first_roll in first_rolls], axis=0)
    weight_by_total = np.bincount(bins, prior.weights)
    success_by_total = np.bincount(bins, successes)
    return Curve(lowest, weight_by_total.tolist(), success_by_total.tolist())
