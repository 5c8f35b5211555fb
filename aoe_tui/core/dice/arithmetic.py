"""The syntax tree of whole-number arithmetic that may hold dice, and how it is evaluated."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from aoe_tui.core.dice.limits import MAX_VALUE, bounded
from aoe_tui.core.messages import Refusal

D66 = 66
"""A die of this many sides is two D6, read as the tens and the ones."""


class Dice(Struct, frozen=True, eq=False):
    """Dice in a sum, such as `4D6KH3`. Two that are written alike are two rolls, and not equal."""

    count: int
    sides: int
    keep: str = ""
    """KH, KL, DH or DL to keep or drop the highest or the lowest, or empty if all count."""
    amount: int = 1
    """How many are kept or dropped."""

    def score(self, faces: Sequence[int]) -> int:
        """Add up the faces that count."""
        if not self.keep:
            return sum(faces)
        ranked = sorted(faces, reverse=self.keep.endswith("H"))
        if self.keep.startswith("K"):
            return sum(ranked[: self.amount])
        return sum(ranked[self.amount :])


class Negated(Struct, frozen=True):
    """Something with a minus sign before it."""

    inner: Node


class Bracketed(Struct, frozen=True):
    """Something in brackets, which are kept so that it can be written back."""

    inner: Node


class Link(NamedTuple):
    """One operation of a chain: an operator, and what stands to its right."""

    operator: str
    operand: Node
    rounding: str = ""
    """The letter after a division that says how to round it: U, C, R or F."""


class Chain(Struct, frozen=True):
    """Operations of one precedence, from left to right."""

    first: Node
    links: tuple[Link, ...]


Node: TypeAlias = int | Dice | Negated | Bracketed | Chain


def evaluate(node: Node, score: Callable[[Dice], int], *, lenient: bool = False) -> int:
    """Work out an expression. `score` gives what each roll in it comes to.

    If it is `lenient` it is never refused: see `apply_leniently`.
    """
    match node:
        case int():
            return node
        case Dice():
            return score(node)
        case Negated():
            return -evaluate(node.inner, score, lenient=lenient)
        case Bracketed():
            return evaluate(node.inner, score, lenient=lenient)
        case Chain():
            total = evaluate(node.first, score, lenient=lenient)
            for link in node.links:
                operand = evaluate(link.operand, score, lenient=lenient)
                if lenient:
                    total = apply_leniently(total, link, operand)
                else:
                    total = bounded(_apply(total, link, operand))
            return total


def constant(node: Node) -> int:
    """Work out an expression in a place that takes no dice. Refuse one that has any."""

    def refuse(dice: Dice) -> int:
        raise Refusal("bcdice.not-fixed")

    return evaluate(node, refuse)


def dice_in(node: Node) -> Iterator[Dice]:
    """Yield the rolls in an expression, from left to right."""
    match node:
        case Dice():
            yield node
        case Negated() | Bracketed():
            yield from dice_in(node.inner)
        case Chain():
            yield from dice_in(node.first)
            for link in node.links:
                yield from dice_in(link.operand)


def apply_leniently(left: int, link: Link, right: int) -> int:
    """Apply a link's operator. A division by 0 is 0, and a result stops at the largest value."""
    if link.operator == "/" and right == 0:
        return 0
    return max(-MAX_VALUE, min(_apply(left, link, right), MAX_VALUE))


def _apply(left: int, link: Link, right: int) -> int:
    """Apply a link's operator to two values."""
    match link.operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case _:
            return _divide(left, right, link.rounding)


def _divide(left: int, right: int, rounding: str) -> int:
    """Divide. U and C round up, R to the nearest with halves away from zero, and the rest down."""
    if right == 0:
        raise Refusal("bcdice.by-zero")
    if rounding in ("U", "C"):
        return -(-left // right)
    if rounding == "R":
        nearest = (2 * abs(left) + abs(right)) // (2 * abs(right))
        same_sign = (left < 0) == (right < 0)
        return nearest if same_sign else -nearest
    return left // right
