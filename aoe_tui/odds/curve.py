"""The curve that the check form draws: each total's chance, and how much of that succeeds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.skills import AmountRolled
from aoe_tui.core.model.roll import Roll
from aoe_tui.odds.branching import BranchingResolver
from aoe_tui.odds.distribution import Weights


@dataclass(frozen=True)
class Curve:
    """The totals of a command's first check, to be drawn."""

    low: int
    """The lowest total, at which both lists start."""
    weights: list[float]
    """The chance of each total."""
    successes: list[float]
    """The chance of rolling each total and succeeding."""


class CurveBuilder:
    """Adds up each branch's share of the curve."""

    def __init__(self) -> None:
        self._totals: list[np.ndarray] = []
        self._weights: list[Weights] = []
        self._successes: list[Weights] = []

    def add(self, resolver: BranchingResolver, events: Sequence[Event], success: float) -> None:
        """Add a branch, unless its check threw no dice. The roll of an amount is no check."""
        amounts = {id(event.roll) for event in events if isinstance(event, AmountRolled)}
        checks = [roll for roll, _ in resolver.rolled if id(roll) not in amounts]
        if checks:
            self.add_roll(resolver, checks[0], success)

    def add_roll(self, resolver: BranchingResolver, roll: Roll, success: float) -> None:
        """Add a branch by one of its rolls, unless that threw no dice."""
        if not roll.dice:
            return
        belief = resolver.belief(roll)
        weights = belief.weights * resolver.chance
        self._totals.append(belief.totals)
        self._weights.append(weights)
        self._successes.append(weights * success)

    def build(self) -> Curve | None:
        """Return the curve, or None if no branch had a share in it."""
        if not self._totals:
            return None
        totals = np.concatenate(self._totals)
        lowest = int(totals.min())
        weights = np.bincount(totals - lowest, np.concatenate(self._weights))
        successes = np.bincount(totals - lowest, np.concatenate(self._successes))
        return Curve(lowest, weights.tolist(), successes.tolist())
