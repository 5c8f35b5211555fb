"""The one place where dice are thrown."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoe_tui.core.check import Check, Pool
from aoe_tui.core.phrase import Refusal
from aoe_tui.core.roll import Roll, Term, Thrown, nonzero, total

Chance = Callable[[int], int]
"""Gives a face of a die with so many sides."""


class Die(NamedTuple):
    sides: int
    face: int
    typed: bool


class Resolver:
    """Takes the faces typed at the table first, leaves the rest to chance, and records them all."""

    def __init__(self, chance: Chance, typed: Iterable[int] = ()) -> None:
        self._chance = chance
        self._typed = deque(typed)
        self.thrown: list[Die] = []

    def roll(self, check: Check) -> Roll:
        if given := check.given:
            return Roll(
                _stepped(check, given.total),
                given.total,
                steps=check.steps,
                critical=given.critical,
                fumble=given.fumble,
                typed=True,
            )
        dice = tuple(self._throw(pool) for pool in check.pools)
        natural = sum(dice[0].faces) if dice else None
        critical, fumble = natural in check.critical, natural in check.fumble
        terms = check.terms + nonzero(
            Term(sum(map(_shift, check.pools, dice)), "shift"),
            Term(check.swing * critical, "critical"),
            Term(-check.swing * fumble, "fumble"),
        )
        subtotal = sum(thrown.sign * sum(thrown.faces) for thrown in dice) + total(terms)
        return Roll(_stepped(check, subtotal), subtotal, dice, terms, check.steps, critical, fumble)

    def close(self) -> None:
        """A typed face that nothing asked for means that the table and the app disagree."""
        if self._typed:
            raise Refusal("dice.left-over", faces=list(self._typed), used=len(self.thrown))

    def _throw(self, pool: Pool) -> Thrown:
        dice: list[Die] = []
        owed = pool.count
        while len(dice) < owed:
            dice.append(self._die(pool.sides))
            if pool.free:
                owed += pool.free[dice[-1].face - 1]
        faces = tuple(die.face for die in dice)
        return Thrown(pool.sides, faces, sum(die.typed for die in dice), pool.sign)

    def _die(self, sides: int) -> Die:
        typed = bool(self._typed)
        face = self._typed.popleft() if typed else self._chance(sides)
        if not 1 <= face <= sides:
            raise Refusal("dice.misfit", face=face, sides=sides, place=len(self.thrown) + 1)
        self.thrown.append(Die(sides, face, typed))
        return self.thrown[-1]


def reaches(value: int, target: int, *, ties: bool = True) -> bool:
    return value >= target if ties else value > target


def _shift(pool: Pool, thrown: Thrown) -> int:
    """What the dice score beyond their faces."""
    return sum(pool.scores[face - 1] - face for face in thrown.faces) if pool.scores else 0


def _stepped(check: Check, value: int) -> int:
    for step in check.steps:
        value = step.apply(value)
    return value
