"""The events of costs, equipment and statuses."""

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    Displayable,
    Event,
    Message,
    Part,
    Roll,
    Side,
    Who,
    message,
    working_of,
)


class CostPaid(Event, frozen=True, tag="cost.paid"):
    """A skill or an item was paid for."""

    who: Who
    name: str
    costs: list[Displayable]

    players = PARTY_ONLY
    is_cost = True

    def prices(self) -> list[Message]:
        prices = []
        for cost in self.costs:
            match cost:
                case Message(key="trait.up" | "trait.hasted"):
                    prices.append(message("paid-in-brief.up", count=1))
                case Message(key="trait.cost", fields={"count": int(count)}):
                    prices.append(message("paid-in-brief.rd", count=count))
                case Message(key="trait.uses", fields={"left": int(left)}):
                    prices.append(
                        message("paid-in-brief.uses", count=1, had=left + 1, name=self.name)
                    )
        return prices

    def part(self) -> Part:
        return Part("cost", self.who, message("log-row.list", items=self.costs))


class WeaponPutAway(Event, frozen=True, tag="item.put-away"):
    """A weapon was put away, as another was equipped."""

    who: Who
    item: str

    players = HIDDEN
    is_bookkeeping = True


class AllotmentChanged(Event, frozen=True, tag="rd.total"):
    """The RD that someone's orders hold together, as a session starts, were changed (3.7)."""

    who: Who
    was: int
    now: int

    players = HIDDEN
    is_bookkeeping = True


class ParalysisHeldBack(Event, frozen=True, tag="paralysis.holds"):
    """Paralysis kept RD out of a check (3.10)."""

    who: Who
    count: int

    players = PARTY_ONLY


class PoisonBit(Event, frozen=True, tag="poison.bites"):
    """Poison took HP as an action started (3.10)."""

    who: Who
    amount: int

    players = PARTY_ONLY

    def part(self) -> Part:
        text = message("log-row.poison", amount=self.amount)
        return Part("amount", self.who, text, stands_apart=True)


class CollapseBit(Event, frozen=True, tag="collapse.bites"):
    """Collapse lowered maximum HP as an action ended (3.10)."""

    who: Who
    most: int
    """Their new maximum HP."""

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part(stands_apart=True)


class FellFromFlight(Event, frozen=True, tag="flight.falls"):
    """Flight ended, and the fall hurt (3.10)."""

    who: Who
    roll: Roll

    players = PARTY_ONLY

    def part(self) -> Part:
        text = message("log-row.fall", amount=self.roll.total)
        return Part("amount", self.who, text, sums=working_of(self.roll), stands_apart=True)


class SlowCheckCalled(Event, frozen=True, tag="slow.check"):
    """A side that is all slow has to win a speed check (3.10)."""

    side: Side

    players = HIDDEN

    def part(self) -> Part:
        return Part(stands_apart=True)


class SlowCheckLost(Event, frozen=True, tag="slow.lost"):
    """A slow side lost its speed check, so its opponents may cut in on this turn (3.10)."""

    side: Side

    players = HIDDEN


class ReleaseChanged(Event, frozen=True, tag="release.changed"):
    """A skill or an item changed someone's release total."""

    who: Who
    was: int
    release: int

    players = PARTY_ONLY
