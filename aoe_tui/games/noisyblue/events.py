"""NoisyBlue's events, and what the players see of each."""

from msgspec.structs import replace

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Degree,
    DegreeSeen,
    Event,
    GradedRollSeen,
    Message,
    Part,
    Roll,
    Term,
    Visibility,
    Who,
    check_part,
    message,
    sum_terms,
    total_of,
)
from aoe_tui.games.noisyblue.sheet import DIE_SIDES


def _check_part(who: Who | None, roll: Roll, terms: list[Term], degree: Degree) -> Part:
    """Return the part of a check. A value above 20 is written as the book does, as in `20+5`."""
    part = check_part(who, roll, terms, degree)
    excess = sum_terms(terms) - DIE_SIDES
    if excess <= 0:
        return part
    text = message(
        "log-row.over-twenty", roll=total_of(roll), rolled_as=DIE_SIDES - 1, excess=excess
    )
    return replace(part, text=text)


class CheckKindNamed(Event, frozen=True, tag="check.kind"):
    """The Keeper said what kind of check follows."""

    kind: str

    players = HIDDEN


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone rolled 1D20 against the sum of `terms`."""

    who: Who
    roll: Roll
    terms: list[Term]
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)

    def part(self) -> Part:
        return _check_part(self.who, self.roll, self.terms, self.degree)


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made with no sheet."""

    roll: Roll
    terms: list[Term]
    degree: Degree

    players = PARTY_ONLY

    def part(self) -> Part:
        return _check_part(None, self.roll, self.terms, self.degree)


class CheckExplained(CheckMade, frozen=True, tag="check.explained"):
    """A check with notes on what its value counts as, which are as secret as that value."""

    notes: list[Message]

    players = CheckMade.players

    def part(self) -> Part:
        part = super().part()
        return replace(part, sums=[*part.sums, *self.notes])


class LooseCheckExplained(LooseCheckMade, frozen=True, tag="check.loose-explained"):
    """A check with no sheet, with notes on what its value counts as."""

    notes: list[Message]

    players = LooseCheckMade.players

    def part(self) -> Part:
        part = super().part()
        return replace(part, sums=[*part.sums, *self.notes])


class EffortCombined(Event, frozen=True, tag="check.combined"):
    """These joined in the check that follows, and added their values to it."""

    who: list[Who]

    players = PUBLIC_OUTCOME


class OutcomeFixed(Event, frozen=True, tag="check.fixed"):
    """The check was an exception roll, whose success or failure the Keeper had fixed."""

    outcome: Degree

    players = HIDDEN


class CriticalWon(Event, frozen=True, tag="contest.critical"):
    """A critical beat a plain success, whatever their opposed values."""

    players = HIDDEN


class TieBroken(Event, frozen=True, tag="contest.passive"):
    """An opposed check was tied, and went to the passive side."""

    # A tie would give away a foe's opposed value.
    players = HIDDEN


class PartialSuccess(Event, frozen=True, tag="check.partial"):
    """The active side won an opposed check that the passive side also passed."""

    players = PARTY_OUTCOME


class DamageHalved(Event, frozen=True, tag="clash.halved"):
    """A partial success halved the `whole` damage of a clash against someone."""

    who: Who
    whole: int

    players = HIDDEN

    def part(self) -> Part:
        return Part("working", sums=[message("log-row.halved", whole=self.whole)])
