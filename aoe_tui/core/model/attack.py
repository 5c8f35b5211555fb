"""An attack that has been rolled, and waits for its targets to answer."""

from typing import Any, Literal, TypeAlias

from aoe_tui.core.model.abilities import Rider
from aoe_tui.core.model.roll import Roll, Term
from aoe_tui.core.stored import FrozenStored, Stored

HitOutcome: TypeAlias = Literal["hit", "missed", "draw", "blocked"]
"""`blocked` is an attack that succeeded, and that its target then escaped whole."""


class Strike(Stored):
    """The attacker's half of an attack, which is rolled once for all its targets."""

    by: int
    """The attacker's id."""
    roll: Roll
    power: int
    """Its power, without any that its `effects` work out on a hit."""
    pierce: int = 0
    """What comes off the defender's protection."""
    skills: list[str] = []
    weapon: str | None = None
    effects: list[Rider] = []
    element: str = ""
    failed: bool = False
    """Whether its own roll failed, so that there is nothing to answer."""


class Defence(Stored):
    """One target's half of an attack, as it is rolled."""

    who: int
    roll: Roll | None = None
    """None if they roll nothing."""
    terms: tuple[Term, ...] = ()
    """The sum that it was rolled against, in a game that rolls under."""
    effects: list[Rider] = []
    absorbs: bool = False
    """Whether they mean to give something up to lessen a hit."""


class Overrides(FrozenStored, frozen=True):
    """The GM's words on the sum of one attack."""

    power: int = 0
    protection: int = 0
    damage: int | None = None
    """What replaces the whole sum."""


class Attack(Stored):
    """One main action's attack. With `hits` it has several strikes, one after another."""

    strike: Strike
    """The strike that is being answered."""
    waiting: list[int]
    """The ids of the targets who have yet to answer it."""
    may_earn: bool
    """Whether it can earn a One More. An attack in a One More never earns another."""
    targets: list[int] = []
    words: dict[str, Any] = {}
    """The values of its command, from which it is rolled again."""
    overrides: Overrides = Overrides()
    hits_left: int = 0
    """How many strikes are to follow this one."""

    # Of this strike.
    outcomes: list[HitOutcome] = []
    """How it fared against each target who has answered."""
    evasions: list[Defence] = []
    """The defences that have beaten it, which a reroll has to meet."""
    struck: list[int] = []
    """The ids of those who have taken a hit from it."""
    dealt: int = 0

    # Of the whole attack, for the One More.
    earlier_outcomes: list[HitOutcome] = []
    earlier_critical: bool = False
    hurt_the_weak: bool = False
    """Whether it has damaged a target who is weak to it."""
