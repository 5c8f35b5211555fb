"""What a check came to, with every part of its sum kept for the log."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from aoe_tui.core.stored import FrozenStored

N = TypeVar("N", int, Any)
"""A number, or an array of them."""


class Term(FrozenStored, frozen=True, tag="term"):
    """One number in a sum, with where it comes from."""

    value: int
    label: str = ""
    """Its catalogue key under `term`."""
    name: str = ""
    """The skill or the item that gives it."""


class Step(FrozenStored, frozen=True):
    """What a status does to a finished sum."""

    label: str
    halve: bool = False
    add: int = 0

    def apply(self, value: N) -> N:
        """Return the value after this step. Halving comes before adding."""
        if self.halve:
            value = halved(value)
        return value + self.add


class ThrownDice(FrozenStored, frozen=True):
    """Dice of one size as they fell."""

    sides: int
    faces: tuple[int, ...]
    typed: int = 0
    """How many of the faces, from the first on, were rolled at the table and typed in."""
    sign: int = 1
    """1 if the dice are added, and -1 if they are subtracted."""


class Roll(FrozenStored, frozen=True, tag="roll"):
    """A check after it is rolled."""

    total: int
    subtotal: int
    """The sum of the dice and the terms, before the steps."""
    dice: tuple[ThrownDice, ...] = ()
    terms: tuple[Term, ...] = ()
    steps: tuple[Step, ...] = ()
    critical: bool = False
    fumble: bool = False
    typed: bool = False
    """Whether the subtotal was added up at the table, so that there are no dice or terms."""

    @property
    def total_only(self) -> "Roll":
        """This roll without any of its parts."""
        return Roll(self.total, self.total)


def halved(value: N) -> N:
    """Return half of a value, rounded up."""
    return -(-value // 2)


_term_value: Callable[[Term], int] = attrgetter("value")


def sum_terms(terms: Iterable[Term]) -> int:
    """Add up the terms' values."""
    return sum(map(_term_value, terms))


def nonzero_terms(*terms: Term) -> tuple[Term, ...]:
    """Return the terms without those that are 0, which would only clutter the log."""
    return tuple(filter(_term_value, terms))


class Die(NamedTuple):
    """One die that an action threw, as it is recorded."""

    sides: int
    face: int
    typed: bool
    """Whether it was rolled at the table and typed in."""
    roll: int
    """Which of the action's rolls it belongs to, counted from 1."""
