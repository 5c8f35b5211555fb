"""What a check came to, with every part of its sum kept for the log."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from aoe_tui.core.stored import FrozenStored

N = TypeVar("N", int, Any)
"""A number, or an array of them."""


class Term(FrozenStored, frozen=True, tag="term"):
    """One number in a sum. `label` is a catalogue key under `term`; `name` is a skill or an item."""

    value: int
    label: str = ""
    name: str = ""


class Step(FrozenStored, frozen=True):
    """What a status does to a finished sum."""

    label: str
    halve: bool = False
    add: int = 0

    def apply(self, value: N) -> N:
        return (halved(value) if self.halve else value) + self.add


class ThrownDice(FrozenStored, frozen=True):
    """Dice of one size as they fell. The first `typed` faces were rolled at the table."""

    sides: int
    faces: tuple[int, ...]
    typed: int = 0
    sign: int = 1


class Roll(FrozenStored, frozen=True, tag="roll"):
    total: int
    subtotal: int
    dice: tuple[ThrownDice, ...] = ()
    terms: tuple[Term, ...] = ()
    steps: tuple[Step, ...] = ()
    critical: bool = False
    fumble: bool = False
    typed: bool = False


def halved(value: N) -> N:
    """Halving rounds up."""
    return -(-value // 2)


_value: Callable[[Term], int] = attrgetter("value")


def sum_terms(terms: Iterable[Term]) -> int:
    return sum(map(_value, terms))


def nonzero_terms(*terms: Term) -> tuple[Term, ...]:
    return tuple(filter(_value, terms))
