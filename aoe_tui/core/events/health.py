"""The events of HP, statuses and boosts."""

from aoe_tui.core.events.base import (
    PARTY_ONLY,
    PUBLIC_OUTCOME,
    Event,
    Retelling,
    Visibility,
)
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.character import Condition
from aoe_tui.core.model.who import Who


class HpChanged(Event, frozen=True, tag="hp.now"):
    """Someone's HP or maximum HP changed. `hp` and `most` are the new values."""

    who: Who
    hp: int
    most: int

    players = PARTY_ONLY


class Healed(Event, frozen=True, tag="hp.healed"):
    """Someone got `amount` HP back, and has `hp` out of a maximum of `most`."""

    who: Who
    amount: int
    hp: int
    most: int

    players = PARTY_ONLY


class Damaged(Event, frozen=True, tag="hp.damaged"):
    """Someone took damage outside an attack."""

    who: Who
    amount: int

    players = PUBLIC_OUTCOME


class DamagedBy(Event, frozen=True, tag="hp.damaged-by"):
    """Someone took damage outside an attack, from someone else."""

    who: Who
    amount: int
    by: Who

    players = Visibility(party=Damaged, foe=Damaged, outcome=True)


class ConditionChanged(Event, frozen=True, tag="hp.becomes"):
    """Someone is now up, down, dead or lost."""

    who: Who
    state: Condition

    players = PUBLIC_OUTCOME
    emphasis = "milestone"


class StartingHp(Event, frozen=True, tag="hp.levels"):
    """The HP with which some characters enter a fight. It is for charts, and has no words."""

    who: list[Who]
    levels: list[HpChanged]

    players = PARTY_ONLY

    def message(self) -> Message:
        return message("hp.levels")


class StatusGiven(Event, frozen=True, tag="condition.given"):
    """Someone was given a status, for `count` turns or until it is cured."""

    who: Who
    status: str
    count: int | None

    players = PARTY_ONLY
    emphasis = "alert"

    def message(self) -> Message:
        status = message("count.name", status=self.status)
        if self.count == 0:
            status = message("count.last", status=status)
        elif self.count is not None:
            status = message("count.some", status=status, count=self.count)
        return message(self.tag(), who=self.who, status=status)


class StatusSeen(Retelling, frozen=True, tag="told.status"):
    """A foe's new status as players see it, without its count."""

    who: Who
    status: str

    def message(self) -> Message:
        status = message("count.name", status=self.status)
        return message("condition.given", who=self.who, status=status)


class StatusInflicted(StatusGiven, frozen=True, tag="condition.inflicted"):
    """One of the party gave a foe a status."""

    players = Visibility(party=True, foe=StatusSeen)


class StatusEnded(Event, frozen=True, tag="condition.ended"):
    """A status ended."""

    who: Who
    status: str

    players = PARTY_ONLY


class StatusesCleared(Event, frozen=True, tag="condition.shed"):
    """Someone is rid of several statuses at once."""

    who: Who
    statuses: list[str]

    players = PARTY_ONLY


class BoostGained(Event, frozen=True, tag="boost.gained"):
    """One of someone's values is changed until the fight ends."""

    who: Who
    stat: str
    amount: int

    players = PARTY_ONLY


class TimedBoostGained(Event, frozen=True, tag="boost.gained-for"):
    """One of someone's values is changed for some of their turns."""

    who: Who
    stat: str
    amount: int
    turns: int

    players = PARTY_ONLY


class BoostEnded(Event, frozen=True, tag="boost.ended"):
    """A boost ran out of turns."""

    who: Who
    stat: str
    amount: int

    players = PARTY_ONLY


class HpLost(Event, frozen=True, tag="hp.lost"):
    """Someone lost HP at the GM's word, which is not damage."""

    who: Who
    amount: int

    players = PUBLIC_OUTCOME
