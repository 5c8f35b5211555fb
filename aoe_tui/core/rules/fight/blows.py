"""What a game hands back for each half of an attack."""

from collections.abc import Mapping

from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.model.attack import HitOutcome, Strike
from aoe_tui.core.model.roll import Term


class RolledStrike(Struct, frozen=True):
    """The attacker's half, and anything that the log says of its roll."""

    strike: Strike
    verdict: Event | None = None


class Blow(Struct, frozen=True):
    """How a strike fared against one target. `damage` is the sum that a hit deals, at least 0."""

    outcome: HitOutcome
    answer: Event | None
    """What the defender did, for the log."""
    damage: tuple[Term, ...]
    defence: int | None = None
    weak: bool = False
    told: Mapping[str, object] = {}
    """What the game adds to the result."""
