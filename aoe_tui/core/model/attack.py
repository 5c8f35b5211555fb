"""An attack that has been rolled, and waits for its targets to answer."""

from typing import Literal, TypeAlias

from aoe_tui.core.model.character import Effects
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.stored import Stored

HitOutcome: TypeAlias = Literal["hit", "missed", "draw", "blocked"]
"""`blocked` is an attack that succeeded, and that its target then escaped whole."""


class Strike(Stored):
    """The attacker's half of an attack, which is rolled once for all its targets."""

    by: int
    """The attacker's id."""
    roll: Roll
    power: int
    pierce: int = 0
    """What comes off the defender's protection."""
    skills: list[str] = []
    weapon: str | None = None
    effects: list[Effects] = []
    """What a hit does besides damage."""
    element: str = ""
    failed: bool = False
    """Whether its own roll failed, so that there is nothing to answer."""


class Attack(Stored):
    """A strike that is rolled and saved, while its targets answer one by one."""

    strike: Strike
    waiting: list[int]
    """The ids of the targets who have yet to answer."""
    may_earn: bool
    """Whether it can earn a One More. An attack in a One More never earns another."""
    damage: int | None = None
    """The damage that the GM typed, which replaces the one that the rules give."""
    outcomes: list[HitOutcome] = []
    """How it fared against each target who has answered."""
    hurt_the_weak: bool = False
    """Whether it has damaged a target who is weak to it."""
