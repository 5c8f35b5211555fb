"""The mean and the variance of a check, for rules of thumb that need no exact odds."""

from math import erf, sqrt
from typing import NamedTuple

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.model.roll import sum_terms


class Spread(NamedTuple):
    """Where a roll's totals lie."""

    mean: float
    variance: float = 0

    def halved(self) -> "Spread":
        """Return the spread of half of each total."""
        return Spread(self.mean / 2, self.variance / 4)


def spread_of(check: Check) -> Spread:
    """Return a check's spread, criticals aside. A formula counts as if its dice were middling."""
    mean: float = sum_terms(check.terms)
    variance = 0.0
    for pool in check.pools:
        die = _spread_of_a_die(pool)
        count = pool.count / (1 - sum(pool.free) / pool.sides) if pool.free else pool.count
        mean += pool.sign * count * die.mean
        variance += count * die.variance
    for formula in check.formulas:
        mean += formula.value([pool.sides // 2 + 1] * pool.count for pool in formula.pools)
    spread = Spread(mean, variance)
    for step in check.steps:
        if step.halve:
            spread = spread.halved()
        spread = Spread(spread.mean + step.add, spread.variance)
    return spread


def _spread_of_a_die(pool: Pool) -> Spread:
    if pool.scores:
        mean = sum(pool.scores) / pool.sides
        return Spread(mean, sum((score - mean) ** 2 for score in pool.scores) / pool.sides)
    return Spread((pool.sides + 1) / 2, (pool.sides**2 - 1) / 12)


def chance_above_zero(mean: float, variance: float) -> float:
    """Return the chance that a normally distributed value is above 0."""
    if variance == 0:
        return 1 if mean > 0 else 0
    return (1 + erf(mean / sqrt(2 * variance))) / 2
