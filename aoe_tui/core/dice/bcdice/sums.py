"""Plain sums of dice, such as a stat block's `3d6+60`, as checks that the resolver can judge."""

import re
from functools import lru_cache

from aoe_tui.core.dice.arithmetic import Chain, Dice, Link, Negated, Node, dice_in, evaluate
from aoe_tui.core.dice.bcdice.reader import Reader, Unreadable
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.limits import MAX_DICE, MAX_SIDES
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Term, nonzero_terms, sum_terms
from aoe_tui.core.text import keyword

_LIMITS = ("bcdice.count", "bcdice.sides")
_MAX_CONSTANT = 1_000_000_000


@lru_cache(maxsize=1024)
def read_sum(text: str) -> Check:
    """Read a number or a sum of dice. `2d` is two D6, `d20` is one D20, and `0d6` is nothing."""
    unreadable = Refusal("notation.unreadable", typed=text)
    out_of_range = Refusal("notation.limit", typed=text, dice=MAX_DICE, sides=MAX_SIDES)
    compact = re.sub(r"\s*([+-])\s*", r"\1", keyword(text))
    try:
        reader = Reader(compact, text)
        check = as_check(reader.read_sum())
    except Unreadable:
        raise unreadable from None
    except Refusal as refusal:
        is_past_limit = refusal.message.key in _LIMITS
        raise (out_of_range if is_past_limit else unreadable) from None
    if check is None or not reader.at_end or abs(sum_terms(check.terms)) > _MAX_CONSTANT:
        raise unreadable
    if sum(pool.count for pool in check.pools) > MAX_DICE:
        raise out_of_range
    return Check(tuple(pool for pool in check.pools if pool.count), check.terms)


def as_check(expression: Node) -> Check | None:
    """Return an expression as a check, if it only adds and subtracts plain dice and numbers."""
    if not isinstance(expression, Chain):
        expression = Chain(expression, links=())
    links = [Link("+", expression.first), *expression.links]
    pools = []
    for operator, operand, _ in links:
        if operator not in ("+", "-"):
            return None
        sign = -1 if operator == "-" else 1
        if isinstance(operand, Negated):
            sign = -sign
            operand = operand.inner
        if isinstance(operand, Dice) and not operand.keep:
            pools.append(Pool(operand.count, operand.sides, sign=sign))
        elif any(dice_in(operand)):
            return None
    without_dice = evaluate(expression, lambda dice: 0)
    return Check(tuple(pools), nonzero_terms(Term(without_dice)))
