"""The events of a fight's course: its opening, its order, its turns and its end."""

from aoe_tui.core.events.base import PARTY_ONLY, PARTY_OUTCOME, PUBLIC, PUBLIC_OUTCOME, Event
from aoe_tui.core.events.parts import Part, total_of, working_of
from aoe_tui.core.messages import message
from aoe_tui.core.model.character import Side
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who


class FightOpened(Event, frozen=True, tag="fight.opens"):
    """A fight opened between two sides."""

    party: list[Who]
    foes: list[Who]

    players = PARTY_ONLY


class FightOpenedWithoutFoes(Event, frozen=True, tag="fight.awaits"):
    """A fight opened that waits for its foes."""

    party: list[Who]

    players = PARTY_ONLY


class FighterJoined(Event, frozen=True, tag="fight.joins"):
    """Someone joined a fight that was already on."""

    who: Who

    players = PUBLIC_OUTCOME


class FightWon(Event, frozen=True, tag="fight.won"):
    """A fight ended with a winner."""

    side: Side

    players = PARTY_OUTCOME
    emphasis = "milestone"

    def part(self) -> Part:
        return Part(stands_apart=True)


class FightEnded(Event, frozen=True, tag="fight.over"):
    """A fight ended with no winner."""

    players = PARTY_OUTCOME

    def part(self) -> Part:
        return Part(stands_apart=True)


class FightResumed(Event, frozen=True, tag="fight.resumes"):
    """A fight is on again, because the fall that ended it was taken back."""

    players = PARTY_OUTCOME


class InitiativeRolled(Event, frozen=True, tag="initiative.rolled"):
    """Someone rolled for their place in the order."""

    who: Who
    roll: Roll

    players = PARTY_OUTCOME

    def part(self) -> Part:
        text = message("initiative.rolled", who=self.who, roll=total_of(self.roll))
        sums = [message("log-row.named-roll", name=self.who, roll=self.roll)]
        return Part("listed", self.who, text, sums=sums if working_of(self.roll) else [])


class InitiativeDeclared(Event, frozen=True, tag="initiative.declared"):
    """The foes' best initiative total was announced, before the party rolls."""

    total: int

    players = PARTY_OUTCOME


class OrderSet(Event, frozen=True, tag="initiative.order"):
    """The order of turns was set or changed."""

    order: list[Who | Side]

    players = PARTY_OUTCOME

    def part(self) -> Part:
        return Part(stands_apart=True)


class RoundStarted(Event, frozen=True, tag="turn.round"):
    """A round started."""

    round: int

    players = PARTY_OUTCOME
    emphasis = "result"

    def part(self) -> Part:
        return Part("rule", text=message("log-row.round", round=self.round))


class ActionLost(Event, frozen=True, tag="turn.lost"):
    """Someone fell just as their action started, and so lost it."""

    who: Who

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part(stands_apart=True)


class CutIn(Event, frozen=True, tag="turn.cuts-in"):
    """Someone acted in an opposing turn."""

    who: Who

    players = PUBLIC_OUTCOME


class OneMoreEarned(Event, frozen=True, tag="one-more.earned"):
    """An attack earned an extra action."""

    who: Who

    players = PUBLIC_OUTCOME
    emphasis = "alert"


class MarkLeft(Event, frozen=True, tag="mark.left"):
    """A foe now goes for whoever just hurt it."""

    who: Who
    by: Who

    players = PUBLIC_OUTCOME
    emphasis = "alert"

    def part(self) -> Part:
        return Part("effect", self.who, message("log-row.mark", by=self.by))


class Passed(Event, frozen=True, tag="move.passes"):
    """Someone gave up their action."""

    who: Who

    players = PUBLIC_OUTCOME


class Guarded(Event, frozen=True, tag="move.guards"):
    """Someone guards until their next turn."""

    who: Who
    amount: int

    players = PUBLIC


class Fled(Event, frozen=True, tag="move.flees"):
    """Someone got away, with anyone whom they carried."""

    who: list[Who]

    players = PUBLIC_OUTCOME


class FailedToFlee(Event, frozen=True, tag="move.stays"):
    """Someone tried to get away, and did not."""

    who: Who

    players = PUBLIC_OUTCOME


class FinishingBlowDealt(Event, frozen=True, tag="finish.dealt"):
    """Someone killed a downed character."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME
