"""The value types of amounts and conditions, which may hold `{references}`."""

import re
from dataclasses import dataclass

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import dice_in
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import compacted
from aoe_tui.core.dice.bcdice.reader import Unreadable
from aoe_tui.core.dice.expressions import read_comparison, read_expression
from aoe_tui.core.grammar.value_types import AMOUNT, COMMAS, NONE, NUMBER, Number, ValueType
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import Amount
from aoe_tui.core.text import keyword

MAX_LENGTH = 200
"""The length of an amount or a condition."""

_STAND_IN = "(1)"
"""What each reference counts as, to see whether the rest can be read."""

_SIGNS = str.maketrans({"×": "*", "÷": "/", "≦": "<=", "≤": "<=", "≧": ">=", "≥": ">=", "≠": "<>"})
"""The signs that a rulebook prints and an input method gives, as `roll` writes them."""


@dataclass(frozen=True)
class Expression(ValueType[Amount]):
    """A plain number, or an expression in the notation of `roll`."""

    plain: Number
    """The range of a plain number."""

    shape = "AMOUNT"

    def read(self, text: str) -> Amount:
        if re.fullmatch(r"[+-]?\d+", keyword(text), re.ASCII):
            return self.plain.read(text)
        expression = _tidied(text)
        try:
            read_expression(REFERENCE.sub(_STAND_IN, expression))
        except Unreadable:
            raise Refusal("expression.unreadable", typed=limits.clipped(text)) from None
        return expression


class Condition(ValueType[str]):
    """Comparisons with commas between them, or `none`. It has no dice."""

    shape = "CONDITION"

    def read(self, text: str) -> str:
        if keyword(text) in ("", NONE):
            return ""
        comparisons = [part for part in re.split(f"[{COMMAS}]", _tidied(text)) if part]
        for comparison in comparisons:
            try:
                left, _, right = read_comparison(REFERENCE.sub(_STAND_IN, comparison))
            except Refusal:
                raise Refusal("expression.no-sign", typed=limits.clipped(comparison)) from None
            if any(dice_in(left)) or any(dice_in(right)):
                raise Refusal("expression.condition-dice", typed=limits.clipped(comparison))
        return ",".join(comparisons)

    def write(self, value: str) -> str:
        return value if value else NONE


def names_dice(amount: Amount) -> bool:
    """Return whether an amount is written with dice, however many its references make them."""
    if isinstance(amount, int):
        return False
    return any(dice_in(read_expression(REFERENCE.sub(_STAND_IN, amount))))


def _tidied(text: str) -> str:
    """Return a text in ASCII and without spaces, except for the names in its references."""
    parts = REFERENCE.split(text)  # The names are at the odd places.
    tidied = ""
    for place, part in enumerate(parts):
        tidied += f"{{{part.strip()}}}" if place % 2 else compacted(part).translate(_SIGNS)
    if len(tidied) > MAX_LENGTH:
        raise Refusal("expression.too-long", most=MAX_LENGTH)
    return tidied


EXPRESSION = Expression(NUMBER)
"""An amount that is added, and so may be negative."""

POINTS = Expression(AMOUNT)
"""An amount that is dealt or healed."""

CONDITION = Condition()
