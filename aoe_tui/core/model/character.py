"""What every game knows of a character. The rest is on the game's own sheet."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeAlias

from typing_extensions import TypeVar

from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import FrozenStored, Stored

S = TypeVar("S", default=Any)
"""A game's sheet."""

CharacterKind: TypeAlias = Literal["pc", "ally", "enemy", "npc", "boss"]
Side: TypeAlias = Literal["party", "foes"]
Condition: TypeAlias = Literal["up", "down", "dead", "lost"]

PARTY_KINDS = ("pc", "ally")


class Boost(FrozenStored, frozen=True):
    """A change to a stat that lasts until the holder's next turn starts, or the fight ends."""

    stat: str
    amount: int
    until: Literal["turn", "fight"] = "fight"
    turns: int | None = None
    """The turns that it has left, counted as for a status, if it ends before the fight."""
    source: str = ""
    """The skill or item that gave it `turns`. The same one again renews it."""


class Character(Stored, Generic[S]):
    """Someone on the roster, or an entry of the bestiary."""

    id: int
    name: str
    kind: CharacterKind
    sheet: S
    hp: int = 10
    max_hp: int = 10
    condition: Condition = "up"
    statuses: dict[str, int | None] = {}
    """Each status with the turns that it has left, or None if it lasts until it is cured."""
    status_uses: dict[str, int] = {}
    """How often each of the table's own statuses has fired on them, if its uses are limited."""
    boosts: list[Boost] = []
    mark: int | None = None
    """The id of the one whom this foe goes for under the counterattack rule."""
    last_target: int | None = None
    """The id of the first target of their last attack."""
    alias: str | None = None
    rolls: Literal["app", "table", "seat"] = "app"
    """Whether the app rolls for them, or their player rolls real dice at the table.

    With `seat` the app rolls, but an attack on them waits for their player's answer.
    """
    away: bool = False
    template: bool = False
    """Whether this is an entry of the bestiary, which is only ever copied."""
    hp_dice: str | None = None
    """What is rolled for the HP of each copy."""
    hidden: bool = False
    """Whether the GM keeps them from the players."""
    met: bool = False
    """Whether the players have come across them."""
    beaten: bool = False
    """Whether this foe lost their last fight, and so joins another only by name."""
    known_as: str | None = None
    """The name that the players see, if it is not their own."""
    about: str = ""
    """What the players know of them, once they have met."""
    gm_note: str = ""
    """What only the GM knows of them."""
    inflicted: tuple[str, ...] = ()
    """The statuses of a foe that the players know of, because the party gave them."""
    palette: list[str] = []
    """The lines of their chat palette."""
    extras: dict[str, str] = {}
    """Values that the game has no field for, which a palette can refer to."""

    @property
    def ref(self) -> Who:
        """This character as an event refers to them, with how the players know them just now."""
        if self.template or self.hidden:
            return Who(self.id, self.name, "unseen")
        if self.kind in PARTY_KINDS:
            return Who(self.id, self.name, "party")
        return Who(self.id, self.name, "foe" if self.met else "unseen")

    @property
    def names(self) -> list[str]:
        """Their name, and their alias if they have one."""
        return [self.name, self.alias] if self.alias else [self.name]

    @property
    def side(self) -> Side:
        """The side that they fight on. Everyone but PCs and allies is with the foes."""
        return "party" if self.kind in PARTY_KINDS else "foes"

    @property
    def up(self) -> bool:
        """Whether they are neither down, dead nor lost."""
        return self.condition == "up"

    @property
    def gone(self) -> bool:
        """Whether they are dead or lost."""
        return self.condition in ("dead", "lost")

    def has(self, status: str) -> bool:
        """Return whether they have this status."""
        return status in self.statuses

    def boost(self, stat: str) -> int:
        """Return the sum of their boosts to one stat."""
        return sum(boost.amount for boost in self.boosts if boost.stat == stat)


def other_side(side: Side) -> Side:
    """Return the side that opposes this one."""
    return "foes" if side == "party" else "party"


def refs(people: Iterable[Character]) -> list[Who]:
    """Return these characters as an event refers to them."""
    return [who.ref for who in people]
