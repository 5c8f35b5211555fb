"""A character sheet with its skills and items, and the values that follow from it (3.6, 3.7)."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from msgspec import field

from aoe_tui.api import Character, Roll, Stored, Who
from aoe_tui.games.aoe.character.kit import Ability, Item, Skill
from aoe_tui.games.aoe.character.orders import Order, sum_of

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
Limb: TypeAlias = Literal["left-arm", "right-arm", "left-leg", "right-leg"]
NpcType: TypeAlias = Literal["N", "R", "D", "U", "E", "M", "S", "G", "C"]
"""How hard someone is to court, from the easiest up (3.14-5)."""

BOOSTS = (*get_args(Stat), "rd", "converge", "critical")
"""What a boost can change."""

NPC_TYPES: tuple[NpcType, ...] = get_args(NpcType)

ADULT_AGE = 18
MIN_CRITICAL = 3
MAX_CRITICAL = 12
RELEASE_PER_TIER = 100
MAX_TIER = 9
RELEASE_LIMIT = 1000
"""The release total at which a PC is lost."""


class Tonight(Stored):
    """What a character has spent and rolled in this session. The next one starts it afresh."""

    rd: dict[Order, int] = {}
    """Gains and costs, on top of the allotment."""
    ups: int = 0
    converged: int = 0
    grand: bool = False
    """Whether they have made their one grand convergence."""
    narrative: int = 0
    """The narrative points that they have left."""
    courted: int = 0
    """How many romance tries they have used."""
    bonded: tuple[Who, ...] = ()
    """New partners, each of whom brings a personnel item in the next session."""
    last_check: Roll | None = None
    choosing: bool = False
    """Whether they have to make the final choice before their last check's table is rolled."""
    rampage: str | None = None
    """The result of the table that the last check called for."""
    growth: Roll | None = None
    grown: bool = False
    """Whether the points of the growth roll are spent."""
    sits_out: bool = False
    """Whether they are a new heir who has taken no part in this session (3.14-9-3)."""
    on_offer: list[str] = []
    """The support skills that other players may add to their checks."""
    closing: bool = False
    """Whether the GM has opened the end of the session to their seat."""


