"""A character sheet, and the values that follow from it (3.6, 3.7)."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from msgspec import field

from aoe_tui.api import Character, NamedEffects, Roll, Stored
from aoe_tui.games.aoe.character.orders import Order, sum_of

Purpose: TypeAlias = Literal["attack", "evade", "speed", "craft", "romance", "purpose"]
Timing: TypeAlias = Literal[Purpose, "prep", "action", "free"]
Stat: TypeAlias = Literal[
    "attack",
    "defence",
    "speed",
    "unarmed",
    "adapt",
    "craft",
    "romance",
    "hit",
    "evade",
    "narrative",
]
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
Limb: TypeAlias = Literal["left-arm", "right-arm", "left-leg", "right-leg"]

NpcType: TypeAlias = Literal["N", "R", "D", "U", "E", "M", "S", "G", "C"]

RANKS: tuple[Rank, ...] = get_args(Rank)
TYPES: tuple[NpcType, ...] = get_args(NpcType)
ADULT = 18
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
LIMIT = 1000
"""The release total at which a PC is lost."""


class Ability(NamedEffects, kw_only=True):
    """What skills and items have in common."""

    for_: tuple[Timing, ...] = field(default=(), name="for")
    mod: int = 0
    power: int = 0
    extra_rd: int = 0
    up: bool = False
    area: bool = False
    uses: int | None = None
    used: int = 0

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.used)


class Skill(Ability, kw_only=True):
    order: Order | None = None
    cost: int = 0
    passive: bool = False
    support: bool = False

    @property
    def costs_nothing(self) -> bool:
        return not (self.up or self.cost or self.uses is not None)

    def fits(self, purpose: Purpose) -> bool:
        return purpose in self.for_ or (not self.for_ and (self.passive or self.support))


class Item(Ability, kw_only=True):
    category: Category = "other"
    value: int = 0
    rank: Rank | None = None
    count: int = 1
    equipped: bool = False
    special: bool = False
    offsets: int = 0
    dormant: Rank | None = None
    """An heirloom does nothing but add its value until it has this rank again (3.14-9-3)."""

    @property
    def awake(self) -> bool:
        return RANKS.index(self.rank or "F") >= RANKS.index(self.dormant or "F")

    @property
    def weapon(self) -> bool:
        return self.category in ("melee", "ranged")

    def fits(self, purpose: Purpose) -> bool:
        usual = not self.for_ and (purpose == "attack" or not self.weapon)
        return self.awake and (purpose in self.for_ or usual)


class Tonight(Stored):
    """What a character has spent and rolled in this session. The next one starts it afresh."""

    rd: dict[Order, int] = {}
    """Gains and costs, on top of the allotment."""
    ups: int = 0
    converged: int = 0
    grand: bool = False
    narrative: int = 0
    courted: int = 0
    bonded: tuple[str, ...] = ()
    last_check: Roll | None = None
    choosing: bool = False
    """Whether the final choice stands between their last check and its table."""
    rampage: str | None = None
    """The result of the table that the last check called for."""
    growth: Roll | None = None
    grown: bool = False


class Sheet(Stored):
    orders: tuple[Order, ...] = ()
    rd: dict[Order, int] = {}
    speed: int | None = None
    """None while it follows from the orders, and so is `unarmed`."""
    unarmed: int | None = None
    attack: int = 0
    defence: int = 0
    adapt: int = 0
    craft: int = 0
    romance: int = 0
    critical: int = 12
    release: int = 0
    exp: int = 0
    lost_limbs: tuple[Limb, ...] = ()
    hit: str | None = None
    evade: str | None = None
    initiative: str | None = None
    release_dice: str | None = None
    converges: bool = False
    true_evil: bool = False
    god: bool = False
    type: NpcType = "N"
    sex: str | None = None
    age: int | None = None
    human: bool = True
    humanoid: bool = True
    hair: str | None = None
    height: int | None = None
    title: str | None = None
    bonds: tuple[str, ...] = ()
    obeys: str | None = None
    gifts_due: tuple[str, ...] = ()
    """Partners for whom their first scene brings a personnel item."""
    sessions: int = 0
    release_after: dict[int, int] = {}
    """The release total at the end of each session that they played."""
    made_ex: bool = False
    limit_over: bool = False
    met_ending: bool = False
    departed: bool = False
    """Whether the session in which they were lost is over."""
    retired: bool = False
    heir: str | None = None
    forebear: str | None = None
    skills: list[Skill] = []
    items: list[Item] = []
    tonight: Tonight = field(default_factory=Tonight)

    def rd_on(self, orders: Iterable[Order]) -> int:
        return sum(
            max(0, self.rd.get(order, 0) + self.tonight.rd.get(order, 0)) for order in orders
        )

    @property
    def rd_now(self) -> dict[Order, int]:
        return {order: self.rd_on([order]) for order in self.orders}

    def gain_rd(self, order: Order, count: int) -> None:
        self.tonight.rd[order] = self.tonight.rd.get(order, 0) + count

    @property
    def tier(self) -> int:
        return min(9, self.release // 100)

    @property
    def worn(self) -> list[Item]:
        return [item for item in self.items if item.equipped]

    @property
    def weapon(self) -> Item | None:
        for item in self.items:
            if item.equipped and item.weapon:
                return item
        return None

    @property
    def passives(self) -> list[Skill]:
        return [skill for skill in self.skills if skill.passive]

    @property
    def constants(self) -> list[Ability]:
        """What is always on."""
        return [*self.passives, *(item for item in self.worn if item.awake)]

    @property
    def minor(self) -> bool:
        return self.age is not None and self.age < ADULT

    def base(self, stat: Stat) -> int:
        """A value as the sheet has it. `hit`, `evade` and `narrative` are only ever boosts."""
        if stat == "speed":
            return max(1, sum_of(self.orders) if self.speed is None else self.speed)
        if stat == "unarmed":
            return int(bool(self.orders)) if self.unarmed is None else self.unarmed
        return 0 if stat in ("hit", "evade", "narrative") else int(getattr(self, stat))


Actor: TypeAlias = Character[Sheet]


def stat(who: Actor, name: Stat) -> int:
    """A value as it stands now, with passive skills, equipment and this fight's boosts."""
    constant = sum(each.boost.get(name, 0) for each in who.sheet.constants)
    return who.sheet.base(name) + constant + who.boost(name)


def may_converge(who: Actor) -> bool:
    return who.side == "party" or who.sheet.converges


def converges_left(who: Actor) -> int:
    """One a session for each skill owned (3.14-2)."""
    return max(0, len(who.sheet.skills) - who.sheet.tonight.converged) if may_converge(who) else 0
