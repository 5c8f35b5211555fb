"""How far a dice command may go. The limits on dice and sides are those of any other roll."""

from aoe_tui.core.dice.notation import MOST_DICE, MOST_SIDES
from aoe_tui.core.messages import Refusal

BIGGEST = 10**15
"""Readers of JSON keep whole numbers exact up to about here."""
DEEPEST = 32
LONGEST_EXPRESSION = 1000
LONGEST_TEXT = 10_000
MOST_ITEMS = 100
MOST_REPEATS = 100
MOST_TALLIED_SIDES = 20

_MOST_QUOTED = 60


def clipped(text: str) -> str:
    """As much of a text as a refusal quotes."""
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}..."


def bounded(value: int) -> int:
    if abs(value) > BIGGEST:
        raise Refusal("bcdice.too-big", most=BIGGEST)
    return value


def number(digits: str) -> int:
    """One digit too many is enough to refuse, and Python will not convert thousands of them."""
    return bounded(int(digits.lstrip("0")[: len(str(BIGGEST)) + 1] or "0"))


def vet_length(length: int, most: int) -> None:
    if length > most:
        raise Refusal("bcdice.too-long", most=most)


def vet_dice(count: int, sides: int, most_sides: int = MOST_SIDES) -> None:
    if not 1 <= count <= MOST_DICE:
        raise Refusal("bcdice.count", count=count, most=MOST_DICE)
    if not 1 <= sides <= most_sides:
        raise Refusal("bcdice.sides", sides=sides, most=most_sides)
