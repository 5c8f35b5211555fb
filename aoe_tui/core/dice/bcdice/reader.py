"""Cutting a command into tokens, and reading the arithmetic in it."""

import re

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.dice.bcdice.arithmetic import (
    D66,
    Bracketed,
    Chain,
    Dice,
    Link,
    Negated,
    Node,
    fixed,
)
from aoe_tui.core.dice.bcdice.commands import TESTS, Comparison
from aoe_tui.core.messages import Refusal

_NARROW = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "ー−‐―"), ord("-")),
}
_SIGNS = {
    **{sign: sign for sign in TESTS},
    "=>": ">=",
    "=<": "<=",
    "==": "=",
    "!=": "<>",
    "=!": "<>",
}
SIGN = "|".join(sorted(_SIGNS, key=len, reverse=True))
_TOKEN = re.compile(
    rf"\d+|MAX|MIN|[KD][HL]|T[YZ]|{SIGN}|[-+*/()\[\]@?BCDFRU]", re.ASCII | re.IGNORECASE
)


class Unreadable(Refusal):
    """Text that is no dice command at all, as against one that cannot be rolled."""


def unreadable(text: str) -> Unreadable:
    return Unreadable("notation.unreadable", typed=limits.clipped(text))


def narrowed(text: str) -> str:
    """What an IME typed, as ASCII. Each character keeps its place."""
    return text.translate(_NARROW)


class Reader:
    """A recursive descent over a command that has no spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        tokens = _TOKEN.findall(text)
        if "".join(tokens) != text:
            raise unreadable(text)
        limits.require_length(len(text), limits.MAX_EXPRESSION_LENGTH)
        self._tokens = [*map(str.upper, tokens), ""]
        self.at = 0

    @property
    def next(self) -> str:
        return self._tokens[self.at]

    @property
    def at_term(self) -> bool:
        return self.next.isdigit() or self.next == "("

    def take(self, *tokens: str) -> str:
        """The next token if it is one of these, or else nothing."""
        if self.next not in tokens:
            return ""
        self.at += 1
        return self._tokens[self.at - 1]

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise unreadable(self.text)

    def sign(self) -> str:
        return _SIGNS.get(self.take(*_SIGNS), "")

    def comparison(self) -> Comparison | None:
        return Comparison(sign, fixed(self.sum())) if (sign := self.sign()) else None

    def sum(self, depth: int = 0) -> Node:
        return self.added_to(self._product(depth), depth)

    def added_to(self, first: Node, depth: int = 0) -> Node:
        links = []
        while operator := self.take("+", "-"):
            links.append(Link(operator, self._product(depth)))
        return Chain(first, tuple(links)) if links else first

    def term(self, depth: int = 0) -> Node:
        """A number, or something in brackets."""
        if self.next.isdigit():
            return limits.number(self.take(self.next))
        self.expect("(")
        inner = self.sum(depth + 1)
        self.expect(")")
        return Bracketed(inner)

    def _product(self, depth: int) -> Node:
        first, links = self._signed(depth), []
        while operator := self.take("*", "/"):
            operand = self._signed(depth)
            links.append(Link(operator, operand, self.take(*"UCRF") if operator == "/" else ""))
        return Chain(first, tuple(links)) if links else first

    def _signed(self, depth: int) -> Node:
        if depth > limits.MAX_DEPTH:
            raise Refusal("bcdice.too-deep", most=limits.MAX_DEPTH)
        if sign := self.take("+", "-"):
            inner = self._signed(depth + 1)
            return Negated(inner) if sign == "-" else inner
        if self.take("D"):
            return self._lone_die(fixed(self.term(depth)))
        term = self.term(depth)
        return self._dice(fixed(term), depth) if self.take("D") else term

    def _lone_die(self, sides: int) -> Dice:
        if sides == D66:
            raise Refusal("bcdice.d66-alone")
        limits.require_dice_in_range(1, sides)
        return Dice(1, sides)

    def _dice(self, count: int, depth: int) -> Dice:
        sides = fixed(self.term(depth)) if self.at_term else 6
        limits.require_dice_in_range(count, sides)
        if extreme := self.take("MAX", "MIN"):
            return Dice(count, sides, "KH" if extreme == "MAX" else "KL")
        keep = self.take("KH", "KL", "DH", "DL")
        amount = fixed(self.term(depth)) if keep and self.at_term else 1
        if amount < 0:
            raise Refusal("bcdice.keep", count=amount)
        return Dice(count, sides, keep, amount)
