"""Dice commands as they are read, before any die is thrown."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from aoe_tui.core.dice.bcdice.arithmetic import Node
from aoe_tui.core.dice.check import Pool

TESTS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Comparison(NamedTuple):
    sign: str
    target: int

    def holds(self, value: int) -> bool:
        return TESTS[self.sign](value, self.target)


class Sum(Struct, frozen=True):
    """`2D6+1>=8`. With `?` for a target it has only `open_sign`, and is not judged."""

    expression: Node
    comparison: Comparison | None = None
    open_sign: str = ""


class Calculation(Struct, frozen=True):
    expression: Node


class Separate(Struct, frozen=True):
    """`2B6>=4`."""

    pools: tuple[Pool, ...]
    comparison: Comparison | None


class Reroll(Struct, frozen=True):
    """`2R6[5]>=4`: each die that meets `again` earns another."""

    pools: tuple[Pool, ...]
    again: Comparison
    comparison: Comparison | None


class Exploding(Struct, frozen=True):
    """`2U6[6]+1>=7`: a die is thrown again and added while it shows `threshold` or more."""

    pools: tuple[Pool, ...]
    threshold: int
    modifier: int
    comparison: Comparison | None


class TwoDigits(Struct, frozen=True):
    """`D66`, and the letter that says which die is the tens."""

    order: str


class Tally(Struct, frozen=True):
    """`3TY6`, or `3TZ6`, which also lists the faces that did not come up."""

    pool: Pool
    letters: str


class Pick(Struct, frozen=True):
    """`choice2[a,b,c]`. `opener` is a bracket or a space."""

    items: tuple[str, ...]
    count: int
    opener: str


DiceCommand: TypeAlias = (
    Sum | Calculation | Separate | Reroll | Exploding | TwoDigits | Tally | Pick
)


class Request(Struct, frozen=True):
    """All that a line asks for. `repeats` is None without a prefix such as `x3`."""

    command: DiceCommand
    comment: str = ""
    secret: bool = False
    repeats: int | None = None
