"""A resolver that rolls nothing. It follows one branch of the rules, and notes the others."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver, RollOutcome
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll, Step, ThrownDice
from aoe_tui.odds.distribution import (
    CRITICAL,
    FUMBLE,
    Distribution,
    Weights,
    certain,
    distribution_of,
)

V = TypeVar("V", bound=Hashable)

MAX_BRANCHES = 3000
_UNLIKELY = 1e-13

Beliefs = Mapping[int, Distribution | None]
"""What the verdicts so far leave of each roll, by its place. None is a roll that was used up in a contest."""


class Verdict(NamedTuple):
    answer: Any
    chance: float
    """Of the whole branch, up to and with this verdict."""
    beliefs: Beliefs


Branch = tuple[Verdict, ...]
Option = tuple[Any, float, Beliefs]


class BranchingResolver(Resolver):
    """The rolls that it gives are stand-ins. Rules must learn about them through its verdicts alone."""

    waits_for_players = False

    def __init__(
        self, branch: Branch, unexplored: list[Branch], spreads: dict[object, Distribution]
    ) -> None:
        super().__init__(lambda sides: sides // 2 + 1)
        self.branch = branch
        self.rolled: list[tuple[Roll, Check]] = []
        self._unexplored = unexplored
        self._spreads = spreads
        self._asked = 0

    @property
    def chance(self) -> float:
        return self.branch[-1].chance if self.branch else 1.0

    def belief(self, roll: Roll) -> Distribution:
        place, beliefs = self._place(roll), self.branch[-1].beliefs if self.branch else {}
        if place not in beliefs:
            return self.prior(roll)
        spread = beliefs[place]
        assert spread is not None, "a rule asked about a roll after comparing it"
        return spread

    def prior(self, roll: Roll) -> Distribution:
        if (place := self._place(roll)) < 0 or roll.typed:
            return certain(roll)
        key = self.rolled[place][1], tuple(thrown.faces[: thrown.typed] for thrown in roll.dice)
        if key not in self._spreads:
            self._spreads[key] = distribution_of(*key)
        return self._spreads[key]

    def roll(self, check: Check) -> Roll:
        self.rolled.append((super().roll(check), check))
        return self.rolled[-1][0]

    def reaches(self, roll: Roll, target: int) -> bool:
        def options() -> Iterator[Option]:
            reached = self.belief(roll).totals >= target
            return self._split(roll, [(True, reached), (False, ~reached)])

        return bool(self._decide(options))

    def judge(self, roll: Roll, verdict: Callable[[RollOutcome], V]) -> V:
        def options() -> Iterator[Option]:
            answers = [verdict(outcome) for outcome in _outcomes(self.belief(roll))]
            return self._split(
                roll,
                [(each, np.array([a == each for a in answers])) for each in dict.fromkeys(answers)],
            )

        answer: V = self._decide(options)
        return answer

    def compare(self, roll: Roll, other: Roll, step: Step | None = None) -> int:
        """`other` may be compared again, as an area attack's roll is. `roll` is used up."""

        def options() -> Iterator[Option]:
            own, theirs = self.belief(roll), self.belief(other).totals
            below, level = _standing(
                own.totals, own.weights, step.apply(theirs) if step else theirs
            )
            for answer, chance, beliefs in self._split(
                other, [(-1, below), (0, level), (1, 1 - below - level)]
            ):
                yield (
                    answer,
                    chance,
                    {**beliefs, **({self._place(roll): None} if self._place(roll) >= 0 else {})},
                )

        return int(self._decide(options))

    def top(self, rolls: Sequence[tuple[Roll, Callable[[RollOutcome], int]]]) -> list[int]:
        def options() -> Iterator[Option]:
            if 2 ** len(rolls) > MAX_BRANCHES:
                raise Refusal("odds.too-many")
            spreads = [self.belief(roll) for roll, _ in rolls]
            measured = [
                np.array([*map(measure, _outcomes(each))])
                for (_, measure), each in zip(rolls, spreads, strict=True)
            ]
            levels = np.unique(np.concatenate(measured))
            standings = [
                _standing(values, each.weights, levels)
                for values, each in zip(measured, spreads, strict=True)
            ]
            for size in range(1, len(rolls) + 1):
                for tied in combinations(range(len(rolls)), size):
                    chance = np.sum(
                        prod(standing[at in tied] for at, standing in enumerate(standings))
                    )
                    yield (
                        tied,
                        float(chance),
                        {self._place(roll): None for roll, _ in rolls if self._place(roll) >= 0},
                    )

        return list(self._decide(options))

    def _throw(self, pool: Pool) -> ThrownDice:
        return (
            super()._throw(pool)
            if self.has_typed
            else ThrownDice(pool.sides, (1,) * pool.count, 0, pool.sign)
        )

    def _place(self, roll: Roll) -> int:
        """Below 0 for a roll that was made before this command."""
        return next((at for at, (each, _) in enumerate(self.rolled) if each is roll), -1)

    def _split(self, roll: Roll, likelihoods: Iterable[tuple[Any, Any]]) -> Iterator[Option]:
        spread, place = self.belief(roll), self._place(roll)
        for answer, likelihood in likelihoods:
            chance, after = spread.given(likelihood)
            yield answer, chance, {place: after} if place >= 0 else {}

    def _decide(self, options: Callable[[], Iterator[Option]]) -> Any:
        if self._asked == len(self.branch):
            before = self.branch[-1].beliefs if self.branch else {}
            verdicts = [
                Verdict(answer, self.chance * chance, {**before, **after})
                for answer, chance, after in options()
            ]
            first, *others = sorted(verdicts, key=lambda verdict: -verdict.chance)
            self._unexplored += [
                (*self.branch, verdict) for verdict in others if verdict.chance > _UNLIKELY
            ]
            self.branch += (first,)
        self._asked += 1
        return self.branch[self._asked - 1].answer


def _outcomes(spread: Distribution) -> list[RollOutcome]:
    pairs = zip(spread.totals.tolist(), spread.edges.tolist(), strict=True)
    return [RollOutcome(total, edge == CRITICAL, edge == FUMBLE) for total, edge in pairs]


def _standing(
    values: NDArray[np.int64], weights: Weights, levels: NDArray[np.int64]
) -> tuple[Weights, Weights]:
    """For each level, the chance that a value is below it, and that it is equal to it."""
    order = np.argsort(values)
    sums = np.concatenate([[0], np.cumsum(weights[order])])
    below, up_to = (
        sums[np.searchsorted(values[order], levels, side)] for side in ("left", "right")
    )
    return below, up_to - below
