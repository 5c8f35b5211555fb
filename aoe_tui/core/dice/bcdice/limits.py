"""How far a dice command may go."""

from aoe_tui.core.messages import Refusal

MAX_DICE = 10_000
MAX_SIDES = 10_000
MAX_VALUE = 10**15
"""Readers of JSON keep whole numbers exact up to about here."""
MAX_DEPTH = 32
MAX_EXPRESSION_LENGTH = 1000
MAX_TEXT_LENGTH = 10_000
MAX_ITEMS = 100
MAX_REPEATS = 100
MAX_TALLIED_SIDES = 20

_MAX_QUOTED = 60


def clipped(text: str) -> str:
    """As much of a text as a refusal quotes."""
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."


def bounded(value: int) -> int:
    if abs(value) > MAX_VALUE:
        raise Refusal("bcdice.too-big", most=MAX_VALUE)
    return value


def number(digits: str) -> int:
    """One digit too many is enough to refuse, and Python will not convert thousands of them."""
    return bounded(int(digits.lstrip("0")[: len(str(MAX_VALUE)) + 1] or "0"))


def require_length(length: int, most: int) -> None:
    if length > most:
        raise Refusal("bcdice.too-long", most=most)


def require_dice_in_range(count: int, sides: int, most_sides: int = MAX_SIDES) -> None:
    if not 1 <= count <= MAX_DICE:
        raise Refusal("bcdice.count", count=count, most=MAX_DICE)
    if not 1 <= sides <= most_sides:
        raise Refusal("bcdice.sides", sides=sides, most=most_sides)
