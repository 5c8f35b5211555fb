"""What the rules make of each sum of one roll, which is marked by a total that nobody can type."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.events.skills import Rerolled
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.roll import Roll, Step
from aoe_tui.core.stored import Json
from aoe_tui.odds.branching import Branch, BranchingResolver, Possibility
from aoe_tui.odds.distribution import Distribution, Weights, below_and_equal, uniform
from aoe_tui.odds.exact import run_branches

HUGE_TOTAL = 10**12
"""A total that nobody can type. It marks the actor's roll, and beats any other."""


def _is_marked(check: Check) -> bool:
    return check.given is not None and check.given.total == HUGE_TOTAL


class _RollReached(Exception):
    """The rules have come to the marked roll."""


class _HaltingResolver(BranchingResolver):
    """Halts the rules at the marked roll."""

    def roll(self, check: Check) -> Roll:
        if _is_marked(check):
            raise _RollReached
        return super().roll(check)


def table_at_roll(view: View, stored: Json, marked: Command) -> View | None:
    """Return the table as it stands when the marked roll is due, or None if it never is."""
    ctx = ActionContext(view.game, load_state(view.game, stored), _HaltingResolver((), deque(), {}))
    try:
        execute(ctx, marked, start_turns=False)
    except _RollReached:
        return ctx
    return None


class _AnySumResolver(BranchingResolver):
    """Follows a branch on which the marked roll is equally likely to be any of some sums."""

    marked: Roll | None = None

    def __init__(
        self,
        sums: Distribution,
        branch: Branch,
        unexplored: deque[Branch],
        priors: dict[object, Distribution],
    ) -> None:
        super().__init__(branch, unexplored, priors)
        self._sums = sums

    def roll(self, check: Check) -> Roll:
        roll = super().roll(check)
        if _is_marked(check):
            self.marked = roll
        return roll

    def prior(self, roll: Roll) -> Distribution:
        if roll is not self.marked:
            return super().prior(roll)
        totals = self._sums.totals
        for step in roll.steps:
            totals = step.apply(totals)
        return Distribution(totals, self._sums.edges, self._sums.weights)

    def compare(self, roll: Roll, other: Roll, step: Step | None = None, tie: int = 0) -> int:
        """Compare two rolls. The marked one is never used up, as its sums are what is asked."""
        if roll is not self.marked:
            return super().compare(roll, other, step, tie)

        def possibilities() -> Iterator[Possibility]:
            rival = self.belief(other)
            rival_totals = step.apply(rival.totals) if step else rival.totals
            below, equal = below_and_equal(rival_totals, rival.weights, self.belief(roll).totals)
            return self._split(roll, [(1, below), (tie, equal), (-1, 1 - below - equal)])

        return int(self._answer(possibilities))


class Success(NamedTuple):
    """How the marked roll fares at each sum, from the lowest up."""

    chances: Weights
    failures: set[bool]
    """For the ways that it can fail, whether it is then rolled again. Only if that was asked."""


def success_by_sum(
    view: View, stored: Json, marked: Command, lowest: int, highest: int, *, once: bool
) -> Success:
    """Return the chance of success at each sum. Of an attack, only the first strike counts.

    With `once`, any reroll is taken to be the roller's, and is not followed.
    """

    def is_rerolled(ctx: ActionContext) -> bool:
        return once and Rerolled in map(type, ctx.events)

    def is_over(ctx: ActionContext) -> bool:
        return bool(ctx.blows) or is_rerolled(ctx)

    sums = uniform(lowest, highest)
    chances = np.zeros(sums.weights.size)
    failures = set()
    state = load_state(view.game, stored)
    odds_measure = odds_measure_of(view.game, marked)
    watch = odds_measure.watch(view, marked, "") if odds_measure.watch else None
    command = watch.for_chance(view) if watch else marked
    new_resolver = partial(_AnySumResolver, sums)
    for run in run_branches(view.game, stored, command, state, new_resolver, until=is_over):
        resolver = run.resolver
        assert isinstance(resolver, _AnySumResolver)
        if is_rerolled(run.ctx):
            failures.add(True)
            continue
        if watch:
            measures = watch.measure_chance(run.ctx)
        else:
            measures = odds_measure.measure(run.ctx, run.result)
        if measures["chance"]:
            given_branch = resolver.belief(resolver.marked) if resolver.marked else sums
            chances += resolver.chance * given_branch.weights
        else:
            failures.add(False)
    return Success(chances / sums.weights, failures)
