"""The exact distribution of a check's total, and of its criticals and fumbles."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product, repeat
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import RollOutcome
from aoe_tui.core.model.roll import Roll, sum_terms
from aoe_tui.odds.formulas import Chances, TooHard, chances_of

MAX_WIDTH = 1_000_000
"""How far apart a check's lowest and highest totals may be."""
_BASE_WIDTH_FACTOR = 10
"""The base dice may span only a tenth of `MAX_WIDTH`."""

_NEGLIGIBLE_WEIGHT = 1e-15
"""An outcome has to be likelier than this to be kept."""

_CHAIN_MARGIN = 32
"""Room for free dice. A chain is this much longer than its start less than once in 10**13."""

# An outcome's edge says whether its base dice, the check's first pool, were special.
_PLAIN, _CRITICAL, _FUMBLE = range(3)

Weights: TypeAlias = NDArray[np.float64]
Likelihood: TypeAlias = Weights | NDArray[np.bool_]
"""How likely something is at each outcome of a distribution."""
_Transform: TypeAlias = NDArray[np.complex128]


@dataclass(frozen=True)
class Distribution:
    """A roll's outcomes, as three arrays of one length. A total may occur more than once."""

    totals: NDArray[np.int64]
    edges: NDArray[np.int8]
    """Whether each outcome is plain, a critical or a fumble."""
    weights: Weights
    """The chance of each outcome."""

    def given(self, likelihood: Likelihood) -> tuple[float, Distribution]:
        """Return the chance that something happens, and this distribution given that it does."""
        weights = self.weights * likelihood
        chance = float(weights.sum())
        if chance:
            weights /= chance
        return chance, Distribution(self.totals, self.edges, weights)

    def only(self, wanted: NDArray[np.bool_]) -> Distribution:
        """Return just some of the outcomes, with their weights as they are."""
        return Distribution(self.totals[wanted], self.edges[wanted], self.weights[wanted])

    def outcomes(self) -> list[RollOutcome]:
        """Return each outcome as the rules see it."""
        pairs = zip(self.totals.tolist(), self.edges.tolist(), strict=True)
        return [RollOutcome(total, edge == _CRITICAL, edge == _FUMBLE) for total, edge in pairs]


class _Sums(NamedTuple):
    """What some dice can add up to."""

    lowest: int
    weights: Weights
    """The chance of each sum, from the lowest up."""


def certain(roll: Roll) -> Distribution:
    """Return the distribution of a roll whose outcome is known."""
    edge = _PLAIN
    if roll.critical:
        edge = _CRITICAL
    elif roll.fumble:
        edge = _FUMBLE
    return Distribution(np.array([roll.total]), np.array([edge], np.int8), np.ones(1))


def uniform(lowest: int, highest: int) -> Distribution:
    """Return the distribution of a plain roll that is equally likely to be any of these totals."""
    _require_narrow(highest - lowest)
    totals = np.arange(lowest, highest + 1)
    edges = np.full(totals.size, _PLAIN, np.int8)
    return Distribution(totals, edges, np.full(totals.size, 1 / totals.size))


def distribution_of(check: Check, typed: Sequence[Sequence[int]] = ()) -> Distribution:
    """Return a check's distribution.

    `typed` holds the faces that are known of each of its pools, and then of its formulas' pools.
    """
    known_faces = tuple(map(tuple, typed))
    dice = _distribution_of_dice(replace(check, terms=(), steps=()), known_faces)
    totals = dice.totals + sum_terms(check.terms)
    for step in check.steps:
        totals = step.apply(totals)
    return Distribution(totals, dice.edges, dice.weights)


@lru_cache(64)
def _distribution_of_dice(check: Check, typed: tuple[tuple[int, ...], ...]) -> Distribution:
    """Return the distribution of a check's dice alone, which advice asks for many times over."""
    pools = list(check.pools)
    remaining = chain(typed, repeat(()))
    known_faces = [next(remaining) for _ in pools]
    formulas = [
        _as_sums(chances_of(formula, [next(remaining) for _ in formula.pools]))
        for formula in check.formulas
    ]
    base_by_edge = {_PLAIN: _Sums(0, np.ones(1))}
    if pools and (check.critical or check.fumble):
        base_by_edge = _base_sums(
            pools.pop(0), known_faces.pop(0), check.critical, check.fumble, check.swing
        )
    known_score, unknown_pools = _take_known_faces(pools, known_faces)
    rest = _sum_pools(unknown_pools, formulas)
    offset = known_score + rest.lowest

    # Each edge of the base dice gives one run of consecutive totals.
    total_runs = []
    edge_runs = []
    weight_runs = []
    for edge, base in base_by_edge.items():
        run = np.convolve(rest.weights, base.weights)
        total_runs.append(offset + base.lowest + np.arange(run.size))
        edge_runs.append(np.full(run.size, edge, np.int8))
        weight_runs.append(run)

    weights = np.concatenate(weight_runs)
    possible = weights > _NEGLIGIBLE_WEIGHT
    totals = np.concatenate(total_runs)[possible]
    return Distribution(totals, np.concatenate(edge_runs)[possible], weights[possible])


