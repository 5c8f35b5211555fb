"""The resolver, which throws every die and judges every roll."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from typing import NamedTuple, TypeVar

from aoe_tui.core.dice.check import Check, Pool, TypedTotal
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Die, Roll, Step, Term, ThrownDice, nonzero_terms, sum_terms

V = TypeVar("V", bound=Hashable)

MAX_DICE_PER_ACTION = 50_000

_NO_FACES: AbstractContextManager[None] = nullcontext()

DieRoller = Callable[[int], int]
"""Gives a face of a die with so many sides."""


class RollOutcome(NamedTuple):
    """As much of a roll as a rule may branch on."""

    total: int
    critical: bool
    fumble: bool


class Resolver:
    """Rolls the checks of one action, and keeps a record of the dice.

    It takes typed faces first, then those recorded for an action that is replayed, then chance.

    Rules branch on a roll only through `reaches`, `total_of`, `judge`, `compare` and `top`, so that
    the odds can override those and follow every branch.
    """

    waits_for_players = True
    """Whether players who roll their own dice have to give them. Odds and forecasts ask nobody."""

    def __init__(self, chance: DieRoller, recorded: Iterable[Die] = ()) -> None:
        self._chance = chance
        self._recorded: defaultdict[tuple[int, int], deque[Die]] = defaultdict(deque)
        for die in recorded:
            self._recorded[die.roll, die.sides].append(die)
        self._typed: deque[int] = deque()
        self._outer_typed: list[deque[int]] = []
        self._answer_faces: deque[int] = deque()
        self._line_start = 0
        self._roll_number = 0
        self.thrown: list[Die] = []
        """Every die so far, in order."""

    @property
    def has_typed(self) -> bool:
        """Whether any typed faces are still unused."""
        return bool(self._typed or self._answer_faces)

    @property
    def roll_count(self) -> int:
        """How many rolls have been made, with dice or with a typed total."""
        return self._roll_number

    def using_faces(self, faces: Iterable[int] | None) -> AbstractContextManager[None]:
        """Use these typed faces inside a `with` block. None leaves any outer ones in use.

        A face that is left over is refused, since it means that the table and the app disagree.
        """
        return _NO_FACES if faces is None else self._typing(faces)

    @contextmanager
    def _typing(self, faces: Iterable[int]) -> Iterator[None]:
        self._outer_typed.append(self._typed)
        thrown_before = len(self.thrown)
        self._typed = deque(faces)
        yield
        if self._typed:
            used = len(self.thrown) - thrown_before
            raise Refusal("dice.left-over", faces=list(self._typed), used=used)
        self._typed = self._outer_typed.pop()

    def replay(self, dice: Sequence[Die]) -> None:
        """Throw these dice again, as the action is run anew. Its lines bring the typed ones."""
        for die in dice:
            self._recorded[die.roll, die.sides].clear()
        for die in dice:
            self._recorded[die.roll, die.sides].append(die)

    def start_answer(self, faces: Iterable[int]) -> None:
        """Go on with the typed faces of an answer to an offer."""
        self._answer_faces = deque(faces)
        self._line_start = len(self.thrown)

    def require_faces_used(self) -> None:
        """Refuse any typed face that is left, as a line ends or stops at an offer."""
        left = [*self._typed, *chain(*self._outer_typed), *self._answer_faces]
        if left:
            raise Refusal("dice.left-over", faces=left, used=len(self.thrown) - self._line_start)

    def roll(self, check: Check) -> Roll:
        """Throw a check's dice and add them up, or take the total that was typed for it."""
        self._roll_number += 1
        if check.given:
            return _typed_roll(check, check.given)
        dice = tuple(map(self.throw_pool, check.pools))
        natural = sum(dice[0].faces) if dice else None
        critical = natural in check.critical
        fumble = natural in check.fumble
        terms = check.terms
        shift = 0
        for place, pool in enumerate(check.pools):
            if pool.scores:
                shift += _score_beyond_faces(pool, dice[place])
        if shift:
            terms += (Term(shift, "shift"),)
        if critical:
            terms += nonzero_terms(Term(check.swing, "critical"))
        if fumble:
            terms += nonzero_terms(Term(-check.swing, "fumble"))
        for formula in check.formulas:
            # Its faces are added like any others, and a term makes up the difference.
            formula_dice = tuple(map(self.throw_pool, formula.pools))
            faces = [thrown.faces for thrown in formula_dice]
            beyond_faces = formula.value(faces) - sum(map(sum, faces))
            dice += formula_dice
            terms += nonzero_terms(Term(beyond_faces, "worked-out", formula.name))
        subtotal = sum_terms(terms) if terms else 0
        for thrown in dice:
            subtotal += thrown.sign * sum(thrown.faces)
        total = _apply_steps(check, subtotal) if check.steps else subtotal
        return Roll(total, subtotal, dice, terms, check.steps, critical, fumble)

    def reaches(self, roll: Roll, target: int) -> bool:
        """Return whether a roll's total is at least the target."""
        return self.judge(roll, lambda outcome: outcome.total >= target)

    def total_of(self, roll: Roll) -> int:
        """Return a roll's total, for a rule that goes on to count with it."""
        return self.judge(roll, lambda outcome: outcome.total)

    def nominal_total(self, roll: Roll) -> int:
        """Return a roll's total for something that no odds depend on, such as the turn order.

        The odds do not branch on it, and give any total.
        """
        return int(roll.total)

    def judge(self, roll: Roll, verdict: Callable[[RollOutcome], V]) -> V:
        """Return what `verdict` makes of a roll."""
        return verdict(RollOutcome(roll.total, roll.critical, roll.fumble))

    def compare(self, roll: Roll, other: Roll, step: Step | None = None, tie: int = 0) -> int:
        """Return -1, 0 or 1 as `roll` is below, level with or above `other`.

        A `step` is applied to the total of `other` first. If a tie counts as below or as above,
        `tie` says so, which spares the odds a branch.
        """
        against = step.apply(other.total) if step else other.total
        if roll.total == against:
            return tie
        return 1 if roll.total > against else -1

    def top(self, rolls: Sequence[tuple[Roll, Callable[[RollOutcome], int]]]) -> list[int]:
        """Return the indexes of the rolls that stand highest, each by its own measure."""
        standings = [self.judge(roll, measure) for roll, measure in rolls]
        highest = max(standings, default=0)
        return [index for index, standing in enumerate(standings) if standing == highest]

    def throw_pool(self, pool: Pool) -> ThrownDice:
        """Throw a pool's dice, and any more that their faces earn."""
        room = MAX_DICE_PER_ACTION - len(self.thrown)
        faces: list[int] = []
        typed = 0
        count = pool.count
        while len(faces) < count:
            if count > room:
                raise Refusal("dice.too-many", most=MAX_DICE_PER_ACTION)
            die = self._throw_die(pool.sides)
            faces.append(die.face)
            if die.typed:
                typed += 1
            if pool.free:
                count += pool.free[die.face - 1]
        return ThrownDice(pool.sides, tuple(faces), typed, pool.sign)

    def _throw_die(self, sides: int) -> Die:
        """Take the next face from the first source that has one. Refuse one that the die lacks."""
        recorded = self._recorded.get((self._roll_number, sides))
        if typed := self._typed or self._answer_faces:
            die = Die(sides, typed.popleft(), typed=True, roll=self._roll_number)
            if recorded and recorded[0].typed:  # It is the same die.
                recorded.popleft()
        elif recorded:
            die = recorded.popleft()
        else:
            die = Die(sides, self._chance(sides), typed=False, roll=self._roll_number)
        if not 1 <= die.face <= sides:
            place = len(self.thrown) - self._line_start + 1
            raise Refusal("dice.misfit", face=die.face, sides=sides, place=place)
        self.thrown.append(die)
        return die


def _typed_roll(check: Check, given: TypedTotal) -> Roll:
    """Return the roll for a total from the table. The check's steps still apply to it."""
    if check.bare:
        given = _as_face(check, given.total)
    return Roll(
        total=_apply_steps(check, given.total),
        subtotal=given.total,
        steps=check.steps,
        critical=given.critical,
        fumble=given.fumble,
        typed=True,
    )


def _as_face(check: Check, face: int) -> TypedTotal:
    """Take a typed total as the face of a check's one die, which tells a critical or a fumble."""
    sides = check.pools[0].sides
    if not 1 <= face <= sides:
        raise Refusal("value.range", typed=face, low=1, high=sides)
    return TypedTotal(face, critical=face in check.critical, fumble=face in check.fumble)


def _score_beyond_faces(pool: Pool, thrown: ThrownDice) -> int:
    """Return how much more the dice count as than their faces show."""
    scores = pool.scores
    return sum([scores[face - 1] - face for face in thrown.faces])


def _apply_steps(check: Check, value: int) -> int:
    for step in check.steps:
        value = step.apply(value)
    return value
