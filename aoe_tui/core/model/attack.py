"""An attack that has been rolled, and waits for its targets to answer."""

from typing import Literal, TypeAlias

from aoe_tui.core.model.character import Effects
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.stored import Stored

HitOutcome: TypeAlias = Literal["hit", "missed", "draw", "blocked"]
"""`blocked` is an attack that succeeded, and that its target then escaped whole."""


class Strike(Stored):
    """The attacker's half. `pierce` comes off the defender's protection."""

    by: int
    roll: Roll
    power: int
    pierce: int = 0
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
    may_earn: bool
    """False in a One More, which never earns another."""
    damage: int | None = None
    """The GM's final figure."""
    outcomes: list[HitOutcome] = []
    hurt_the_weak: bool = False
