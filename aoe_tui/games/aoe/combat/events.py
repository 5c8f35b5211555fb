"""The events that this game adds to a fight."""

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    Event,
    Part,
    Retelling,
    Roll,
    Visibility,
    Who,
    message,
    total_of,
    working_of,
)
from aoe_tui.games.aoe.character.orders import Order


class EvasionRolled(Event, frozen=True, tag="evade.rolled"):
    """A target rolled to evade."""

    who: Who
    roll: Roll

    players = PARTY_OUTCOME

    def part(self) -> Part:
        text = message("log-row.evasion", roll=total_of(self.roll))
        return Part("defence", self.who, text, sums=working_of(self.roll))


class FocusedEvasionRolled(Event, frozen=True, tag="evade.focused"):
    """A focused target rolled to evade, against half the attack (3.10)."""

    who: Who
    roll: Roll
    against: int
    """The attack's total, once it is halved."""

    players = Visibility(party=True, outcome=EvasionRolled)

    def part(self) -> Part:
        total = total_of(self.roll)
        text = message("log-row.focused-evasion", roll=total, against=self.against, status="focus")
        return Part("defence", self.who, text, sums=working_of(self.roll))


class EvasionBarred(Event, frozen=True, tag="evade.cannot"):
    """A status kept a target from evading."""

    who: Who
    status: str

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part("defence", self.who, message("log-row.no-evasion", status=self.status))


class RdSpent(Event, frozen=True, tag="rd.spent"):
    """Someone spent RD to end fear or being bound (3.10)."""

    who: Who
    count: int
    orders: list[Order]

    players = PARTY_ONLY


class ForcedReleaseSeen(Retelling, frozen=True, tag="told.release"):
    """What players see of `ReleaseForced`: the new total, without the boss's dice."""

    who: Who
    release: int


class ReleaseForced(Event, frozen=True, tag="release.forced"):
    """A boss's release dice were added to a PC's release total (3.14-7)."""

    who: Who
    roll: Roll
    release: int

    players = Visibility(party=ForcedReleaseSeen)


class GodFell(Event, frozen=True, tag="world.god-fell"):
    """A god was beaten, so each PC has the final choice ahead (3.14-12)."""

    players = HIDDEN
