"""The events of timed skills, their offers, and the effects that only skills have."""

from collections.abc import Iterable, Iterator

from aoe_tui.core.events.base import (
    HIDDEN,
    PARTY_ONLY,
    PUBLIC_OUTCOME,
    Event,
    Retelling,
    Visibility,
)
from aoe_tui.core.events.parts import Part, Verdict
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.abilities import Moment
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who

_CLOCK_MOMENTS = ("fight-start", "fight-end", "round-start", "turn-start", "foe-turn-start")
"""The moments that come with time, and answer nothing that anyone did."""


class SkillFired(Event, frozen=True, tag="timed.fired"):
    """A timed skill, item or status came into play. Its effects follow, up to a `SkillSettled`."""

    who: Who
    name: str
    moment: Moment

    players = PARTY_ONLY
    emphasis = "alert"

    def part(self) -> Part:
        if self.moment in _CLOCK_MOMENTS:
            text = message("log-row.skill-at", who=self.who, name=self.name, moment=self.moment)
            return Part("skill", self.who, text, stands_apart=True)
        return Part("skill", self.who, message("log-row.skill", who=self.who, name=self.name))


class SkillSettled(Event, frozen=True, tag="timed.settled"):
    """All that a `SkillFired` set off is over. It is for the layout of a log, and has no words."""

    who: Who

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part("settled", self.who)


class OfferMade(Event, frozen=True, tag="offer.made"):
    """An action stopped, for someone to use a skill or an item if they will."""

    who: Who
    name: str
    moment: Moment

    players = PARTY_ONLY
    emphasis = "alert"

    def part(self) -> Part:
        return Part("offer", self.who, stands_apart=self.moment in _CLOCK_MOMENTS)


class OfferDeclined(Event, frozen=True, tag="offer.declined"):
    """Someone did not use a skill or an item that was offered."""

    who: Who
    name: str
    moment: Moment

    players = PARTY_ONLY

    def part(self) -> Part:
        return Part("offer", self.who, stands_apart=self.moment in _CLOCK_MOMENTS)


class UseCounted(Event, frozen=True, tag="timed.counted"):
    """One of the limited uses of a skill or an item was spent."""

    who: Who
    name: str
    left: int
    uses: int

    players = PARTY_ONLY
    is_cost = True

    def prices(self) -> list[Message]:
        return [message("paid-in-brief.uses", count=1, had=self.left + 1, name=self.name)]

    def part(self) -> Part:
        return Part("cost", self.who, message("log-row.uses", left=self.left, uses=self.uses))


class AmountRolled(Event, frozen=True, tag="expression.rolled"):
    """The dice of an amount were rolled. `name` is its skill or item, if it has one."""

    who: Who
    name: str
    roll: Roll

    players = PARTY_ONLY

    def message(self) -> Message:
        if self.name:
            return message("expression.rolled", name=self.name, roll=self.roll)
        return message("expression.rolled-alone", roll=self.roll)

    def part(self) -> Part:
        if self.name:
            return Part(
                "working", sums=[message("log-row.named-roll", name=self.name, roll=self.roll)]
            )
        return Part("working", sums=[self.roll])


class AmountRolledUnseen(AmountRolled, frozen=True, tag="expression.rolled-unseen"):
    """The dice were rolled for an amount that has someone else's value in it."""

    players = HIDDEN


class SkillMisfired(Event, frozen=True, tag="timed.misfired"):
    """A part of a skill could not be carried out. The action went on without it."""

    who: Who
    name: str
    reason: Message

    players = HIDDEN
    emphasis = "alert"


class HitCovered(Event, frozen=True, tag="timed.covered"):
    """Someone takes a hit in the place of its target."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME
    emphasis = "alert"

    def part(self) -> Part:
        text = message("log-row.covered-by", who=self.who)
        return Part("cover", self.target, text, Verdict("log-row.covered", "good"))


class Rerolled(Event, frozen=True, tag="timed.rerolled"):
    """Someone rolls a failed check again."""

    who: Who

    players = PUBLIC_OUTCOME


class TransformationSeen(Retelling, frozen=True, tag="told.transformed"):
    """A change of form as players see it, without the bestiary's name for it."""

    who: Who

    emphasis = "milestone"

    def part(self) -> Part:
        return Part("amount", self.who, message("log-row.changes-form"))


class Transformed(Event, frozen=True, tag="timed.transformed"):
    """Someone took the sheet of a bestiary entry."""

    who: Who
    entry: str

    players = Visibility(
        party=TransformationSeen, foe=TransformationSeen, outcome=TransformationSeen
    )
    emphasis = "milestone"

    def part(self) -> Part:
        return Part("amount", self.who, message("log-row.becomes", entry=self.entry))


class DismissalSeen(Retelling, frozen=True, tag="told.summon-left"):
    """A summon's leaving as players see it."""

    who: Who

    def message(self) -> Message:
        return message("timed.summon-left", who=self.who)


class SummonLeft(Event, frozen=True, tag="timed.summon-left"):
    """Someone who was summoned left the roster as the fight ended."""

    who: Who
    known_as: str | None = None
    """The players' name for them. No state has it, if this same action summoned them."""

    players = Visibility(party=DismissalSeen, foe=DismissalSeen, outcome=DismissalSeen)


class WaveArrived(Event, frozen=True, tag="timed.wave"):
    """An encounter joins the fight, as the foes before it are out."""

    name: str

    players = HIDDEN
    emphasis = "milestone"

    def part(self) -> Part:
        return Part(stands_apart=True)


class WaveSet(Event, frozen=True, tag="timed.wave-set"):
    """An encounter was given another to follow it."""

    name: str
    then: str

    players = HIDDEN
    is_bookkeeping = True


class StatusDefined(Event, frozen=True, tag="define.saved"):
    """A status of the table's own was made or changed."""

    name: str

    players = HIDDEN
    is_bookkeeping = True


class DefinitionDropped(Event, frozen=True, tag="define.dropped"):
    """A status of the table's own was dropped."""

    name: str

    players = HIDDEN
    is_bookkeeping = True


def without_repeated_names(told: Iterable[Message | Event]) -> Iterator[Message | Event]:
    """Yield events for one paragraph, in which a skill's costs and dice do not name it again."""
    just_named = None
    for event in told:
        if isinstance(event, Event) and just_named and getattr(event, "name", "") == just_named:
            if isinstance(event, AmountRolled):
                yield message("expression.rolled-alone", roll=event.roll)
                continue
            if event.is_cost and event.part().text:
                yield message("timed.cost", cost=event.part().text)
                continue
        just_named = event.name if isinstance(event, SkillFired) else None
        yield event
