"""The limits on a dice command's size, and the refusals of one that goes beyond them."""

from aoe_tui.core.messages import Refusal

MAX_DICE = 10_000
MAX_SIDES = 10_000
MAX_VALUE = 10**15
"""The largest number anywhere in a roll. Readers of JSON keep whole numbers exact to about here."""
MAX_DEPTH = 32
"""How deep brackets, signs and references may nest."""
MAX_EXPRESSION_LENGTH = 1000
MAX_TEXT_LENGTH = 10_000
"""The length of a `choice`, or of a roll with all that its references stand for."""
MAX_ITEMS = 100
"""How many items a `choice` may have."""
MAX_REPEATS = 100
MAX_TALLIED_SIDES = 20

_MAX_QUOTED_LENGTH = 60


def clipped(text: str) -> str:
    """Return as much of a text as a refusal quotes."""
    if len(text) <= _MAX_QUOTED_LENGTH:
        return text
    return f"{text[:_MAX_QUOTED_LENGTH]}..."


def bounded(value: int) -> int:
    """Return a number, or refuse it if it is too far from zero."""
    if abs(value) > MAX_VALUE:
        raise Refusal("bcdice.too-big", most=MAX_VALUE)
    return value


def read_number(digits: str) -> int:
    """Convert digits to a number, or refuse it if it is too big."""
    significant = digits.lstrip("0")
    if not significant:
        return 0
    # One digit too many is enough to refuse, and Python will not convert thousands of them.
    one_too_many = len(str(MAX_VALUE)) + 1
    return bounded(int(significant[:one_too_many]))


def require_length(text: str, max_length: int) -> None:
    """Refuse a text that is too long."""
    if len(text) > max_length:
        raise Refusal("bcdice.too-long", most=max_length)


def require_dice_in_range(count: int, sides: int, max_sides: int = MAX_SIDES) -> None:
    """Refuse too few or too many dice, or sides. A count of 0 is fine, and rolls nothing."""
    if not 0 <= count <= MAX_DICE:
        raise Refusal("bcdice.count", count=count, most=MAX_DICE)
    if not 1 <= sides <= max_sides:
        raise Refusal("bcdice.sides", sides=sides, most=max_sides)
