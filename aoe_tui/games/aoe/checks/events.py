"""The events of checks, and of what is spent on them."""

from typing import Literal, TypeAlias

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PUBLIC_OUTCOME,
    Event,
    Message,
    Retelling,
    Roll,
    Visibility,
    Who,
)

Verdict: TypeAlias = Literal["success", "failure"]


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone made a check."""

    who: Who
    purpose: Message
    roll: Roll

    players = PUBLIC_OUTCOME


class OutcomeSeen(Retelling, frozen=True, tag="told.outcome"):
    """How a check went, as players see it: without the number that it needed."""

    outcome: Verdict


class CheckJudged(Event, frozen=True, tag="check.against"):
    """A check was held against the GM's number."""

    who: Who
    target: int
    outcome: Verdict

    players = Visibility(party=OutcomeSeen, foe=OutcomeSeen, outcome=True)
    emphasis = "result"


class TieWon(Event, frozen=True, tag="check.tie"):
    """Two values were level, and the rule for ties decided it for this character (3.2)."""

    who: Who

    players = HIDDEN


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made from loose numbers, with no sheet."""

    roll: Roll

    players = PARTY_ONLY


class LooseCheckJudged(Event, frozen=True, tag="check.loose-against"):
    """A check with no sheet was held against the GM's number."""

    target: int
    outcome: Verdict

    players = Visibility(party=OutcomeSeen)


class Converged(Event, frozen=True, tag="converge.spent"):
    """Someone spent convergences (3.14-2)."""

    who: Who
    count: int
    left: int

    players = PARTY_ONLY
    is_cost = True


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
