"""The two halves of an attack, as a game hands them to the core."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from aoe_tui.core.effects import Effects
from aoe_tui.core.phrase import Phrase
from aoe_tui.core.roll import Roll, Term


class Strike(Struct):
    """The attacker's half. `pierce` comes off the defender's protection."""

    by: int
    roll: Roll
    power: int
    pierce: int = 0
    skills: list[str] = []
    weapon: str | None = None
    effects: list[Effects] = []
    """What a hit does besides damage."""


@dataclass(frozen=True)
class Blow:
    """How a strike fared against one target. `damage` is the sum that a hit deals, at least 0."""

    outcome: Literal["hit", "missed", "draw"]
    answer: Phrase
    """What the defender did, for the log."""
    damage: tuple[Term, ...]
    defence: int | None = None
    weak: bool = False
