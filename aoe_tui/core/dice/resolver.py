"""The one place where dice are thrown."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple, TypeVar

from aoe_tui.core.dice.check import Check, Pool, TypedTotal
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll, Step, Term, ThrownDice, nonzero_terms, sum_terms

V = TypeVar("V", bound=Hashable)

MAX_IN_AN_ACTION = 50_000

DieRoller = Callable[[int], int]
"""Gives a face of a die with so many sides."""


class Die(NamedTuple):
    sides: int
    face: int
    typed: bool
    roll: int
    """Which of the action's rolls it belongs to."""


class RollOutcome(NamedTuple):
    total: int
    critical: bool
    fumble: bool


class Resolver:
    """Takes typed faces first, then those recorded for an action that is replayed, then chance."""

    waits_for_players = True
    """Whether players who roll their own dice have to give them. Odds and forecasts ask nobody."""

    def __init__(self, chance: DieRoller, recorded: Iterable[Die] = ()) -> None:
        self._chance = chance
        self._recorded: defaultdict[tuple[int, int], deque[Die]] = defaultdict(deque)
        for die in recorded:
            self._recorded[die.roll, die.sides].append(die)
        self._typed: deque[int] = deque()
        self._rolls = 0
        self.thrown: list[Die] = []

    @property
    def has_typed(self) -> bool:
        return bool(self._typed)

    def typing(self, faces: Iterable[int] | None) -> AbstractContextManager[None]:
        """Use these faces meanwhile. One that is left over means that the table and the app disagree."""
        return nullcontext() if faces is None else self._typing(faces)

    @contextmanager
    def _typing(self, faces: Iterable[int]) -> Iterator[None]:
        outer, self._typed, before = self._typed, deque(faces), len(self.thrown)
        yield
        if self._typed:
            raise Refusal("dice.left-over", faces=list(self._typed), used=len(self.thrown) - before)
        self._typed = outer

    def roll(self, check: Check) -> Roll:
        self._rolls += 1
        if given := check.given:
            if check.bare:
                given = _face(check, given.total)
            return Roll(
                _stepped(check, given.total),
                given.total,
                steps=check.steps,
                critical=given.critical,
                fumble=given.fumble,
                typed=True,
            )
        dice = tuple(map(self._throw, check.pools))
        natural = sum(dice[0].faces) if dice else None
        critical, fumble = natural in check.critical, natural in check.fumble
        terms = check.terms
        if shift := sum(map(_shift, check.pools, dice)):
            terms += (Term(shift, "shift"),)
        if critical or fumble:
            terms += nonzero_terms(
                Term(check.swing * critical, "critical"), Term(-check.swing * fumble, "fumble")
            )
        subtotal = sum_terms(terms)
        for thrown in dice:
            subtotal += thrown.sign * sum(thrown.faces)
        return Roll(_stepped(check, subtotal), subtotal, dice, terms, check.steps, critical, fumble)

    def reaches(self, roll: Roll, target: int) -> bool:
        """Rules branch on a roll only through the resolver, so that the odds can follow every branch."""
        return self.judge(roll, lambda outcome: outcome.total >= target)

    def judge(self, roll: Roll, verdict: Callable[[RollOutcome], V]) -> V:
        return verdict(RollOutcome(roll.total, roll.critical, roll.fumble))

    def compare(self, roll: Roll, other: Roll, step: Step | None = None) -> int:
        """-1, 0 or 1 as `roll` is below, level with or above `other`, which `step` changes first."""
        against = step.apply(other.total) if step else other.total
        return (roll.total > against) - (roll.total < against)

    def top(self, rolls: Sequence[tuple[Roll, Callable[[RollOutcome], int]]]) -> list[int]:
        """The places of the rolls that stand highest, each by its own measure."""
        standings = [self.judge(roll, measure) for roll, measure in rolls]
        return [at for at, standing in enumerate(standings) if standing == max(standings)]

    def _throw(self, pool: Pool) -> ThrownDice:
        dice: list[Die] = []
        owed = pool.count
        if len(self.thrown) + owed > MAX_IN_AN_ACTION:
            raise Refusal("dice.too-many", most=MAX_IN_AN_ACTION)
        while len(dice) < owed:
            dice.append(self._die(pool.sides))
            if pool.free:
                owed += pool.free[dice[-1].face - 1]
        faces = tuple(die.face for die in dice)
        return ThrownDice(pool.sides, faces, sum(die.typed for die in dice), pool.sign)

    def _die(self, sides: int) -> Die:
        if self._typed:
            die = Die(sides, self._typed.popleft(), True, self._rolls)
        elif recorded := self._recorded.get((self._rolls, sides)):
            die = recorded.popleft()
        else:
            die = Die(sides, self._chance(sides), False, self._rolls)
        if not 1 <= die.face <= sides:
            raise Refusal("dice.misfit", face=die.face, sides=sides, place=len(self.thrown) + 1)
        self.thrown.append(die)
        return die


def _face(check: Check, face: int) -> TypedTotal:
    if not 1 <= face <= check.pools[0].sides:
        raise Refusal("value.range", typed=face, low=1, high=check.pools[0].sides)
    return TypedTotal(face, face in check.critical, face in check.fumble)


def _shift(pool: Pool, thrown: ThrownDice) -> int:
    """What the dice score beyond their faces."""
    return sum([pool.scores[face - 1] - face for face in thrown.faces]) if pool.scores else 0


def _stepped(check: Check, value: int) -> int:
    for step in check.steps:
        value = step.apply(value)
    return value
