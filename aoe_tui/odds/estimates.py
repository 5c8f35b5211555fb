"""Quick odds for the many ways to spend on one roll, so that only the best need be weighed.

Spending changes what is rolled, but not what a given sum then achieves. So the rules are run once
with a roll that is equally likely to be any sum, which gives the chance of success at each. The
chance of a way is then the average of that over the way's own dice.

That does not hold for a way that rolls more than once. Those are weighed by the rules, unless
another that costs no more is plainly as good.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, Protocol, runtime_checkable

import numpy as np

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import DICE, TOTAL
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll, Step
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.branching import Branch, BranchingResolver, Possibility
from aoe_tui.odds.distribution import (
    Distribution,
    Weights,
    below_and_equal,
    distribution_of,
    uniform,
)
from aoe_tui.odds.exact import odds_of_part, run_branches
from aoe_tui.odds.formulas import TooHard
from aoe_tui.odds.options import MAX_WAYS, Candidate, Option, Price, within
from aoe_tui.odds.stopping import raise_if_stopped

_HUGE_TOTAL = 10**12
"""A total that nobody can type. It marks the actor's roll, and beats any other."""


class Way(Protocol):
    """A way to spend on a roll, as a game describes it."""

    values: Mapping[str, object]
    """The arguments that it adds to the command, by key."""
    price: Price
    dice: Check
    """What it rolls, without any steps."""
    bonus: int
    """What it adds to those dice."""
    power: int
    """Ways of one kind and equal power deal equal damage when they hit, and more is no worse."""
    kind: Hashable
    """All else about it that bears on the odds."""
    estimate: Literal["exact", "ranks", "none"]
    """Whether the chance of its roll is its chance, only ranks it within its kind, or neither."""


@runtime_checkable
class Shortlister(Protocol):
    """A spending argument that can list the ways worth trying, for all of its verb's spending."""

    def shortlist(
        self, view: View, at_roll: View, command: Command, check_stop: Callable[[], None]
    ) -> Sequence[Way] | None:
        """Return ways that include the best at each price, or None to have every way tried.

        `at_roll` is the table just before the command rolls, with its own costs paid. A long search
        calls `check_stop` as it goes. A tie goes to the earlier way.
        """


def estimated_shortlist(
    view: View,
    stored: Json,
    command: Command,
    part: Command,
    weigh: Callable[[Candidate], Option | None],
) -> list[Candidate] | None:
    """Return the game's shortlist with its odds for one part of the command, if it has one."""
    spending = grammar_of(view.game)[command.verb].spending
    shortlisters = [argument for argument in spending if isinstance(argument, Shortlister)]
    if not shortlisters or TOTAL in part or DICE in part:
        return None
    marked = part.with_values(total=_HUGE_TOTAL)
    at_roll = _table_at_roll(view, stored, marked)
    if at_roll is None:  # Nothing is rolled, so nothing is worth spending.
        return [Candidate({}, (), 0, 0)]
    ways = shortlisters[0].shortlist(view, at_roll, command, raise_if_stopped)
    if ways is None:
        return None

    estimated = {place: way for place, way in enumerate(ways) if way.estimate != "none"}
    chances = _chances(view, stored, marked, estimated)
    by_rules = _weighed_ways(ways, chances, weigh)
    if by_rules is None:
        return None
    damage_if_hit: dict[tuple[Hashable, int], float] = {}
    candidates = []
    for place, way in enumerate(ways):
        if option := by_rules.get(place):
            candidates.append(Candidate(way.values, way.price, option.chance, option.damage))
        elif way.estimate == "exact" and place in chances:
            key = (way.kind, way.power)
            if key not in damage_if_hit:
                try:
                    sure_hit = odds_of_part(view.game, stored, "", marked.with_values(**way.values))
                except Refusal:
                    continue
                damage_if_hit[key] = sure_hit.measures.get("damage") or 0
            chance = chances[place]
            candidates.append(Candidate(way.values, way.price, chance, chance * damage_if_hit[key]))
    return candidates


def _rivals(ways: Sequence[Way], chances: Mapping[int, float]) -> list[list[tuple[int, float]]]:
    """Group the ways that have no exact estimate with those that they can be compared with.

    Each is given as its place and how good its roll is, the cheapest and then the best first.
    """
    groups: defaultdict[Hashable, list[tuple[int, float]]] = defaultdict(list)
    for place, way in enumerate(ways):
        if way.estimate == "none":
            groups[way.kind, way.dice].append((place, way.bonus))
        elif way.estimate == "ranks" and place in chances:
            groups[way.kind].append((place, chances[place]))

    def order(pair: tuple[int, float]) -> tuple[int, float, int]:
        place, roll = pair
        return sum(ways[place].price), -roll, -ways[place].power

    return [sorted(group, key=order) for group in groups.values()]


