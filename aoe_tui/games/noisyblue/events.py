"""NoisyBlue's events, and what the players see of each."""

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    Degree,
    Event,
    GradedRollSeen,
    Retelling,
    Roll,
    Term,
    Visibility,
    Who,
)


class CheckKindNamed(Event, frozen=True, tag="check.kind"):
    """The Keeper said what kind of check follows."""

    kind: str

    players = HIDDEN


class DegreeSeen(Retelling, frozen=True, tag="told.degree"):
    """How a foe's check went, without its roll or its value."""

    who: Who
    degree: Degree


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone rolled 1D20 against the sum of `terms`."""

    who: Who
    roll: Roll
    terms: list[Term]
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made with no sheet."""

    roll: Roll
    terms: list[Term]
    degree: Degree

    players = PARTY_ONLY


class PartialSuccess(Event, frozen=True, tag="check.partial"):
    """The active side won an opposed check that the passive side also passed."""

    players = PARTY_OUTCOME
