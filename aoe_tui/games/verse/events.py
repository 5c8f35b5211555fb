"""Verse World's events, and what the players see of each."""

from aoe_tui.api import (
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Degree,
    Event,
    Retelling,
    Roll,
    Visibility,
    Who,
)


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone rolled 2D6, and added their stat and skills (3-1)."""

    who: Who
    roll: Roll

    players = PUBLIC_OUTCOME


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made with no sheet."""

    roll: Roll

    players = PARTY_ONLY


class CheckGraded(Event, frozen=True, tag="check.degree"):
    """A check came to this degree, with no target number shown. With no sheet, `who` is empty."""

    who: list[Who]
    degree: Degree

    players = PUBLIC_OUTCOME


class CheckJudged(Event, frozen=True, tag="check.against"):
    """A check was compared with the GM's number. With no sheet, `who` is empty."""

    who: list[Who]
    target: int
    degree: Degree

    players = Visibility(party=CheckGraded, foe=CheckGraded, outcome=True)
    emphasis = "result"


class ContestTied(Event, frozen=True, tag="contest.again"):
    """An opposed check was tied, and is rolled again (3-2)."""

    players = PARTY_OUTCOME


class ContestFumbled(Event, frozen=True, tag="contest.fumbled"):
    """Everyone fumbled an opposed check (3-2)."""

    players = PARTY_OUTCOME


class SuccessBought(Event, frozen=True, tag="hero.bought"):
    """A hero point bought a success with no roll."""

    who: Who

    players = PUBLIC_OUTCOME


class DegreeLifted(Event, frozen=True, tag="hero.lifts"):
    """Hero points raised a check's degree."""

    who: Who
    degree: Degree

    players = PUBLIC_OUTCOME


class ScenarioStarted(Event, frozen=True, tag="hero.scenario"):
    """A new scenario refilled hero points."""

    number: int

    players = PARTY_OUTCOME


class CastSeen(Retelling, frozen=True, tag="told.cast"):
    """The casting of a foe's or a secret spell, without its name."""

    who: Who
    roll: Roll


class SpellCast(Event, frozen=True, tag="spell.cast"):
    """Someone cast a spell (3-3)."""

    who: Who
    skill: str
    roll: Roll

    players = Visibility(party=True, foe=CastSeen, outcome=CastSeen)


class CastingGraded(Event, frozen=True, tag="spell.degree"):
    """A casting came to this degree."""

    who: Who
    degree: Degree

    players = PUBLIC_OUTCOME


class SpellResisted(Event, frozen=True, tag="spell.resists"):
    """A spell's target rolled to resist it."""

    who: Who
    roll: Roll
    degree: Degree

    players = PUBLIC_OUTCOME


class BacklashSuffered(Event, frozen=True, tag="spell.backlash"):
    """A caster suffers for a spell that met an overcritical resistance."""

    who: Who

    players = PUBLIC_OUTCOME
