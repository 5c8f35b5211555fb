"""The kinds of dice command, as they are parsed and before any die is thrown."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from aoe_tui.core.dice.arithmetic import Node
from aoe_tui.core.dice.check import Pool

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Comparison(NamedTuple):
    """A condition such as `>=8`."""

    sign: str
    target: int

    def holds(self, value: int) -> bool:
        """Return whether a value meets the condition."""
        return COMPARISONS[self.sign](value, self.target)


class Sum(Struct, frozen=True):
    """Arithmetic with dice, whose total may be compared: `2D6+1>=8`."""

    expression: Node
    comparison: Comparison | None = None
    open_sign: str = ""
    """The sign of a comparison with `?` for its target, as in `2D6>=?`. That is not judged."""


class Calculation(Struct, frozen=True):
    """Arithmetic with no dice: `C(7/2)`."""

    expression: Node


class Separate(Struct, frozen=True):
    """Dice that are listed or compared one by one, and not added up: `2B6>=4`."""

    pools: tuple[Pool, ...]
    comparison: Comparison | None


class Reroll(Struct, frozen=True):
    """Separate dice, of which each that meets `again` earns another: `2R6[5]>=4`."""

    pools: tuple[Pool, ...]
    again: Comparison
    comparison: Comparison | None


class Exploding(Struct, frozen=True):
    """Dice that are thrown again and added while they show `threshold` or more: `2U6[6]+1>=7`."""

    pools: tuple[Pool, ...]
    threshold: int
    modifier: int
    comparison: Comparison | None


class TwoDigits(Struct, frozen=True):
    """Two D6 that are read as the tens and the ones: `D66`."""

    order: str
    """A or S if the lower die is the tens, D if the higher is, and N or empty if the first is."""


class Tally(Struct, frozen=True):
    """Dice whose faces are counted: `3TY6`."""

    pool: Pool
    letters: str
    """TY, or TZ to list the faces that did not come up too."""


class Pick(Struct, frozen=True):
    """A draw of `count` different items from a list: `choice2[a,b,c]`."""

    items: tuple[str, ...]
    count: int
    opener: str
    """The bracket or the space that the list starts with."""


DiceCommand: TypeAlias = (
    Sum | Calculation | Separate | Reroll | Exploding | TwoDigits | Tally | Pick
)


class Request(Struct, frozen=True):
    """All that a line asks for: a command, with its prefixes and its comment."""

    command: DiceCommand
    comment: str = ""
    secret: bool = False
    repeats: int | None = None
    """The count of a prefix such as `x3`, or None if there is no such prefix."""