class Sheet(Stored):
    """What this game keeps of a character, beyond their name, HP and statuses."""

    orders: tuple[Order, ...] = ()
    rd: dict[Order, int] = {}
    """The allotment: the resource dice that each order starts a session with."""
    speed: int | None = None
    """None while it follows from the orders. The same goes for `unarmed`."""
    unarmed: int | None = None
    attack: int = 0
    defence: int = 0
    adapt: int = 0
    craft: int = 0
    romance: int = 0
    critical: int = MAX_CRITICAL
    """The lowest sum of the two base dice that is a critical."""
    release: int = 0
    exp: int = 0
    lost_limbs: tuple[Limb, ...] = ()

    # A stat block may give a number or a sum of dice in place of each of these three checks.
    hit: str | None = None
    evade: str | None = None
    initiative: str | None = None

    # What sets a foe apart (3.13, 3.14-7, 3.14-12).
    release_dice: str | None = None
    converges: bool | None = None
    """None while it follows from their kind. The same goes for `type`."""
    true_evil: bool = False
    god: bool = False

    # Who they are, and their romances (3.14-5).
    type: NpcType | None = None
    sex: str | None = None
    age: int | None = None
    human: bool = True
    humanoid: bool = True
    hair: str | None = None
    height: int | None = None
    title: str | None = None
    bonds: tuple[Who, ...] = ()
    obeys: Who | None = None
    gifts_due: tuple[Who, ...] = ()
    """Partners whose personnel item arrives in this character's next scene."""

    # Their career, which decides what an heir inherits (3.14-9-3).
    sessions: int = 0
    release_after: dict[int, int] = {}
    """The release total at the end of each session that they played."""
    made_ex: bool = False
    limit_over: bool = False
    met_ending: bool = False
    departed: bool = False
    """Whether the session in which they were lost is over."""
    retired: bool = False
    heir: Who | None = None
    forebear: Who | None = None

    skills: list[Skill] = []
    items: list[Item] = []
    tonight: Tonight = field(default_factory=Tonight)

    def rd_on(self, orders: Iterable[Order]) -> int:
        """Return the RD that these orders hold together, after this session's gains and costs."""
        total = 0
        for order in orders:
            total += max(0, self.rd.get(order, 0) + self.tonight.rd.get(order, 0))
        return total

    @property
    def rd_now(self) -> dict[Order, int]:
        """The RD that each of their orders holds."""
        return {order: self.rd_on([order]) for order in self.orders}

    def gain_rd(self, order: Order, count: int) -> None:
        """Add RD to an order for the rest of the session. A negative count is a cost."""
        self.tonight.rd[order] = self.tonight.rd.get(order, 0) + count

    @property
    def tier(self) -> int:
        """The tier that their release total has reached (3.14-9-1)."""
        return min(MAX_TIER, self.release // RELEASE_PER_TIER)

    @property
    def equipped_items(self) -> list[Item]:
        """The equipped items, weapon included."""
        return [item for item in self.items if item.equipped]

    @property
    def weapon(self) -> Item | None:
        """The equipped weapon, if there is one."""
        for item in self.items:
            if item.equipped and item.weapon:
                return item
        return None

    @property
    def always_on(self) -> list[Ability]:
        """Its passive skills and its equipment, as far as they are neither timed nor dormant."""
        return [ability for ability in (*self.skills, *self.items) if ability.always_on]

    @property
    def minor(self) -> bool:
        """Whether the sheet gives an age, and it is not an adult's."""
        return self.age is not None and self.age < ADULT_AGE

    def base(self, stat: Stat) -> int:
        """Return a stat as the sheet has it, before any skill, item or boost."""
        if stat == "speed":
            speed = sum_of(self.orders) if self.speed is None else self.speed
            return max(1, speed)
        if stat == "unarmed":
            if self.unarmed is not None:
                return self.unarmed
            return 1 if self.orders else 0
        if stat in ("hit", "evade", "narrative"):
            return 0  # These exist only as boosts.
        return int(getattr(self, stat))


Actor: TypeAlias = Character[Sheet]


def stat(who: Actor, name: Stat) -> int:
    """Return a stat with their boosts. Pass them `boosted`, for passives and equipment to count."""
    return who.sheet.base(name) + who.boost(name)


def critical_from(who: Actor) -> int:
    """Return the lowest sum of the base dice that is a critical, for someone who is `boosted`."""
    return max(MIN_CRITICAL, who.sheet.critical - who.boost("critical"))


def type_of(who: Actor) -> NpcType:
    """Return their type. Unless given, it is E (enemy), D (gifted) or N (ordinary) (3.14-5)."""
    if who.sheet.type:
        return who.sheet.type
    if who.kind in ("boss", "enemy"):
        return "E"
    return "D" if who.sheet.orders else "N"


def converges_as_foe(who: Actor) -> bool:
    """Return their `converges`. Unless it is given, only a boss has it (3.14-2)."""
    if who.sheet.converges is None:
        return who.kind == "boss"
    return who.sheet.converges


def may_converge(who: Actor) -> bool:
    """Return whether they can converge at all."""
    return who.side == "party" or converges_as_foe(who)


def has_grand_left(who: Actor) -> bool:
    """Return whether they can still make this session's one grand convergence (3.14-2)."""
    return may_converge(who) and not who.sheet.tonight.grand


def converges_left(who: Actor) -> int:
    """Return someone `boosted`'s unspent convergences: one a session for each skill (3.14-2)."""
    if not may_converge(who):
        return 0
    return max(0, len(who.sheet.skills) + who.boost("converge") - who.sheet.tonight.converged)