def _weighed_ways(
    ways: Sequence[Way], chances: Mapping[int, float], weigh: Callable[[Candidate], Option | None]
) -> dict[int, Option] | None:
    """Weigh the ways that have no exact estimate, by their places. None if they are too many.

    One is skipped if a legal way of its kind, at no higher price, has as good a roll and power.
    """
    rivals = _rivals(ways, chances)

    def unbeaten_places(is_legal: Callable[[int], bool]) -> Iterator[int]:
        for group in rivals:
            raise_if_stopped()
            kept: list[tuple[Way, float]] = []
            for place, roll in group:
                way = ways[place]
                is_beaten = any(
                    its_roll >= roll and other.power >= way.power and within(other.price, way.price)
                    for other, its_roll in kept
                )
                if not is_beaten and is_legal(place):
                    kept.append((way, roll))
                    yield place

    if len(list(unbeaten_places(lambda place: True))) > MAX_WAYS:
        return None
    options = {}

    def is_legal(place: int) -> bool:
        if option := weigh(Candidate(ways[place].values, ways[place].price, 0, 0)):
            options[place] = option
        return option is not None

    return {place: options[place] for place in unbeaten_places(is_legal)}


def _is_marked(check: Check) -> bool:
    return check.given is not None and check.given.total == _HUGE_TOTAL


class _RollReached(Exception):
    """The rules have come to the marked roll."""


class _HaltingResolver(BranchingResolver):
    """Halts the rules at the marked roll."""

    def roll(self, check: Check) -> Roll:
        if _is_marked(check):
            raise _RollReached
        return super().roll(check)


def _table_at_roll(view: View, stored: Json, marked: Command) -> View | None:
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


def _has_struck(ctx: ActionContext) -> bool:
    return bool(ctx.blows)


def _success_by_sum(
    view: View, stored: Json, marked: Command, lowest: int, highest: int
) -> Weights:
    """Return the chance of success at each sum of the marked roll, from the lowest up."""
    sums = uniform(lowest, highest)
    successes = np.zeros(sums.weights.size)
    state = load_state(view.game, stored)
    odds_measure = odds_measure_of(view.game, marked)
    watch = odds_measure.watch(view, marked, "") if odds_measure.watch else None
    new_resolver = partial(_AnySumResolver, sums)
    until = _has_struck if watch else None
    command = watch.for_chance(view) if watch else marked
    for run in run_branches(view.game, stored, command, state, new_resolver, until=until):
        resolver = run.resolver
        assert isinstance(resolver, _AnySumResolver)
        if watch:
            measures = watch.measure_chance(run.ctx)
        else:
            measures = odds_measure.measure(run.ctx, run.result)
        if measures["chance"]:
            given_branch = resolver.belief(resolver.marked) if resolver.marked else sums
            successes += resolver.chance * given_branch.weights
    return successes / sums.weights


def _chances(
    view: View, stored: Json, marked: Command, ways: Mapping[int, Way]
) -> dict[int, float]:
    """Return the chance that each way's roll succeeds, unless its dice are too hard to weigh."""
    # Hashing a check is slow, and ways that roll the same dice mostly share one.
    checks = {id(way.dice): way.dice for way in ways.values()}
    bonuses: defaultdict[int, set[int]] = defaultdict(set)
    for way in ways.values():
        bonuses[id(way.dice)].add(way.bonus)
    distributions = {}
    for key, check in checks.items():
        raise_if_stopped()
        with suppress(TooHard):
            distributions[key] = distribution_of(check)
    if not distributions:
        return {}
    lowest = min(int(distributions[key].totals.min()) + min(bonuses[key]) for key in distributions)
    highest = max(int(distributions[key].totals.max()) + max(bonuses[key]) for key in distributions)
    success = _success_by_sum(view, stored, marked, lowest, highest)

    chances = {}
    for key, distribution in distributions.items():
        raise_if_stopped()
        start = int(distribution.totals.min())
        weights = np.bincount(distribution.totals - start, distribution.weights)
        for bonus in bonuses[key]:
            offset = start + bonus - lowest
            chances[key, bonus] = float((weights * success[offset : offset + weights.size]).sum())
    return {
        place: chances[id(way.dice), way.bonus]
        for place, way in ways.items()
        if id(way.dice) in distributions
    }
