"""What passes between the core and a game in an attack: a strike, each blow, and each hit."""

from collections.abc import Mapping

from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.attack import Defence, HitOutcome, Strike
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Term


class CannotRepeat(Refusal):
    """A check cannot be rolled anew, as its roller has since lost a skill or been stopped."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__("list.plain", items=[reason.message])


class RolledStrike(Struct, frozen=True):
    """The attacker's half of an attack, paid for and rolled."""

    strike: Strike
    verdict: Event | None = None
    """What the log says about the roll, after the attack itself."""
    hits: int = 1
    """How many strikes the attack has in all."""


class Blow(Struct, frozen=True):
    """How a strike fared against one target's defence."""

    outcome: HitOutcome
    answer: Event | None
    """What the defender did, for the log."""
    evaded: bool = False
    """Whether their own roll kept them from being hit."""
    failed: bool = False
    """Whether they rolled, and the roll failed."""
    reductions: tuple[Term, ...] = ()
    """What their roll takes off the damage of a hit."""
    extra_result: Mapping[str, object] = {}
    """What the game adds to this target's result."""


class Hit(Struct):
    """A hit that is about to land. Skills add to its sum, and may change whom it lands on."""

    by: Character
    target: Character
    strike: Strike
    defence: Defence
    power: int
    """The strike's power, with what the GM adds."""
    reductions: tuple[Term, ...] = ()
    """What the target's roll takes off."""
    added_power: tuple[Term, ...] = ()
    added_protection: tuple[Term, ...] = ()
    """What skills and the GM add to the target's protection. `pierce` does not reach it."""
    armour: tuple[Term, ...] = ()
    """The parts of the target's own protection that had to be worked out."""
    bore: int = 0
    """What the weapon takes off that protection, beyond the strike's `pierce`."""
    pierces: bool = False
    covered: Character | None = None
    """Whom it was aimed at, if someone else has covered them."""
    is_void: bool = False
    """Whether the one who covered is immune to it, so that it comes to nothing."""
