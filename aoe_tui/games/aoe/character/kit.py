"""Skills and items as a sheet keeps them (3.9)."""

from typing import Literal, TypeAlias, get_args

from msgspec import field

from aoe_tui.api import Amount, NamedEffects
from aoe_tui.games.aoe.character.orders import Order

Purpose: TypeAlias = Literal["attack", "evade", "speed", "craft", "romance", "purpose"]
"""What a check is for. "purpose" is the general kind, such as a search or a chase (3.14-6)."""


Timing: TypeAlias = Literal[Purpose, "prep", "action", "free"]
"""When a skill or an item is used: in a check, or by itself."""


Rank: TypeAlias = Literal["F", "D", "C", "B", "A", "S", "SS", "SSS", "EX"]


Category: TypeAlias = Literal[
    "other",
    "melee",
    "ranged",
    "armour",
    "consumable",
    "vehicle",
    "mech",
    "not-for-sale",
    "non-standard",
    "discontinued",
    "personnel",
    "toy",
    "absurd",
]


RANKS: tuple[Rank, ...] = get_args(Rank)


PURPOSES: tuple[Purpose, ...] = get_args(Purpose)


class Ability(NamedEffects, kw_only=True):
    """What skills and items have in common."""

    for_: tuple[Timing, ...] = field(default=(), name="for")
    mod: Amount = 0
    extra_rd: Amount = 0
    up: bool = False
    """Whether it has the UP mark, so that each use adds a die to the last check."""
    area: bool = False

    amount_fields = (*NamedEffects.amount_fields, "mod", "extra_rd")

    @property
    def untimed_keys(self) -> list[str]:
        is_set = {"mod": self.mod, "extra-rd": self.extra_rd, "area": self.area}
        keys = [key for key, value in is_set.items() if value]
        if not set(self.for_) <= set(PURPOSES):
            keys.append("for")
        return keys + super().untimed_keys

    def fits(self, purpose: Purpose) -> bool:
        """Return whether it applies to such a check."""
        raise NotImplementedError

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        return self.fits(check)


class Skill(Ability, kw_only=True):
    """A skill. A passive one is always on, and a support one joins someone else's check."""

    order: Order | None = None
    cost: int = 0
    """The RD that each use takes from its order."""
    support: bool = False

    @property
    def costs_nothing(self) -> bool:
        """Whether it has no UP mark, no cost in RD and no limit on its uses."""
        return not self.up and not self.cost and self.uses is None

    @property
    def untimed_keys(self) -> list[str]:
        return ["support"] if self.support else super().untimed_keys

    def fits(self, purpose: Purpose) -> bool:
        """Return whether it applies to such a check.

        A passive or support skill with no timing applies to all of them, and a timed one to none.
        """
        if self.when:
            return False
        if self.for_:
            return purpose in self.for_
        return self.passive or self.support


class Item(Ability, kw_only=True):
    """An item, or a stack of identical ones."""

    category: Category = "other"
    value: Amount = 0
    """What a weapon adds to power, or armour to protection."""
    rank: Rank | None = None
    count: int = 1
    equipped: bool = False
    special: bool = False
    """Whether each piece adds a die to the last check."""
    offsets: int = 0
    """How many lost limbs it makes up for while it is equipped."""
    dormant: Rank | None = None
    """An heirloom does nothing but add its value until it has this rank again (3.14-9-3)."""

    amount_fields = (*Ability.amount_fields, "value")

    @property
    def at_hand(self) -> bool:
        """Whether it is awake, and equipped or a consumable with some left."""
        is_ready = self.equipped or (self.category == "consumable" and self.count > 0)
        return is_ready and self.awake

    @property
    def always_on(self) -> bool:
        """Whether it is equipment that works unasked, which needs no `passive`."""
        return self.equipped and not self.when and self.awake

    @property
    def costs_nothing(self) -> bool:
        return not self.up and self.uses is None and self.category != "consumable"

    def use_up(self) -> None:
        if self.category == "consumable":
            self.count -= 1

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        """Return whether it would join such a check, were it equipped and awake."""
        if self.when or self.category == "consumable":
            return False
        return check in self.for_ if self.for_ else check == "attack" or not self.weapon

    @property
    def awake(self) -> bool:
        """Whether it works in full. Only an heirloom below its old rank does not."""
        if self.dormant is None:
            return True
        rank = "F" if self.rank is None else self.rank
        return RANKS.index(rank) >= RANKS.index(self.dormant)

    @property
    def weapon(self) -> bool:
        """Whether it is a weapon."""
        return self.category in ("melee", "ranged")

    def fits(self, purpose: Purpose) -> bool:
        """Return whether it applies to such a check.

        With no timing, a weapon applies to attacks, and any other item to every check.
        """
        if self.when or not self.awake:
            return False
        if self.for_:
            return purpose in self.for_
        return purpose == "attack" or not self.weapon
