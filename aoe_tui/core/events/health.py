"""The events of HP, statuses and boosts."""

from aoe_tui.core.events.base import PARTY_ONLY, PUBLIC_OUTCOME, Event, Retelling, Visibility
from aoe_tui.core.events.parts import Part
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.character import Condition
from aoe_tui.core.model.who import Who


class HpChanged(Event, frozen=True, tag="hp.now"):
    """Someone's HP or maximum HP changed. `hp` and `most` are the new values."""

    who: Who
    hp: int
    most: int

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part("hp", self.who, message("log-row.hp", hp=self.hp, most=self.most))


class Healed(Event, frozen=True, tag="hp.healed"):
    """Someone got `amount` HP back, and has `hp` out of a maximum of `most`."""

    who: Who
    amount: int
    hp: int
    most: int

    players = PARTY_ONLY

    def part(self) -> Part:
        text = message("log-row.heals", amount=self.amount, hp=self.hp, most=self.most)
        return Part("amount", self.who, text)


class Damaged(Event, frozen=True, tag="hp.damaged"):
    """Someone took damage outside an attack."""

    who: Who
    amount: int

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("amount", self.who, message("log-row.damage", amount=self.amount))


class DamagedBy(Event, frozen=True, tag="hp.damaged-by"):
    """Someone took damage outside an attack, from someone else."""

    who: Who
    amount: int
    by: Who

    players = Visibility(party=Damaged, foe=Damaged, outcome=True)

    def part(self) -> Part:
        return Part("amount", self.who, message("log-row.damage", amount=self.amount), by=self.by)


class ConditionChanged(Event, frozen=True, tag="hp.becomes"):
    """Someone is now up, down, dead or lost."""

    who: Who
    state: Condition

    players = PUBLIC_OUTCOME
    emphasis = "milestone"

    def part(self) -> Part:
        if self.state == "up":
            return Part("rise", self.who, message("log-row.rises"))
        return Part("fall", self.who, label("state", self.state))


class StartingHp(Event, frozen=True, tag="hp.levels"):
    """The HP with which some characters enter a fight. It is for charts, and has no words."""

    who: list[Who]
    levels: list[HpChanged]

    players = PARTY_ONLY

    def message(self) -> Message:
        return message("hp.levels")

    def part(self) -> Part:
        return Part("silent")


class StatusGiven(Event, frozen=True, tag="condition.given"):
    """Someone was given a status, for `count` turns or until it is cured."""

    who: Who
    status: str
    count: int | None

    players = PARTY_ONLY
    emphasis = "alert"

    def message(self) -> Message:
        return message(self.tag(), who=self.who, status=self._counted_status())

    def _counted_status(self) -> Message:
        status = message("count.name", status=self.status)
        if self.count == 0:
            return message("count.last", status=status)
        if self.count is not None:
            return message("count.status", status=status, count=self.count)
        return status

    def part(self) -> Part:
        return Part("effect", self.who, self._counted_status())


class StatusSeen(Retelling, frozen=True, tag="told.status"):
    """A foe's new status as players see it, without its count."""

    who: Who
    status: str

    def message(self) -> Message:
        status = message("count.name", status=self.status)
        return message("condition.given", who=self.who, status=status)

    def part(self) -> Part:
        return Part("effect", self.who, message("count.name", status=self.status))


class StatusInflicted(StatusGiven, frozen=True, tag="condition.inflicted"):
    """One of the party gave a foe a status."""

    players = Visibility(party=True, foe=StatusSeen)


class StatusEnded(Event, frozen=True, tag="condition.ended"):
    """A status ended."""

    who: Who
    status: str

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part("effect", self.who, message("log-row.ends", status=self.status))


class StatusesCleared(Event, frozen=True, tag="condition.shed"):
    """Someone is rid of several statuses at once."""

    who: Who
    statuses: list[str]

    players = PARTY_ONLY

    def message(self) -> Message:
        names = [message("count.name", status=status) for status in self.statuses]
        return message(self.tag(), who=self.who, statuses=names)


class BoostGained(Event, frozen=True, tag="boost.gained"):
    """One of someone's values is changed until the fight ends."""

    who: Who
    stat: str
    amount: int

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part(
            "effect", self.who, message("log-row.boost", stat=self.stat, amount=self.amount)
        )


class TimedBoostGained(Event, frozen=True, tag="boost.gained-for"):
    """One of someone's values is changed for some of their turns."""

    who: Who
    stat: str
    amount: int
    turns: int

    players = PARTY_ONLY

    def part(self) -> Part:
        text = message("log-row.timed-boost", stat=self.stat, amount=self.amount, turns=self.turns)
        return Part("effect", self.who, text)


class BoostEnded(Event, frozen=True, tag="boost.ended"):
    """A boost ran out of turns."""

    who: Who
    stat: str
    amount: int

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part(stands_apart=True)


class HpLost(Event, frozen=True, tag="hp.lost"):
    """Someone lost HP at the GM's word, which is not damage."""

    who: Who
    amount: int

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("amount", self.who, message("log-row.loses", amount=self.amount))
