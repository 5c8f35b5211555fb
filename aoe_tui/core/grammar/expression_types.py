"""The value types of amounts and conditions, which may hold `{references}`."""

import re

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import dice_in
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import compacted
from aoe_tui.core.dice.bcdice.reader import Unreadable
from aoe_tui.core.dice.expressions import read_comparison, read_unfilled
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    COMMAS,
    NONE,
    NUMBER,
    Number,
    Respell,
    ValueType,
    Words,
)
from aoe_tui.core.messages import Displayable, Message, Refusal, typeable
from aoe_tui.core.model.abilities import Amount
from aoe_tui.core.text import keyword

MAX_LENGTH = 200
"""The length of an amount or a condition."""

_STAND_IN = "(1)"
"""What each reference of a condition counts as, to see whether the rest can be read."""

_SIGNS = str.maketrans({"×": "*", "÷": "/", "≦": "<=", "≤": "<=", "≧": ">=", "≥": ">=", "≠": "<>"})
"""The signs that a rulebook prints and an input method gives, as `roll` writes them."""

_REFERENTS: Words = {word: f"referent.{word}" for word in ("amount", "round", "hp", "max-hp")}
"""The references that mean the same in every game."""
_OTHER: Words = {"other": "referent.other"}
_DOT = re.compile("[.．。・]")
"""What follows `other`. A Japanese input method gives the later ones for the keys `.` and `/`."""


class Expression(ValueType[Amount], frozen=True):
    """A plain number, or an expression in the notation of `roll`."""

    plain: Number
    """The range of a plain number."""

    shape = "AMOUNT"

    def respelt(self, text: str, respell: Respell) -> str:
        return _references_respelt(text, respell)

    def read(self, text: str) -> Amount:
        number = "".join(keyword(text).split())
        if re.fullmatch(r"[+-]?\d+", number, re.ASCII):
            return self.plain.read(number)
        expression = _tidied(text)
        try:
            read_unfilled(expression)
        except Unreadable:
            raise Refusal("expression.unreadable", typed=limits.clipped(text)) from None
        return expression


class Condition(ValueType[str], frozen=True):
    """Comparisons with commas between them, or `none`. It has no dice."""

    shape = "CONDITION"

    def respelt(self, text: str, respell: Respell) -> str:
        return _references_respelt(respell(text, {NONE: "keyword.none"}), respell)

    def read(self, text: str) -> str:
        if keyword(text) in ("", NONE):
            return ""
        comparisons = [part for part in re.split(f"[{COMMAS}]", _tidied(text)) if part]
        for comparison in comparisons:
            try:
                left, _, right = read_comparison(REFERENCE.sub(_STAND_IN, comparison))
            except Unreadable:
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
    return any(dice_in(read_unfilled(amount)))


def with_references_called(text: str, labels: Words) -> Displayable:
    """Return an amount or a condition to show, with the labels of a game's values in its braces."""
    shown = _Labelling({**labels, **_REFERENTS}).called(text)
    return typeable(text, shown) if isinstance(shown, Message) else text


class _Labelling(Condition, frozen=True):
    """A condition in which more references than the usual ones have labels."""

    referents: Words

    def respelt(self, text: str, respell: Respell) -> str:
        return _references_respelt(text, respell, self.referents)


def _references_respelt(text: str, respell: Respell, referents: Words = _REFERENTS) -> str:
    """Return a text with the fixed words of its references respelt, such as `{other.hp}`."""

    def respelt(reference: re.Match[str]) -> str:
        name = reference[1].strip()
        first, *rest = _DOT.split(name, maxsplit=1)
        other = respell(first, _OTHER) if rest else first
        if rest and (other != first or other in _OTHER):
            return f"{{{other}.{respell(rest[0], referents)}}}"
        return f"{{{respell(name, referents)}}}"

    return REFERENCE.sub(respelt, text)


def _plain_word(typed: str, words: Words) -> str:
    """Return a fixed word in lower case and in ASCII, and any other text as it is."""
    return keyword(typed) if keyword(typed) in words else typed


def _tidied(text: str) -> str:
    """Return a text in ASCII and without spaces, except for the names in its references."""
    # The names are at the odd places.
    parts = REFERENCE.split(_references_respelt(text, _plain_word))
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
