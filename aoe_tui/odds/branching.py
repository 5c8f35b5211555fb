"""A resolver that rolls nothing: it follows one branch of the rules, and notes the others.

A rule learns about a roll only by asking the resolver a question, such as whether it reached 12.
This resolver works out the chance of every answer, gives the likeliest, and queues a branch for
each of the others. The command is then run again for each queued branch, with the same answers
up to the point where that branch parts from this one.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver, RollOutcome
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll, Step, ThrownDice
from aoe_tui.odds.distribution import Distribution, Likelihood, Weights, certain, distribution_of

V = TypeVar("V", bound=Hashable)

MAX_BRANCHES = 3000
_NEGLIGIBLE_CHANCE = 1e-13
"""A branch has to be likelier than this to be followed."""

Beliefs: TypeAlias = Mapping[int, Distribution | None]
"""Each roll's distribution given the answers so far, by its index among the command's rolls.

A roll that nothing has been asked about is left out. One that a comparison used up is None.
"""


class Verdict(NamedTuple):
    """The answer to one of the rules' questions, on one branch."""

    answer: Any
    chance: float
    """The chance of the whole branch, up to and including this answer."""
    beliefs: Beliefs


Branch: TypeAlias = tuple[Verdict, ...]

Possibility: TypeAlias = tuple[Any, float, Beliefs]
"""An answer, its chance given the branch so far, and the beliefs that it would change."""