def _as_sums(chances: Chances) -> _Sums:
    lowest = min(chances)
    _require_narrow(max(chances) - lowest)
    weights = np.zeros(max(chances) - lowest + 1)
    weights[np.array(list(chances)) - lowest] = list(chances.values())
    return _Sums(lowest, weights)


def _scores(pool: Pool) -> Sequence[int]:
    """Return what each face of the pool's dice counts as, indexed by face - 1."""
    return pool.scores if pool.scores else range(1, pool.sides + 1)


def _take_known_faces(
    pools: Sequence[Pool], known_faces: Sequence[tuple[int, ...]]
) -> tuple[int, list[Pool]]:
    """Return what the known faces score, and the dice left to roll, with any that those earned."""
    score = 0
    unknown_pools = []
    for pool, faces in zip(pools, known_faces, strict=True):
        dice_left = pool.count
        for face in faces:
            score += pool.sign * _scores(pool)[face - 1]
            dice_left -= 1
            if pool.free:
                dice_left += pool.free[face - 1]
        if dice_left:
            unknown_pools.append(replace(pool, count=dice_left))
    return score, unknown_pools


@lru_cache(256)
def _base_sums(
    pool: Pool, known_faces: tuple[int, ...], critical: range, fumble: range, swing: int
) -> dict[int, _Sums]:
    """Return the sums of the base dice for each edge, by counting every way that they can fall."""
    scores = _scores(pool)
    throws = list(product(range(1, pool.sides + 1), repeat=pool.count - len(known_faces)))
    counts_by_edge: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for thrown in throws:
        faces = known_faces + thrown
        score = sum(scores[face - 1] for face in faces)
        if sum(faces) in critical:
            counts_by_edge[_CRITICAL][score + swing] += 1
        elif sum(faces) in fumble:
            counts_by_edge[_FUMBLE][score - swing] += 1
        else:
            counts_by_edge[_PLAIN][score] += 1
    _require_narrow(_BASE_WIDTH_FACTOR * (max(scores) - min(scores)) * pool.count)

    sums_by_edge = {}
    for edge, counts in counts_by_edge.items():
        lowest = min(counts)
        histogram = np.bincount(np.array(list(counts.elements())) - lowest)
        sums_by_edge[edge] = _Sums(lowest, histogram / len(throws))
    return sums_by_edge


def _sum_pools(pools: Sequence[Pool], formulas: Sequence[_Sums]) -> _Sums:
    """Return the sums of all these dice. Adding dice is multiplying their Fourier transforms."""
    lowest = highest = 0
    for pool in pools:
        low, high = _bounds(pool)
        lowest += low
        highest += high
    width = highest - lowest + sum(formula.weights.size - 1 for formula in formulas)
    _require_narrow(width)

    size = 2 ** max(1, width.bit_length())
    transform = np.ones(size // 2 + 1, complex)
    for pool in pools:
        die = _die_transform(pool.sides, pool.scores, pool.free, pool.sign, size)
        transform *= _power(die, pool.count)
    for formula in formulas:
        transform *= np.fft.rfft(formula.weights, size)
    # The inverse transform is indexed by sum modulo `size`, so move the lowest sum to the front.
    weights = np.roll(np.fft.irfft(transform, size), -lowest)
    return _Sums(lowest + sum(formula.lowest for formula in formulas), weights[: width + 1])


def _bounds(pool: Pool) -> tuple[int, int]:
    """Return the lowest and the highest sum to leave room for. Free dice have no true highest."""
    scores = _scores(pool)
    if pool.free:
        low = 0
        high = max(scores) * (2 * pool.count + _CHAIN_MARGIN)
    else:
        low = min(scores) * pool.count
        high = max(scores) * pool.count
    ends = (pool.sign * low, pool.sign * high)
    return min(ends), max(ends)


@lru_cache(256)
def _die_transform(
    sides: int, scores: tuple[int, ...], free: tuple[int, ...], sign: int, size: int
) -> _Transform:
    """Return the Fourier transform of one die, with its chain of free dice.

    A face earns 0, 1 or 2 free dice. If A0, A1 and A2 are the transforms of those three groups of
    faces, the whole chain's transform F solves the quadratic F = A0 + A1 F + A2 F².
    """
    face_scores = np.array(scores) if scores else np.arange(1, sides + 1)
    bins = sign * face_scores % size

    def transform_of(face_bins: NDArray[np.int64]) -> _Transform:
        return np.fft.rfft(np.bincount(face_bins, minlength=size) / sides)

    if not free:
        return transform_of(bins)
    earned = np.array(free)
    a0 = transform_of(bins[earned == 0])
    a1 = transform_of(bins[earned == 1])
    a2 = transform_of(bins[earned == 2])
    chained: _Transform = 2 * a0 / (1 - a1 + np.sqrt((1 - a1) ** 2 - 4 * a0 * a2))
    return chained


def _power(base: _Transform, exponent: int) -> _Transform:
    """Raise to a power by squaring, which is several times as quick as numpy's complex power."""
    if exponent == 1:
        return base
    even_part = _power(base * base, exponent // 2)
    return even_part * base if exponent % 2 else even_part


def _require_narrow(width: int) -> None:
    """Refuse a check whose totals are spread too widely to work out."""
    if width > MAX_WIDTH:
        raise TooHard("odds.too-wide", most=MAX_WIDTH)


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
