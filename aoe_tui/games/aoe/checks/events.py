"""The events of checks, and of what is spent on them."""

from typing import Literal, TypeAlias

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PUBLIC_OUTCOME,
    Event,
    Message,
    Part,
    Retelling,
    Roll,
    Visibility,
    Who,
    check_part,
    judged_part,
    message,
    total_of,
    working_of,
)

Verdict: TypeAlias = Literal["success", "failure"]


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone made a check."""

    who: Who
    purpose: Message
    roll: Roll

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        text = message("log-row.check", purpose=self.purpose, roll=total_of(self.roll))
        return Part("roll", self.who, text, sums=working_of(self.roll))


class OutcomeSeen(Retelling, frozen=True, tag="told.outcome"):
    """How a check went, as players see it: without the number that it needed."""

    outcome: Verdict

    def part(self) -> Part:
        return judged_part(None, self.outcome)


class CheckJudged(Event, frozen=True, tag="check.against"):
    """A check was held against the GM's number."""

    who: Who
    target: int
    outcome: Verdict

    players = Visibility(party=OutcomeSeen, foe=OutcomeSeen, outcome=True)
    emphasis = "result"

    def part(self) -> Part:
        return judged_part(self.who, self.outcome, self.target)


class TieWon(Event, frozen=True, tag="check.tie"):
    """Two values were level, and the rule for ties decided it for this character (3.2)."""

    who: Who

    players = HIDDEN


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made from loose numbers, with no sheet."""

    roll: Roll

    players = PARTY_ONLY

    def part(self) -> Part:
        return check_part(None, self.roll)


class LooseCheckJudged(Event, frozen=True, tag="check.loose-against"):
    """A check with no sheet was held against the GM's number."""

    target: int
    outcome: Verdict

    players = Visibility(party=OutcomeSeen)

    def part(self) -> Part:
        return judged_part(None, self.outcome, self.target)


class Converged(Event, frozen=True, tag="converge.spent"):
    """Someone spent convergences (3.14-2)."""

    who: Who
    count: int
    left: int

    players = PARTY_ONLY
    is_cost = True

    def part(self) -> Part:
        return Part(
            "cost", self.who, message("log-row.converged", count=self.count, left=self.left)
        )


class GrandConverged(Event, frozen=True, tag="converge.grand"):
    """Someone made their grand convergence (3.14-2)."""

    who: Who

    players = HIDDEN
    is_cost = True


class LooseConverged(Event, frozen=True, tag="converge.loose"):
    """A check with no sheet converged."""

    count: int
    """Its D100s and its D1000 together."""

    players = HIDDEN
    is_cost = True


class NarrativePointSpent(Event, frozen=True, tag="narrative.spent"):
    """Someone paid a narrative point (3.14-11)."""

    who: Who
    left: int

    players = PARTY_ONLY
