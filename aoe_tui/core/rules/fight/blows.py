"""What a game returns for each half of an attack: the attacker's strike, and each target's blow."""

from collections.abc import Mapping

from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.model.attack import HitOutcome, Strike
from aoe_tui.core.model.roll import Term


class RolledStrike(Struct, frozen=True):
    """The attacker's half of an attack, paid for and rolled."""

    strike: Strike
    verdict: Event | None = None
    """What the log says about the roll, after the attack itself."""


class Blow(Struct, frozen=True):
    """How a strike fared against one target."""

    outcome: HitOutcome
    answer: Event | None
    """What the defender did, for the log."""
    damage: tuple[Term, ...]
    """The terms of the damage that a hit deals. A sum below 0 counts as 0."""
    defence: int | None = None
    """The defender's total, if they have one."""
    weak: bool = False
    """Whether the strike met a weakness, which can earn a One More."""
    extra_result: Mapping[str, object] = {}
    """What the game adds to this target's result."""
