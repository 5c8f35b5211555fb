"""Throwing the dice of one request through the resolver, up to the limit on their number."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.limits import MAX_DICE
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll


class Face(NamedTuple):
    """What one die shows, and whether it was rolled at the table and typed in."""

    value: int
    typed: bool


Group: TypeAlias = list[Face]
"""Faces that belong together, such as those of one pool."""


def face_values(group: Group) -> list[int]:
    """Return the numbers that a group shows."""
    return [face.value for face in group]


def groups_of(roll: Roll) -> list[Group]:
    """Return a roll's faces, with a group for each pool."""
    groups = []
    for dice in roll.dice:
        group = [Face(value, typed=index < dice.typed) for index, value in enumerate(dice.faces)]
        groups.append(group)
    return groups


class DiceBudget:
    """Throws dice, and refuses to go past `MAX_DICE` in all, repeats and rerolls included."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self._thrown = 0

    def roll(self, check: Check) -> Roll:
        """Roll a check."""
        self._thrown += sum(pool.count for pool in check.pools)
        if self._thrown > MAX_DICE:
            raise Refusal("bcdice.too-many", most=MAX_DICE)
        return self.resolver.roll(check)

    def throw(self, pools: Sequence[Pool]) -> list[Group]:
        """Throw some pools as one roll, and return the faces of each."""
        return groups_of(self.roll(Check(tuple(pools))))

    def throw_die(self, sides: int) -> Face:
        """Throw one die as a roll of its own."""
        [group] = self.throw([Pool(1, sides)])
        return group[0]
