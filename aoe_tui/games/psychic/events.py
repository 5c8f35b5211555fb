"""The psychic game's events, and what the players see of each."""

from typing import Literal, TypeAlias

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Degree,
    DegreeSeen,
    Event,
    GradedRollSeen,
    Retelling,
    Roll,
    Term,
    Visibility,
    Who,
)

DefenceDegree: TypeAlias = Literal["evaded", "reduced", "full"]


class CheckMade(Event, frozen=True, tag="percent.made"):
    """Someone rolled 1D100 against a value. Older logs have it in place of `CheckSummed`."""

    who: Who
    roll: Roll
    value: int
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)


class LooseCheckMade(Event, frozen=True, tag="percent.loose"):
    """A check was made with no sheet. Older logs have it in place of `LooseCheckSummed`."""

    roll: Roll
    value: int
    degree: Degree

    players = PARTY_ONLY


class OpposedCheckMade(Event, frozen=True, tag="percent.opposed"):
    """Someone rolled an opposed check. Older logs have it in place of `RivalOpposed`."""

    who: Who
    rival: Who
    roll: Roll
    value: int
    degree: Degree

    players = Visibility(party=DegreeSeen, foe=DegreeSeen, outcome=True)


class CheckSummed(Event, frozen=True, tag="percent.summed"):
    """Someone rolled 1D100 against the sum of `terms`."""

    who: Who
    roll: Roll
    terms: list[Term]
    degree: Degree

    players = Visibility(party=True, foe=DegreeSeen, outcome=GradedRollSeen)


class NumberOpposed(CheckSummed, frozen=True, tag="percent.against"):
    """Someone opposed the GM's number, which the sum would give away."""

    players = Visibility(party=GradedRollSeen, foe=DegreeSeen, outcome=True)


class LooseCheckSummed(Event, frozen=True, tag="percent.loose-summed"):
    """A check with no sheet was rolled against the sum of `terms`."""

    roll: Roll
    terms: list[Term]
    degree: Degree

    players = PARTY_ONLY


class LooseRollSeen(Retelling, frozen=True, tag="told.loose"):
    """How a check with no sheet went, without its value."""

    roll: Roll
    degree: Degree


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


class AttackJudged(Event, frozen=True, tag="psychic.rolled"):
    """An attack's roll was compared with the attacker's stat."""

    value: int
    degree: Degree

    players = HIDDEN


class DefenceSeen(Retelling, frozen=True, tag="told.defends"):
    """How a foe's defence went, without its roll or its value."""

    who: Who
    defence: DefenceDegree


class DefenceRolled(Event, frozen=True, tag="psychic.defends"):
    """A target rolled to evade or soften an attack."""

    who: Who
    roll: Roll
    value: int
    defence: DefenceDegree

    players = Visibility(party=True, foe=DefenceSeen, outcome=DefenceSeen)


class AttackSummed(Event, frozen=True, tag="psychic.rolled-summed"):
    """An attack's roll was compared with the sum of `terms`. Older logs have `AttackJudged`."""

    terms: list[Term]
    degree: Degree

    players = HIDDEN


class DefenceSummed(Event, frozen=True, tag="psychic.defends-summed"):
    """A target rolled a defence against the sum of `terms`. Older logs have `DefenceRolled`."""

    who: Who
    roll: Roll
    terms: list[Term]
    defence: DefenceDegree

    players = Visibility(party=True, foe=DefenceSeen, outcome=DefenceSeen)


class TargetImmune(Event, frozen=True, tag="psychic.immune"):
    """A target is immune to the attack's element."""

    who: Who

    players = PUBLIC_OUTCOME


class Captured(Event, frozen=True, tag="psychic.captured"):
    """A beaten monster was captured in a card."""

    who: Who

    players = PUBLIC_OUTCOME
    emphasis = "milestone"


class Marked(Event, frozen=True, tag="psychic.marked"):
    """A PC who was left behind gained a mark."""

    who: Who
    marks: int

    players = PARTY_ONLY


class Rescued(Event, frozen=True, tag="psychic.rescued"):
    """A lost PC was brought back."""

    who: Who

    players = PARTY_OUTCOME
