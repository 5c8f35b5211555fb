"""Cutting a dice command into tokens, and parsing the arithmetic in it."""

import re

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import D66, Bracketed, Chain, Dice, Link, Negated, Node, constant
from aoe_tui.core.dice.bcdice.commands import COMPARISONS, Comparison
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import IME_DASHES

_DEFAULT_SIDES = 6

_WIDE_ASCII = range(ord("！"), ord("～") + 1)
_WIDE_OFFSET = ord("！") - ord("!")
_TO_ASCII = {
    **{code: code - _WIDE_OFFSET for code in _WIDE_ASCII},
    **{ord(dash): ord("-") for dash in IME_DASHES},
}

# Each way to type a comparison, with its usual spelling.
_SIGNS = {
    **{sign: sign for sign in COMPARISONS},
    "=>": ">=",
    "=<": "<=",
    "==": "=",
    "!=": "<>",
    "=!": "<>",
}
SIGN_PATTERN = "|".join(sorted(_SIGNS, key=len, reverse=True))
"""Matches a comparison's sign. The longer ones come first, so that `>=` is not read as `>`."""

_TOKEN = re.compile(
    rf"\d+|MAX|MIN|[KD][HL]|T[YZ]|{SIGN_PATTERN}|[-+*/()\[\]@?BCDFRU]", re.ASCII | re.IGNORECASE
)


class Unreadable(Refusal):
    """The text is no dice command at all, as against one that cannot be rolled."""


def unreadable(text: str) -> Unreadable:
    """Return the refusal of a text that is no dice command."""
    return Unreadable("notation.unreadable", typed=limits.clipped(text))


def narrowed(text: str) -> str:
    """Turn what an IME typed into ASCII. Each character keeps its index."""
    return text.translate(_TO_ASCII)


class Reader:
    """A recursive-descent parser over the tokens of a command that has no spaces.

    sum      = product {("+" | "-") product}
    product  = factor {"*" factor | "/" factor [rounding]}
    factor   = ("+" | "-") factor | "D" atom [keep] | atom ["D" [atom] [keep]]
    keep     = "MAX" | "MIN" | ("KH" | "KL" | "DH" | "DL") [atom]
    atom     = number | "(" sum ")"

    Each `depth` counts the brackets and signs around what is being read.
    """

    def __init__(self, text: str, typed: str) -> None:
        """`text` is in ASCII. `typed` is how the GM typed it, which a refusal quotes."""
        self._typed = typed
        tokens: list[str] = _TOKEN.findall(text)
        if "".join(tokens) != text:
            raise unreadable(typed)
        limits.require_length(text, limits.MAX_EXPRESSION_LENGTH)
        self._tokens = [token.upper() for token in tokens] + [""]
        self.position = 0
        """The index of the next token. Set it back to read tokens again."""

    @property
    def next(self) -> str:
        """The next token in upper case, which is empty at the end."""
        return self._tokens[self.position]

    @property
    def at_end(self) -> bool:
        """Whether every token has been read."""
        return not self.next

    @property
    def at_atom(self) -> bool:
        """Whether a number or an opening bracket comes next."""
        return self.next.isdigit() or self.next == "("

    def take(self, *tokens: str) -> str:
        """Read the next token if it is one of these. Otherwise return an empty string."""
        token = self.next
        if token not in tokens:
            return ""
        self.position += 1
        return token

    def expect(self, token: str) -> None:
        """Read this token, or refuse the command."""
        if not self.take(token):
            raise unreadable(self._typed)

    def expect_end(self) -> None:
        """Refuse the command if any token is left."""
        if not self.at_end:
            raise unreadable(self._typed)

    def read_sign(self) -> str:
        """Read a comparison's sign in its usual spelling, or return an empty string."""
        typed = self.take(*_SIGNS)
        return _SIGNS[typed] if typed else ""

    def read_comparison(self) -> Comparison | None:
        """Read a sign and its target, if one comes next."""
        if sign := self.read_sign():
            return Comparison(sign, self.read_constant())
        return None

    def read_constant(self) -> int:
        """Read a sum that may have no dice, and work it out."""
        return constant(self.read_sum())

    def read_sum(self, depth: int = 0) -> Node:
        """Read products with `+` or `-` between them."""
        return self.read_additions(self._read_product(depth), depth)

    def read_additions(self, first: Node, depth: int = 0) -> Node:
        """Read the rest of a sum that starts with `first`."""
        links = []
        while operator := self.take("+", "-"):
            links.append(Link(operator, self._read_product(depth)))
        return Chain(first, tuple(links)) if links else first

    def read_atom(self, depth: int = 0) -> Node:
        """Read a number, or a sum in brackets."""
        if self.next.isdigit():
            return limits.read_number(self.take(self.next))
        self.expect("(")
        inner = self.read_sum(depth + 1)
        self.expect(")")
        return Bracketed(inner)

    def _read_product(self, depth: int) -> Node:
        first = self._read_factor(depth)
        links = []
        while operator := self.take("*", "/"):
            operand = self._read_factor(depth)
            rounding = self.take("U", "C", "R", "F") if operator == "/" else ""
            links.append(Link(operator, operand, rounding))
        return Chain(first, tuple(links)) if links else first

    def _read_factor(self, depth: int) -> Node:
        if depth > limits.MAX_DEPTH:
            raise Refusal("bcdice.too-deep", most=limits.MAX_DEPTH)
        if sign := self.take("+", "-"):
            inner = self._read_factor(depth + 1)
            return Negated(inner) if sign == "-" else inner
        if self.take("D"):
            return self._read_lone_die(depth)
        atom = self.read_atom(depth)
        if self.take("D"):
            return self._read_dice(constant(atom), depth)
        return atom

    def _read_lone_die(self, depth: int) -> Dice:
        """Read what follows a `D` that has no count, as in `D20` or `D20KH1`."""
        sides = constant(self.read_atom(depth))
        if sides == D66:
            raise Refusal("bcdice.d66-alone")
        return self._read_keep(1, sides, depth)

    def _read_dice(self, count: int, depth: int) -> Dice:
        """Read what follows a count and its `D`: the sides, and which dice to keep."""
        sides = constant(self.read_atom(depth)) if self.at_atom else _DEFAULT_SIDES
        return self._read_keep(count, sides, depth)

    def _read_keep(self, count: int, sides: int, depth: int) -> Dice:
        """Read which of these dice to keep, if the command says."""
        limits.require_dice_in_range(count, sides)
        if self.take("MAX"):
            return Dice(count, sides, "KH")
        if self.take("MIN"):
            return Dice(count, sides, "KL")
        keep = self.take("KH", "KL", "DH", "DL")
        if not keep:
            return Dice(count, sides)
        amount = constant(self.read_atom(depth)) if self.at_atom else 1
        if amount < 0:
            raise Refusal("bcdice.keep", count=amount)
        return Dice(count, sides, keep, amount)
