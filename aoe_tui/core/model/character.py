"""What every game knows of a character. The rest is on the game's own sheet."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeAlias

from msgspec import UNSET, UnsetType
from typing_extensions import TypeVar

from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import FrozenStored, Stored

S = TypeVar("S", default=Any)
"""A game's sheet."""

CharacterKind: TypeAlias = Literal["pc", "ally", "enemy", "npc", "boss"]
Side: TypeAlias = Literal["party", "foes"]
Condition: TypeAlias = Literal["up", "down", "dead", "lost"]


class Boost(FrozenStored, frozen=True):
    """A passing change, until the holder's next turn starts or the fight ends."""

    stat: str
    amount: int
    until: Literal["turn", "fight"] = "fight"


class Mask(FrozenStored, frozen=True):
    """A field of a character as it was before a secret action. With no path, that action added them."""

    action: int
    path: list[str | int]
    before: Any | UnsetType = UNSET
    gift: str = ""
    """The name of the status, skill, item or extra value, if the action gave it."""
    place: int | None = None
    """Where it stood among the others, if the action took it away."""


class Effects(Stored, kw_only=True):
    """What a skill or an item can do. `core/effects.py` applies it."""

    heal: int = 0
    gives: dict[str, int | None] = {}
    cures: tuple[str, ...] = ()
    boost: dict[str, int] = {}
    text: str = ""


class NamedEffects(Effects, kw_only=True):
    """A skill or an item."""

    name: str


class Character(Stored, Generic[S]):
    id: int
    name: str
    kind: CharacterKind
    sheet: S
    hp: int = 10
    max_hp: int = 10
    condition: Condition = "up"
    statuses: dict[str, int | None] = {}
    """Each with the turns that it has yet to cover, or None if it lasts until cured."""
    boosts: list[Boost] = []
    mark: int | None = None
    """Whom a foe goes for under the counterattack rule."""
    last_target: int | None = None
    alias: str | None = None
    rolls: Literal["app", "table"] = "app"
    away: bool = False
    template: bool = False
    """An entry of the bestiary, which is only ever copied."""
    hidden: bool = False
    met: bool = False
    masks: list[Mask] = []
    palette: list[str] = []
    extras: dict[str, str] = {}
    """Values that the game has no field for, which a palette can refer to."""

    @property
    def ref(self) -> Who:
        if self.template or self.hidden or not (self.met or self.side == "party"):
            return Who(self.id, self.name)
        return Who(self.id, self.name, "party" if self.side == "party" else "foe")

    @property
    def names(self) -> list[str]:
        return [self.name, self.alias] if self.alias else [self.name]

    @property
    def side(self) -> Side:
        return "party" if self.kind in ("pc", "ally") else "foes"

    @property
    def up(self) -> bool:
        return self.condition == "up"

    @property
    def gone(self) -> bool:
        return self.condition in ("dead", "lost")

    def has(self, status: str) -> bool:
        return status in self.statuses

    @property
    def gifts(self) -> list[str]:
        """What they were given in secret."""
        return [mask.gift for mask in self.masks if mask.gift]

    def boost(self, stat: str) -> int:
        return sum(boost.amount for boost in self.boosts if boost.stat == stat)


def other_side(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def refs(people: Iterable[Character]) -> list[Who]:
    """Return these characters as an event refers to them."""
    return [who.ref for who in people]
