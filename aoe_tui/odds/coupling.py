"""Two rolls that depend on each other, as a third has been compared with both.

That is so of an attack and its reroll, which have to beat the same evasions.
"""

from __future__ import annotations

from dataclasses import dataclass, replace  # noqa: TID251
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aoe_tui.core.model.roll import Step
from aoe_tui.odds.distribution import Distribution, Likelihood, Weights, below_and_equal
from aoe_tui.odds.formulas import TooHard

_MAX_PAIRS = 16_000_000
"""How many pairs of totals two coupled rolls may have."""


class Compared(NamedTuple):
    """A roll that has been compared with another, on whose total it now depends."""

    before: Distribution
    """Its distribution before that."""
    other: int
    """The other's index among the command's rolls."""
    step: Step | None
    tie: int
    answer: int


class _Axis(NamedTuple):
    """One of two coupled rolls."""

    roll: int
    """Its index among the command's rolls."""
    distribution: Distribution
    totals: NDArray[np.int64]
    """Each total that it can have, once."""
    places: NDArray[np.intp]
    """Where each outcome's total is among those."""

    @property
    def weights(self) -> Weights:
        """The weight of each total."""
        return np.bincount(self.places, self.distribution.weights, self.totals.size).astype(float)


def _axis(roll: int, distribution: Distribution) -> _Axis:
    possible = distribution.only(distribution.weights > 0)
    totals, places = np.unique(possible.totals, return_inverse=True)
    return _Axis(roll, possible, totals, places)


@dataclass(frozen=True)
class Coupling:
    """Two rolls. The chance of a pair of outcomes is their two weights times their factor."""

    first: _Axis
    second: _Axis
    factors: Weights
    """A row for each total of the first, and a column for each of the second."""

    @classmethod
    def of(cls, first: tuple[int, Distribution], second: tuple[int, Distribution]) -> Coupling:
        """Couple two rolls that are independent so far, each given with its index."""
        rows, columns = _axis(*first), _axis(*second)
        if rows.totals.size * columns.totals.size > _MAX_PAIRS:
            raise TooHard("odds.too-many")
        return cls(rows, columns, np.ones((rows.totals.size, columns.totals.size)))

    @property
    def rolls(self) -> tuple[int, int]:
        """The indexes of its two rolls."""
        return self.first.roll, self.second.roll

    def starting_with(self, roll: int) -> Coupling:
        """Return the same coupling with this roll as its first."""
        if roll == self.first.roll:
            return self
        return Coupling(self.second, self.first, self.factors.T)

    def of_first(self) -> Distribution:
        """Return the first roll's distribution, whatever the second is."""
        own = self.first.distribution
        by_total = self.factors @ self.second.weights
        return replace(own, weights=own.weights * by_total[self.first.places])

    def given(self, likelihood: Likelihood) -> tuple[float, Coupling]:
        """Return the chance of something about the first roll, and this coupling given that."""
        chance = float((self.of_first().weights * likelihood).sum())
        own = self.first.distribution
        narrowed = replace(own, weights=own.weights * likelihood / (chance or 1))
        return chance, replace(self, first=self.first._replace(distribution=narrowed))

    def compared_again(
        self, third: Compared, step: Step | None, tie: int
    ) -> list[tuple[int, float, Coupling]]:
        """Compare the second roll with one that has been compared with the first.

        Return each answer, with its chance and this coupling given that answer.
        """
        earlier = _spans(third.before, self.first.totals, third.step, third.tie)
        start, end = (bound[:, np.newaxis] for bound in earlier[third.answer])
        width = end - start
        scaled = self.factors / np.where(width > 0, width, 1)
        answers = []
        for answer, (low, high) in _spans(third.before, self.second.totals, step, tie).items():
            factors = np.minimum(end, high) - np.maximum(start, low)
            np.maximum(factors, 0, out=factors)
            factors *= scaled
            chance = float(self.first.weights @ factors @ self.second.weights)
            factors /= chance or 1
            answers.append((answer, chance, replace(self, factors=factors)))
        return answers


def _spans(
    roll: Distribution, totals: NDArray[np.int64], step: Step | None, tie: int
) -> dict[int, tuple[Weights, Weights]]:
    """Return, for each answer, the stretch of a roll's cumulative chance that gives it.

    There is a start and an end for each of the totals that the roll is compared with.
    """
    levels = step.apply(totals) if step else totals
    below, equal = below_and_equal(roll.totals, roll.weights, levels)
    up_to = below + equal
    none, whole = np.zeros_like(below), np.ones_like(below)
    if tie:
        border = up_to if tie < 0 else below
        return {-1: (none, border), 1: (border, whole)}
    return {-1: (none, below), 0: (below, up_to), 1: (up_to, whole)}


def comparison_likelihoods(
    roll: Distribution, totals: NDArray[np.int64], step: Step | None, tie: int
) -> list[tuple[int, Weights]]:
    """Return each answer to a comparison, with its chance at each total of the other roll."""
    spans = _spans(roll, totals, step, tie)
    return [(answer, np.maximum(end - start, 0)) for answer, (start, end) in spans.items()]
