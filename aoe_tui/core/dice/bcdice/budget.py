"""Where the dice of one command go through the resolver, and are counted."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from aoe_tui.core.dice.bcdice.limits import MAX_DICE
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll


class Face(NamedTuple):
    value: int
    typed: bool


Group: TypeAlias = list[Face]


def values(group: Group) -> list[int]:
    return [face.value for face in group]


def groups_of(roll: Roll) -> list[Group]:
    return [
        [Face(face, at < each.typed) for at, face in enumerate(each.faces)] for each in roll.dice
    ]


class DiceBudget:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self._thrown = 0

    def roll(self, check: Check) -> Roll:
        self._thrown += sum(pool.count for pool in check.pools)
        if self._thrown > MAX_DICE:
            raise Refusal("bcdice.too-many", most=MAX_DICE)
        return self.resolver.roll(check)

    def throw(self, pools: Sequence[Pool]) -> list[Group]:
        return groups_of(self.roll(Check(tuple(pools))))

    def die(self, sides: int) -> Face:
        return self.throw([Pool(1, sides)])[0][0]
