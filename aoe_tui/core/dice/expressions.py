"""Reading an amount or a condition, before and after its references are filled in."""

from functools import lru_cache

from aoe_tui.core.dice.arithmetic import Node, dice_in, evaluate
from aoe_tui.core.dice.bcdice.commands import COMPARISONS
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import compacted
from aoe_tui.core.dice.bcdice.reader import Reader, Unreadable, unreadable
from aoe_tui.core.dice.bcdice.sums import as_check
from aoe_tui.core.dice.check import Check, Formula
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Term, nonzero_terms, sum_terms

_CACHE_SIZE = 4096
_UNKNOWN = "?"
"""The token in the place of a reference that is not yet filled in."""


@lru_cache(_CACHE_SIZE)
def read_expression(text: str) -> Node:
    """Read arithmetic that may have dice, in the notation of `roll`."""
    reader = Reader(compacted(text), text)
    node = reader.read_sum()
    reader.expect_end()
    return node


@lru_cache(_CACHE_SIZE)
def read_unfilled(text: str) -> Node:
    """Read arithmetic that still has its references, to learn its shape and not its value."""
    if _UNKNOWN in compacted(REFERENCE.sub("", text)):
        raise unreadable(text)
    reader = _UnfilledReader(compacted(REFERENCE.sub(f"({_UNKNOWN})", text)), text)
    node = reader.read_sum()
    reader.expect_end()
    return node


class _UnfilledReader(Reader):
    """Reads as 1 any bracket whose value depends on a reference, as that of `({tier}-2)d6` does."""

    def read_atom(self, depth: int = 0) -> Node:
        if self.take(_UNKNOWN):
            return 1
        start = self.position
        atom = super().read_atom(depth)
        if _UNKNOWN in self._tokens[start : self.position] and not any(dice_in(atom)):
            return 1
        return atom


def has_dice(node: Node) -> bool:
    """Return whether an expression rolls anything. `0d6` does not."""
    return any(dice.count for dice in dice_in(node))


def without_dice(node: Node) -> int:
    """Return what an expression comes to if each roll in it is 0. So is a division by 0."""
    return evaluate(node, lambda dice: 0, lenient=True)


@lru_cache(_CACHE_SIZE)
def expression_check(text: str, name: str = "") -> Check:
    """Return an expression as dice and terms, which can be rolled alone or added to a check."""
    node = read_expression(text)
    if not has_dice(node):
        return Check(terms=nonzero_terms(Term(without_dice(node), name=name)))
    try:
        plain = as_check(node)
    except Refusal:  # It divides by 0, or grows too large.
        plain = None
    if plain is None:
        return Check(formulas=(Formula(node, compacted(text), name),))
    pools = tuple(pool for pool in plain.pools if pool.count)
    return Check(pools, nonzero_terms(Term(sum_terms(plain.terms), name=name)))


def read_comparison(text: str) -> tuple[Node, str, Node]:
    """Read two expressions with a sign between them."""
    reader = Reader(compacted(text), text)
    left = reader.read_sum()
    sign = reader.read_sign()
    if not sign:
        raise Unreadable("expression.no-sign", typed=text)
    right = reader.read_sum()
    reader.expect_end()
    return left, sign, right


@lru_cache(_CACHE_SIZE)
def is_true(comparison: str) -> bool:
    """Return whether a comparison holds."""
    left, sign, right = read_comparison(comparison)
    return bool(COMPARISONS[sign](without_dice(left), without_dice(right)))