class BranchingResolver(Resolver):
    """Answers the rules' questions along one branch.

    The rolls that it returns are stand-ins, so a rule must never branch on their totals itself.
    """

    waits_for_players = False

    def __init__(
        self, branch: Branch, unexplored: list[Branch], priors: dict[object, Distribution]
    ) -> None:
        """Follow `branch`, and add the branches that part from it later to `unexplored`.

        `priors` is a cache of each check's distribution, shared by the runs of one command.
        """
        super().__init__(lambda sides: sides // 2 + 1)
        self.rolled: list[tuple[Roll, Check]] = []
        self._branch = branch
        self._unexplored = unexplored
        self._priors = priors
        self._questions_answered = 0

    @property
    def chance(self) -> float:
        """The chance of this branch."""
        return self._branch[-1].chance if self._branch else 1.0

    @property
    def _beliefs(self) -> Beliefs:
        return self._branch[-1].beliefs if self._branch else {}

    def prior(self, roll: Roll) -> Distribution:
        """Return a roll's distribution before any question about it."""
        index = self._index_of(roll)
        if index is None or roll.typed:
            return certain(roll)
        _, check = self.rolled[index]
        typed_faces = tuple(thrown.faces[: thrown.typed] for thrown in roll.dice)
        key = (check, typed_faces)
        if key not in self._priors:
            self._priors[key] = distribution_of(check, typed_faces)
        return self._priors[key]

    def belief(self, roll: Roll) -> Distribution:
        """Return a roll's distribution given the answers on this branch."""
        index = self._index_of(roll)
        beliefs = self._beliefs
        if index is None or index not in beliefs:
            return self.prior(roll)
        distribution = beliefs[index]
        assert distribution is not None, "a rule asked about a roll after comparing it"
        return distribution

    def roll(self, check: Check) -> Roll:
        stand_in = super().roll(check)
        self.rolled.append((stand_in, check))
        return stand_in

    def reaches(self, roll: Roll, target: int) -> bool:
        def possibilities() -> Iterator[Possibility]:
            reached = self.belief(roll).totals >= target
            return self._split(roll, [(True, reached), (False, ~reached)])

        return bool(self._answer(possibilities))

    def judge(self, roll: Roll, verdict: Callable[[RollOutcome], V]) -> V:
        def possibilities() -> Iterator[Possibility]:
            answers = [verdict(outcome) for outcome in self.belief(roll).outcomes()]
            likelihoods = []
            for distinct in dict.fromkeys(answers):
                likelihoods.append((distinct, np.array([answer == distinct for answer in answers])))
            return self._split(roll, likelihoods)

        answer: V = self._answer(possibilities)
        return answer

    def compare(self, roll: Roll, other: Roll, step: Step | None = None) -> int:
        """Compare two rolls, and use up the first: nothing more can be asked about it.

        `other` may be compared again, as an area attack's roll is.
        """

        def possibilities() -> Iterator[Possibility]:
            distribution = self.belief(roll)
            other_totals = self.belief(other).totals
            if step:
                other_totals = step.apply(other_totals)
            below, equal = below_and_equal(distribution.totals, distribution.weights, other_totals)
            likelihoods = [(-1, below), (0, equal), (1, 1 - below - equal)]
            used_up = self._used_up([roll])
            for answer, chance, beliefs in self._split(other, likelihoods):
                yield answer, chance, {**beliefs, **used_up}

        return int(self._answer(possibilities))

    def top(self, rolls: Sequence[tuple[Roll, Callable[[RollOutcome], int]]]) -> list[int]:
        """Return the indexes of the rolls that rank highest, and use up all of the rolls."""

        def possibilities() -> Iterator[Possibility]:
            if 2 ** len(rolls) > MAX_BRANCHES:
                raise Refusal("odds.too-many")
            ranked = []
            for roll, rank_of in rolls:
                distribution = self.belief(roll)
                ranks = np.array([rank_of(outcome) for outcome in distribution.outcomes()])
                ranked.append((ranks, distribution.weights))
            used_up = self._used_up([roll for roll, _ in rolls])
            for leaders, chance in _chances_of_leading(ranked):
                yield leaders, chance, used_up

        return list(self._answer(possibilities))

    def throw_pool(self, pool: Pool) -> ThrownDice:
        """Take any typed faces. With none, every die shows a stand-in 1."""
        if self.has_typed:
            return super().throw_pool(pool)
        return ThrownDice(pool.sides, (1,) * pool.count, 0, pool.sign)

    def _index_of(self, roll: Roll) -> int | None:
        """Return a roll's index among this command's rolls, or None if it was made earlier."""
        for index, (stand_in, _) in enumerate(self.rolled):
            if stand_in is roll:
                return index
        return None

    def _used_up(self, rolls: Iterable[Roll]) -> Beliefs:
        """Return the beliefs that mark these rolls as used up."""
        indexes = [self._index_of(roll) for roll in rolls]
        return {index: None for index in indexes if index is not None}

    def _split(
        self, roll: Roll, likelihoods: Iterable[tuple[Any, Likelihood]]
    ) -> Iterator[Possibility]:
        """Yield the answers to a question, given how likely each is at each outcome of a roll."""
        distribution = self.belief(roll)
        index = self._index_of(roll)
        for answer, likelihood in likelihoods:
            chance, narrowed = distribution.given(likelihood)
            beliefs = {} if index is None else {index: narrowed}
            yield answer, chance, beliefs

    def _answer(self, possibilities: Callable[[], Iterator[Possibility]]) -> Any:
        """Return the branch's next answer. Possibilities are worked out only past its end."""
        if self._questions_answered == len(self._branch):
            self._extend_branch(possibilities())
        verdict = self._branch[self._questions_answered]
        self._questions_answered += 1
        return verdict.answer

    def _extend_branch(self, possibilities: Iterable[Possibility]) -> None:
        """Add the likeliest answer to this branch, and queue a branch for each of the others."""
        chance_so_far = self.chance
        beliefs_so_far = self._beliefs
        verdicts = [
            Verdict(answer, chance_so_far * chance, {**beliefs_so_far, **beliefs})
            for answer, chance, beliefs in possibilities
        ]
        likeliest, *others = sorted(verdicts, key=lambda verdict: -verdict.chance)
        for verdict in others:
            if verdict.chance > _NEGLIGIBLE_CHANCE:
                self._unexplored.append((*self._branch, verdict))
        self._branch += (likeliest,)


def _chances_of_leading(
    rolls: Sequence[tuple[NDArray[np.int64], Weights]],
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Yield each group of indexes, with the chance that just those rolls share the top rank.

    Each roll is given as the rank and the weight of each of its outcomes.
    """
    all_ranks = np.unique(np.concatenate([ranks for ranks, _ in rolls]))
    standings = [below_and_equal(ranks, weights, all_ranks) for ranks, weights in rolls]
    for size in range(1, len(rolls) + 1):
        for leaders in combinations(range(len(rolls)), size):
            # For each rank, the chance that the leaders are at it and all others below it.
            chances = np.ones(len(all_ranks))
            for index, (below, equal) in enumerate(standings):
                chances *= equal if index in leaders else below
            yield leaders, float(chances.sum())


def below_and_equal(
    values: NDArray[np.int64], weights: Weights, levels: NDArray[np.int64]
) -> tuple[Weights, Weights]:
    """Return, for each level, the chances that a value is below it and that it is equal to it."""
    order = np.argsort(values)
    sorted_values = values[order]
    cumulative = np.concatenate([[0], np.cumsum(weights[order])])
    below = cumulative[np.searchsorted(sorted_values, levels, "left")]
    up_to = cumulative[np.searchsorted(sorted_values, levels, "right")]
    return below, up_to - below
