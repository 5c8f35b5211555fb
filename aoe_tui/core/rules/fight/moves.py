"""The moves that someone may make in a fight, as a game lists them for a forecast's tactics.

A game says what is legal, and roughly what it would do. It never says what is wise.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from aoe_tui.core.context import View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.attack import Strike
from aoe_tui.core.model.character import Character


class Move(Struct, frozen=True, kw_only=True):
    """One way to attack or to defend. A game adds what it needs to judge it."""

    values: Mapping[str, Any] = {}
    """What it adds to the `attack` or the `defend`."""
    spent: int = 0
    """How many things it uses up, such as limited uses."""
    is_up: bool = False
    """Whether it adds to a PC's risk of being lost."""
    conditions: tuple[NamedEffects, ...] = ()
    """Its skills whose `if` is about the other, and so has to be asked for each."""


class AttackMove(Move, frozen=True, kw_only=True):
    """One way to attack."""

    area: bool = False
    hits: int = 1
    gives: tuple[str, ...] = ()
    """The statuses that it gives to someone whom it hits."""


class Prospect(NamedTuple):
    """Roughly what one strike comes to."""

    chance: float
    """The chance that it hits."""
    damage: float
    """The mean damage of a hit."""
    most: float
    """The damage of a hit that nothing lessens."""
    meets_weakness: bool = False


class Usable(NamedTuple):
    """A skill or an item that `use` would take."""

    ability: NamedEffects
    when: tuple[Literal["prep", "free", "action"], ...]
    """When it can be used: in preparation, beside a main action, or as one."""
    area: bool = False


class Toll(NamedTuple):
    """What a PC has to answer for at the end of the session."""

    ups: int
    last_check: Check
    lost_from: int
    """The total of that check at which they are lost."""


A = TypeVar("A", bound=AttackMove)
D = TypeVar("D", bound=Move)


class Moves(ABC, Generic[A, D]):
    """A game's lists of moves. They are kept for as long as a character stays as they are.

    So a list may depend only on the character and on `circumstances`.
    """

    scalable: Mapping[str, tuple[str, ...]] = {}
    """What `balance` can scale besides HP, each with the keys of the fields that it stands for."""

    def circumstances(self, view: View, who: Character) -> Any:
        """Return what else their moves depend on, as something that msgspec can encode."""
        return None

    @abstractmethod
    def attacks(
        self, view: View, who: Character, barred: Sequence[str], circumstances: Any
    ) -> Sequence[A]:
        """Return their ways to attack without the `barred` skills, the plainest first."""

    @abstractmethod
    def defences(self, view: View, who: Character, circumstances: Any) -> Sequence[D]:
        """Return their ways to defend. The first is what a bare `defend` does."""

    @abstractmethod
    def usable(self, view: View, who: Character, barred: Sequence[str]) -> Sequence[Usable]:
        """Return what they can pay to use, whether or not its condition holds."""

    @abstractmethod
    def prospect(self, attack: A, defence: D) -> Prospect:
        """Return roughly how an attack fares against a defence."""

    def as_rolled(self, view: View, strike: Strike) -> A:
        """Return a strike that waits for its answer. A game with a choice of defences has this."""
        raise NotImplementedError

    def is_up(self, ability: NamedEffects) -> bool:
        """Return whether using a skill or an item adds to a PC's risk of being lost."""
        return False

    def toll(self, who: Character) -> Toll | None:
        """Return what they have to answer for as things stand, if they have a last check ahead."""
        return None
