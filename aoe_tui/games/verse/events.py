"""Verse World's events, and what the players see of each."""

from typing import Literal, TypeAlias

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Damaged,
    Degree,
    Event,
    Message,
    Part,
    Retelling,
    Roll,
    Visibility,
    Who,
    check_part,
    degree_verdict,
    judged_part,
    message,
    total_of,
    working_of,
)

DamageRule: TypeAlias = Literal["direct", "protected", "halved", "relentless", "stopped"]
"""How a resistance changes a spell's damage, from a fumble's to a critical's."""


class CheckMade(Event, frozen=True, tag="check.made"):
    """Someone rolled 2D6, and added their stat and skills (3-1)."""

    who: Who
    roll: Roll

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return check_part(self.who, self.roll)


class LooseCheckMade(Event, frozen=True, tag="check.loose"):
    """A check was made with no sheet."""

    roll: Roll

    players = PARTY_ONLY

    def part(self) -> Part:
        return check_part(None, self.roll)


class CheckGraded(Event, frozen=True, tag="check.degree"):
    """A check came to this degree, with no target number shown. With no sheet, `who` is empty."""

    who: list[Who]
    degree: Degree

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return judged_part(next(iter(self.who), None), self.degree)


class CheckJudged(Event, frozen=True, tag="check.against"):
    """A check was compared with the GM's number. With no sheet, `who` is empty."""

    who: list[Who]
    target: int
    degree: Degree

    players = Visibility(party=CheckGraded, foe=CheckGraded, outcome=True)
    emphasis = "result"

    def part(self) -> Part:
        return judged_part(next(iter(self.who), None), self.degree, self.target)


class ContestTied(Event, frozen=True, tag="contest.again"):
    """An opposed check was tied, and is rolled again (3-2)."""

    players = PARTY_OUTCOME


class ContestFumbled(Event, frozen=True, tag="contest.fumbled"):
    """Everyone fumbled an opposed check (3-2)."""

    players = PARTY_OUTCOME


class TieBroken(Event, frozen=True, tag="contest.passive"):
    """An opposed check or a resistance was tied, and went to the passive side (3-2)."""

    # With a fumble or hero points in it, a tie would tell of a foe's.
    players = HIDDEN


class RollFumbled(Event, frozen=True, tag="contest.fumble"):
    """Someone fumbled an opposed check, which loses whatever the totals are (3-2)."""

    who: Who

    # A fumble's total gives away all that was added to the dice.
    players = HIDDEN


class HeroPointsCounted(Event, frozen=True, tag="hero.counted"):
    """Someone has spent this many hero points on an opposed check, in all."""

    who: Who
    points: int

    players = PARTY_ONLY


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

    def part(self) -> Part:
        text = message("log-row.cast", who=self.who, roll=total_of(self.roll))
        return Part("action", self.who, text, sums=working_of(self.roll))


class SpellCast(Event, frozen=True, tag="spell.cast"):
    """Someone cast a spell (3-3)."""

    who: Who
    skill: str
    roll: Roll

    players = Visibility(party=True, foe=CastSeen, outcome=CastSeen)

    def part(self) -> Part:
        text = message(
            "log-row.cast-with", who=self.who, skill=self.skill, roll=total_of(self.roll)
        )
        return Part("action", self.who, text, sums=working_of(self.roll))


class CastingGraded(Event, frozen=True, tag="spell.degree"):
    """A casting came to this degree."""

    who: Who
    degree: Degree

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return judged_part(None, self.degree)


class CastingJudged(Event, frozen=True, tag="spell.against"):
    """A casting was compared with the GM's number, and came to this degree."""

    who: Who
    target: int
    degree: Degree

    players = Visibility(party=CastingGraded, foe=CastingGraded, outcome=True)

    def part(self) -> Part:
        return judged_part(None, self.degree, self.target)


class CastingLifted(Event, frozen=True, tag="spell.lifted"):
    """Hero points lift a casting from the degree that its dice gave."""

    who: Who
    rolled: Degree
    points: int

    players = HIDDEN


class SenkiCounted(Event, frozen=True, tag="spell.senki"):
    """A senki art counts higher against resistance. `roll` is the total with that bonus."""

    who: Who
    bonus: int
    roll: Roll

    players = PARTY_ONLY


class SpellResisted(Event, frozen=True, tag="spell.resists"):
    """A spell's target rolled to resist it."""

    who: Who
    roll: Roll
    degree: Degree

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        text = message("log-row.resists", roll=total_of(self.roll))
        verdict = degree_verdict(self.degree)
        return Part("resistance", self.who, text, verdict, working_of(self.roll))


class ResistanceShifted(Event, frozen=True, tag="spell.shifted"):
    """Both sides' hero points were weighed in a resistance, whose dice gave `rolled`."""

    who: Who
    rolled: Degree
    points: int
    caster_points: int

    players = HIDDEN


class SpellDamaged(Event, frozen=True, tag="spell.damaged"):
    """A spell dealt damage. Players see only the amount, as one side of the sum is a foe's."""

    who: Who
    amount: int
    power: int
    protection: int
    rule: DamageRule

    players = Visibility(party=Damaged, foe=Damaged, outcome=True)

    def message(self) -> Message:
        return message("spell.damaged", who=self.who, amount=self.amount, working=self._working())

    def _working(self) -> Message:
        return message(f"damage-rule.{self.rule}", power=self.power, protection=self.protection)

    def part(self) -> Part:
        text = message("log-row.damage", amount=self.amount)
        return Part("amount", self.who, text, sums=[self._working()])


class DamageTakenBack(Event, frozen=True, tag="spell.taken-back"):
    """What a spell dealt is given back, as hero points have it settled again."""

    who: Who

    players = PUBLIC_OUTCOME


class DamageStands(Event, frozen=True, tag="spell.stands"):
    """Hero points change nothing for this target, as skills have answered the spell's damage."""

    who: Who

    players = HIDDEN


class BacklashSuffered(Event, frozen=True, tag="spell.backlash"):
    """A caster suffers for a spell that met an overcritical resistance."""

    who: Who

    players = PUBLIC_OUTCOME
