"""Dice notation: the plain sums of stat blocks and tables, such as `3d6+60`."""

import re

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Term
from aoe_tui.core.text import keyword

MAX_DICE = 10_000
MAX_SIDES = 10_000

_PART = r"(?:(\d{0,7})d(\d{0,7})|(\d{1,7}))"
_SUM = re.compile(rf"[+-]?\s*{_PART}(?:\s*[+-]\s*{_PART})*", re.ASCII)
_SIGNED_PART = re.compile(rf"([+-]?)\s*{_PART}", re.ASCII)


def read_sum(text: str) -> Check:
    """`2d` is two D6 and `d20` is one D20."""
    if not _SUM.fullmatch(keyword(text)):
        raise Refusal("notation.unreadable", typed=text)
    pools, terms = [], []
    for minus, count, sides, number in _SIGNED_PART.findall(keyword(text)):
        sign = -1 if minus == "-" else 1
        if number:
            terms.append(Term(sign * int(number)))
        elif count or sides:
            pools.append(Pool(int(count or 1), int(sides or 6), sign=sign))
        else:
            raise Refusal("notation.unreadable", typed=text)
    fit = all(pool.count and 1 <= pool.sides <= MAX_SIDES for pool in pools)
    if not fit or sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal("notation.limit", typed=text, dice=MAX_DICE, sides=MAX_SIDES)
    return Check(tuple(pools), tuple(terms))
