"""The events of attacks, opposed checks, and the use of skills and items."""

from aoe_tui.core.events.base import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Event,
    Retelling,
    Visibility,
)
from aoe_tui.core.events.parts import (
    HIT,
    Part,
    Verdict,
    check_part,
    damage_working,
    degree_verdict,
    total_of,
    working_of,
)
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.roll import Roll, Term, sum_terms
from aoe_tui.core.model.who import Who


class AttackMade(Event, frozen=True, tag="attack.made"):
    """Someone attacked with no skill or weapon."""

    who: Who
    targets: list[Who]
    roll: Roll

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        text = message("log-row.attack", who=self.who, roll=total_of(self.roll))
        return Part("action", self.who, text, sums=working_of(self.roll))


class AttackMadeWith(Event, frozen=True, tag="attack.made-with"):
    """Someone attacked with skills or a weapon, whose names are in `means`."""

    who: Who
    targets: list[Who]
    means: list[str]
    roll: Roll

    players = Visibility(party=True, foe=AttackMade, outcome=AttackMade)

    def part(self) -> Part:
        text = message(
            "log-row.attack-with", who=self.who, means=self.means, roll=total_of(self.roll)
        )
        return Part("action", self.who, text, sums=working_of(self.roll))


class AttackDeclared(Event, frozen=True, tag="attack.declared"):
    """An attack is rolled, and waits for its targets to answer."""

    total: int
    targets: list[Who]

    players = HIDDEN


class HitSeen(Retelling, frozen=True, tag="told.hit"):
    """A hit as players see it, without the sum that gives its damage."""

    who: Who
    damage: int

    def part(self) -> Part:
        return Part("verdict", self.who, message("log-row.damage", amount=self.damage), HIT)


class AttackHit(Event, frozen=True, tag="attack.hit"):
    """An attack hit one target."""

    who: Who
    sum: list[Term]
    damage: int

    players = Visibility(party=HitSeen, foe=HitSeen, outcome=True)
    emphasis = "result"

    def message(self) -> Message:
        if sum_terms(self.sum) < 0:
            return message("attack.hit-for-nothing", sum=self.sum)
        return message("attack.hit", sum=self.sum)

    def part(self) -> Part:
        text = message("log-row.damage", amount=self.damage)
        return Part("verdict", self.who, text, HIT, [damage_working(self.sum)])


class AttackMissed(Event, frozen=True, tag="attack.missed"):
    """An attack missed one target."""

    who: Who

    players = PUBLIC_OUTCOME
    emphasis = "result"

    def part(self) -> Part:
        return Part("verdict", self.who, verdict=Verdict("log-row.missed", "good"))


class AttackDrawn(Event, frozen=True, tag="attack.draw"):
    """An attack and its evasion were level, and nothing came of it."""

    who: Who

    players = PUBLIC_OUTCOME
    emphasis = "result"

    def part(self) -> Part:
        return Part("verdict", self.who, verdict=Verdict("log-row.drawn", "even"))


class DegreeSeen(Retelling, frozen=True, tag="told.degree"):
    """How a check went, without its roll or the value that it was made against."""

    who: Who
    degree: str

    def part(self) -> Part:
        return Part("roll", self.who, verdict=degree_verdict(self.degree))


class GradedRollSeen(Retelling, frozen=True, tag="told.graded"):
    """A roll and its degree of success, without the secret value that it was made against."""

    who: Who
    roll: Roll
    degree: str

    def part(self) -> Part:
        return check_part(self.who, self.roll, degree=self.degree)


class ContestWon(Event, frozen=True, tag="contest.won"):
    """Someone won an opposed check."""

    who: Who

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("verdict", self.who, verdict=Verdict("log-row.wins", "good"))


class ContestUndecided(Event, frozen=True, tag="contest.open"):
    """Nobody won an opposed check."""

    players = PARTY_OUTCOME


class SkillLacked(Event, frozen=True, tag="contest.untrained"):
    """A check named a skill that the roller does not have."""

    who: Who
    name: str

    players = HIDDEN


class UseSeen(Retelling, frozen=True, tag="told.use"):
    """The use of a foe's or a secret skill or item as players see it, without its name."""

    who: Who
    targets: list[Who]

    def message(self) -> Message:
        if [target.id for target in self.targets] == [self.who.id]:
            return message("told.use-alone", who=self.who)
        return super().message()

    def part(self) -> Part:
        return Part("action", self.who)


class AbilityUsed(Event, frozen=True, tag="use.made"):
    """Someone used a skill or an item."""

    who: Who
    name: str
    targets: list[Who]

    players = Visibility(party=True, foe=UseSeen, outcome=UseSeen)

    def message(self) -> Message:
        if [target.id for target in self.targets] == [self.who.id]:
            return message("use.made-alone", who=self.who, name=self.name)
        return super().message()

    def part(self) -> Part:
        return Part("action", self.who)


class AbilityTextRead(Event, frozen=True, tag="use.text"):
    """A skill or an item has text for the GM to apply."""

    who: Who
    name: str
    text: str

    players = PARTY_ONLY


class PointsSpent(Event, frozen=True, tag="points.spent"):
    """Someone spent from a pool such as MP."""

    who: Who
    amount: int
    pool: str
    left: int

    players = PARTY_ONLY
    is_cost = True

    def prices(self) -> list[Message]:
        return [message("paid-in-brief.points", count=self.amount, name=label("pool", self.pool))]

    def part(self) -> Part:
        text = message("log-row.points", amount=self.amount, pool=self.pool, left=self.left)
        return Part("cost", self.who, text)
