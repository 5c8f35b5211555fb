"""The psychic game's events, and what the players see of each."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from aoe_tui.api import (
    EVADED,
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Degree,
    DegreeSeen,
    Event,
    GradedRollSeen,
    Part,
    Retelling,
    Roll,
    Term,
    Verdict,
    Visibility,
    Who,
    check_part,
    judged_part,
    label,
    message,
)

DefenceDegree: TypeAlias = Literal["evaded", "reduced", "full"]


class CheckMade(Event, frozen=True, tag="percent.made"):
    """Someone rolled 1D100 against a value. Older logs have it in place of `CheckSummed`."""

    who: Who
    roll: Roll
    value: int
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)

    def part(self) -> Part:
        return check_part(self.who, self.roll, self.value, self.degree)


class LooseCheckMade(Event, frozen=True, tag="percent.loose"):
    """A check was made with no sheet. Older logs have it in place of `LooseCheckSummed`."""

    roll: Roll
    value: int
    degree: Degree

    players = PARTY_ONLY

    def part(self) -> Part:
        return check_part(None, self.roll, self.value, self.degree)


class OpposedCheckMade(Event, frozen=True, tag="percent.opposed"):
    """Someone rolled an opposed check. Older logs have it in place of `RivalOpposed`."""

    who: Who
    rival: Who
    roll: Roll
    value: int
    degree: Degree

    players = Visibility(party=DegreeSeen, foe=DegreeSeen, outcome=True)

    def part(self) -> Part:
        return check_part(self.who, self.roll, self.value, self.degree)


class CheckSummed(Event, frozen=True, tag="percent.summed"):
    """Someone rolled 1D100 against the sum of `terms`."""

    who: Who
    roll: Roll
    terms: list[Term]
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)

    def part(self) -> Part:
        return check_part(self.who, self.roll, self.terms, self.degree)


class NumberOpposed(CheckSummed, frozen=True, tag="percent.against"):
    """Someone opposed the GM's number, which the sum would give away."""

    players = Visibility(party=GradedRollSeen, foe=DegreeSeen, outcome=True)


class LooseCheckSummed(Event, frozen=True, tag="percent.loose-summed"):
    """A check with no sheet was rolled against the sum of `terms`."""

    roll: Roll
    terms: list[Term]
    degree: Degree

    players = PARTY_ONLY

    def part(self) -> Part:
        return check_part(None, self.roll, self.terms, self.degree)


class LooseRollSeen(Retelling, frozen=True, tag="told.loose"):
    """How a check with no sheet went, without its value."""

    roll: Roll
    degree: Degree

    def part(self) -> Part:
        return check_part(None, self.roll, None, self.degree)


class LooseNumberOpposed(LooseCheckSummed, frozen=True, tag="percent.loose-against"):
    """A check with no sheet opposed the GM's number, which the sum would give away."""

    players = Visibility(party=LooseRollSeen, outcome=True)


class RivalOpposed(Event, frozen=True, tag="percent.rival"):
    """Someone rolled an opposed check against a sum of their stat and their rival's."""

    who: Who
    rival: Who
    roll: Roll
    terms: list[Term]
    degree: Degree

    players = Visibility(party=DegreeSeen, foe=DegreeSeen, outcome=True)

    def part(self) -> Part:
        return check_part(self.who, self.roll, self.terms, self.degree)


class AttackJudged(Event, frozen=True, tag="psychic.rolled"):
    """An attack's roll was compared with the attacker's stat."""

    value: int
    degree: Degree

    players = HIDDEN

    def part(self) -> Part:
        return judged_part(None, self.degree, self.value)


class DefenceSeen(Retelling, frozen=True, tag="told.defends"):
    """How a foe's defence went, without its roll or its value."""

    who: Who
    defence: DefenceDegree

    def part(self) -> Part:
        return _defence_part(Part(who=self.who), self.defence)


class DefenceRolled(Event, frozen=True, tag="psychic.defends"):
    """A target rolled to evade or soften an attack."""

    who: Who
    roll: Roll
    value: int
    defence: DefenceDegree

    players = Visibility(party=True, foe=DefenceSeen, outcome=DefenceSeen)

    def part(self) -> Part:
        return _defence_part(check_part(self.who, self.roll, self.value), self.defence)


class AttackSummed(Event, frozen=True, tag="psychic.rolled-summed"):
    """An attack's roll was compared with the sum of `terms`. Older logs have `AttackJudged`."""

    terms: list[Term]
    degree: Degree

    players = HIDDEN

    def part(self) -> Part:
        part = judged_part(None, self.degree, sum(term.value for term in self.terms))
        return replace(part, sums=[message("log-row.value", terms=self.terms)])


class DefenceSummed(Event, frozen=True, tag="psychic.defends-summed"):
    """A target rolled a defence against the sum of `terms`. Older logs have `DefenceRolled`."""

    who: Who
    roll: Roll
    terms: list[Term]
    defence: DefenceDegree

    players = Visibility(party=True, foe=DefenceSeen, outcome=DefenceSeen)

    def part(self) -> Part:
        return _defence_part(check_part(self.who, self.roll, self.terms), self.defence)


class TargetImmune(Event, frozen=True, tag="psychic.immune"):
    """A target is immune to the attack's element."""

    who: Who

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("verdict", self.who, verdict=Verdict("log-row.immune", "good"))


class TargetUnaffected(Event, frozen=True, tag="psychic.unaffected"):
    """A target does not meet the condition of the attack's skill."""

    who: Who

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("verdict", self.who, verdict=Verdict("log-row.unaffected", "good"))


class Captured(Event, frozen=True, tag="psychic.captured"):
    """A beaten monster was captured in a card."""

    who: Who

    players = PUBLIC_OUTCOME
    is_recalled = True
    emphasis = "milestone"

    def part(self) -> Part:
        return Part("fall", self.who, message("log-row.captured"))


class Marked(Event, frozen=True, tag="psychic.marked"):
    """A PC who was left behind gained a mark."""

    who: Who
    marks: int

    players = PARTY_ONLY
    is_recalled = True


class Rescued(Event, frozen=True, tag="psychic.rescued"):
    """A lost PC was brought back."""

    who: Who

    players = PARTY_OUTCOME
    is_recalled = True


def _defence_part(check: Part, defence: DefenceDegree) -> Part:
    """Return a defence's part, from that of its check. Unless it evades, a hit completes it."""
    if defence == "evaded":
        return replace(check, role="defence", verdict=EVADED)
    degree = label("defence", defence)
    text = message("log-row.defence", roll=check.text, degree=degree) if check.text else degree
    return replace(check, role="defence", text=text)
