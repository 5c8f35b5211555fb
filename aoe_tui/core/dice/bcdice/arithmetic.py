"""Whole-number arithmetic that may hold dice, and what it comes to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from aoe_tui.core.dice.bcdice.limits import bounded
from aoe_tui.core.messages import Refusal

D66 = 66


class Dice(Struct, frozen=True, eq=False):
    """`keep` is KH, KL, DH or DL, if only some count. Two that are written alike are still two rolls."""

    count: int
    sides: int
    keep: str = ""
    amount: int = 1

    def score(self, faces: Sequence[int]) -> int:
        if not self.keep:
            return sum(faces)
        ranked = sorted(faces, reverse=self.keep.endswith("H"))
        return sum(ranked[: self.amount] if self.keep.startswith("K") else ranked[self.amount :])


class Negated(Struct, frozen=True):
    inner: Node


class Bracketed(Struct, frozen=True):
    inner: Node


class Link(NamedTuple):
    operator: str
    operand: Node
    rounding: str = ""


class Chain(Struct, frozen=True):
    """Operations of one precedence, from left to right."""

    first: Node
    links: tuple[Link, ...]


Node: TypeAlias = int | Dice | Negated | Bracketed | Chain


def value(node: Node, score: Callable[[Dice], int]) -> int:
    match node:
        case int():
            return node
        case Dice():
            return score(node)
        case Negated():
            return -value(node.inner, score)
        case Bracketed():
            return value(node.inner, score)
    total = value(node.first, score)
    for link in node.links:
        total = bounded(_applied(total, link, value(link.operand, score)))
    return total


def fixed(node: Node) -> int:
    """The value of arithmetic in a place that takes no dice."""

    def refuse(dice: Dice) -> int:
        raise Refusal("bcdice.not-fixed")

    return value(node, refuse)


def dice_in(node: Node) -> Iterator[Dice]:
    """From left to right."""
    match node:
        case Dice():
            yield node
        case Negated() | Bracketed():
            yield from dice_in(node.inner)
        case Chain():
            for each in (node.first, *(link.operand for link in node.links)):
                yield from dice_in(each)


def _applied(left: int, link: Link, right: int) -> int:
    match link.operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
    return _divided(left, right, link.rounding)


def _divided(left: int, right: int, rounding: str) -> int:
    """U and C round up, R to the nearest with halves away from zero, and anything else down."""
    if not right:
        raise Refusal("bcdice.by-zero")
    if rounding in ("U", "C"):
        return -(-left // right)
    if rounding == "R":
        nearest = (2 * abs(left) + abs(right)) // (2 * abs(right))
        return nearest if (left < 0) == (right < 0) else -nearest
    return left // right
