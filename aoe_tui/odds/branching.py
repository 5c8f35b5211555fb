"""A resolver that rolls nothing: it follows one branch of the rules, and notes the others.

A rule learns about a roll only by asking the resolver a question, such as whether it reached 12.
This resolver works out the chance of every answer, gives the likeliest, and queues a branch for
each of the others. The command is then run again for each queued branch, with the same answers
up to the point where that branch parts from this one.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver, RollOutcome
from aoe_tui.core.model.roll import Die, Roll, Step, ThrownDice
from aoe_tui.odds.coupling import Compared, Coupling, comparison_likelihoods
from aoe_tui.odds.distribution import (
    Distribution,
    Likelihood,
    Weights,
    below_and_equal,
    certain,
    distribution_of,
)
from aoe_tui.odds.formulas import TooHard
from aoe_tui.odds.stand_in import StandIn

V = TypeVar("V", bound=Hashable)

MAX_BRANCHES = 3000
_NEGLIGIBLE_CHANCE = 1e-13
"""A branch has to be likelier than this to be followed."""

Beliefs: TypeAlias = Mapping[int, Distribution | Compared | Coupling | None]
"""Each roll's distribution given the answers so far, by its index among the command's rolls.

A roll that nothing has been asked about is left out. One that is used up is None.
"""


class Decided(Exception):
    """All that is asked of a branch is known, so it is followed no further."""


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

    The rolls that it returns are stand-ins, whose totals refuse to be branched on.
    """

    waits_for_players = False

    def __init__(
        self, branch: Branch, unexplored: deque[Branch], priors: dict[object, Distribution]
    ) -> None:
        """Follow `branch`, and add the branches that part from it later to `unexplored`.

        `priors` is a cache of each check's distribution, shared by the runs of one command.
        """
        super().__init__(lambda sides: sides // 2 + 1)
        self.rolled: list[tuple[Roll, Check]] = []
        self.is_decided: Callable[[], bool] | None = None
        """If it is set, it is asked before each fork, and ends the run by saying yes."""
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
        belief = beliefs[index]
        if isinstance(belief, Coupling):
            return belief.starting_with(index).of_first()
        assert isinstance(belief, Distribution), "a rule asked about a roll after comparing it"
        return belief

    def replay(self, dice: Sequence[Die]) -> None:
        """Take the dice that a stopped action has thrown as known, like typed ones."""
        super().replay([die._replace(typed=True) for die in dice])

    def roll(self, check: Check) -> Roll:
        roll = super().roll(check)
        if roll.dice:
            roll = replace(roll, total=StandIn(roll.total), subtotal=StandIn(roll.subtotal))
        self.rolled.append((roll, check))
        return roll

    def total_of(self, roll: Roll) -> int:
        def possibilities() -> Iterator[Possibility]:
            distribution = self.belief(roll)
            totals = np.unique(distribution.totals).tolist()
            if len(totals) > MAX_BRANCHES:
                raise TooHard("odds.too-many")
            index = self._index_of(roll)
            if index is None or index in self._beliefs:
                yield from self._split(roll, [(n, distribution.totals == n) for n in totals])
                return
            for total in totals:  # An amount has many totals, so each keeps only its own outcomes.
                chance, narrowed = distribution.only(distribution.totals == total).given(np.ones(1))
                yield total, chance, {index: narrowed}

        return int(self._answer(possibilities))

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

    def compare(self, roll: Roll, other: Roll, step: Step | None = None, tie: int = 0) -> int:
        """Compare two rolls. Of the first, only one more comparison can then be asked.

        `other` may be compared any number of times, as an area attack's roll is.
        """
        return int(self._answer(lambda: self._comparisons(roll, other, step, tie)))

    def _comparisons(
        self, roll: Roll, other: Roll, step: Step | None, tie: int
    ) -> Iterator[Possibility]:
        index = self._index_of(roll)
        other_index = self._index_of(other)
        earlier = None if index is None else self._beliefs.get(index)
        if index is not None and isinstance(earlier, Compared):
            assert other_index is not None, "a rule compared an old roll after a new one"
            coupling = self._coupling(earlier.other, other_index)
            for answer, chance, narrowed in coupling.compared_again(earlier, step, tie):
                yield answer, chance, {index: None, **dict.fromkeys(coupling.rolls, narrowed)}
            return

        own = self.belief(roll)
        totals = self.belief(other).totals
        if other_index is None:  # It is an earlier line's, so only this roll is in question.
            against = step.apply(totals) if step else totals
            answers = np.where(own.totals == against, tie, np.sign(own.totals - against))
            yield from self._split(roll, [(answer, answers == answer) for answer in (-1, 0, 1)])
            return
        likelihoods = comparison_likelihoods(own, totals, step, tie)
        for answer, chance, beliefs in self._split(other, likelihoods):
            if index is not None:
                beliefs = {**beliefs, index: Compared(own, other_index, step, tie, answer)}
            yield answer, chance, beliefs

    def _coupling(self, first: int, second: int) -> Coupling:
        """Return two rolls together, by their indexes. Neither may be coupled to a third."""
        known = self._beliefs.get(first) or self._beliefs.get(second)
        if isinstance(known, Coupling):
            assert {first, second} == set(known.rolls), "a rule tied three rolls together"
            return known.starting_with(first)
        first_belief, second_belief = (self.belief(self.rolled[n][0]) for n in (first, second))
        return Coupling.of((first, first_belief), (second, second_belief))

    def top(self, rolls: Sequence[tuple[Roll, Callable[[RollOutcome], int]]]) -> list[int]:
        """Return the indexes of the rolls that rank highest, and use up all of the rolls."""

        def possibilities() -> Iterator[Possibility]:
            if 2 ** len(rolls) > MAX_BRANCHES:
                raise TooHard("odds.too-many")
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
        """Take any known faces. With none, every die shows a stand-in 1."""
        if self.has_typed or self._recorded.get((self._roll_number, pool.sides)):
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
        index = self._index_of(roll)
        if index is not None and isinstance(coupling := self._beliefs.get(index), Coupling):
            for answer, likelihood in likelihoods:
                chance, given = coupling.starting_with(index).given(likelihood)
                yield answer, chance, dict.fromkeys(coupling.rolls, given)
            return
        distribution = self.belief(roll)
        for answer, likelihood in likelihoods:
            chance, narrowed = distribution.given(likelihood)
            beliefs = {} if index is None else {index: narrowed}
            yield answer, chance, beliefs

    def _answer(self, possibilities: Callable[[], Iterator[Possibility]]) -> Any:
        """Return the branch's next answer. Possibilities are worked out only past its end."""
        if self._questions_answered == len(self._branch):
            if self.is_decided and self.is_decided():
                raise Decided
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
