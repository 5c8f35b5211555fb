"""The two halves of an attack, as a game hands them to the core."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from aoe_tui.core.character import Effects
from aoe_tui.core.phrase import Phrase
from aoe_tui.core.roll import Roll, Term
from aoe_tui.core.stored import Stored

Outcome: TypeAlias = Literal["hit", "missed", "draw", "blocked"]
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
    verdict: Phrase | None = None


class Attack(Stored):
    """A strike that is rolled and saved, while its targets answer one by one."""

    strike: Strike
    waiting: list[int]
    may_earn: bool
    """False in a One More, which never earns another."""
    damage: int | None = None
    """The GM's final figure."""
    outcomes: list[Outcome] = []
    hurt_the_weak: bool = False


class Blow(Struct, frozen=True):
    """How a strike fared against one target. `damage` is the sum that a hit deals, at least 0."""

    outcome: Outcome
    answer: Phrase | None
    """What the defender did, for the log."""
    damage: tuple[Term, ...]
    defence: int | None = None
    weak: bool = False
    told: Mapping[str, object] = {}
    """What the game adds to the result."""
