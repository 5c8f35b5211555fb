"""The exact distribution of a check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll, sum_terms

WIDEST = 1_000_000
"""The most totals that a check may be able to give."""
NEGLIGIBLE = 1e-15

PLAIN, CRITICAL, FUMBLE = range(3)

# A chain of free dice is this much longer than its start less than once in 10**13.
_CHAIN = 32

Weights = NDArray[np.float64]


@dataclass(frozen=True)
class Distribution:
    """Outcomes, as three arrays of one length. A total may occur more than once."""

    totals: NDArray[np.int64]
    edges: NDArray[np.int8]
    weights: Weights

    def given(self, likelihood: Weights | NDArray[np.bool_]) -> "tuple[float, Distribution]":
        """How likely something is that has this likelihood at each outcome, and the spread if it happens."""
        weights = self.weights * likelihood
        chance = float(weights.sum())
        return chance, Distribution(self.totals, self.edges, weights / (chance or 1))


def certain(roll: Roll) -> Distribution:
    edge = CRITICAL if roll.critical else FUMBLE if roll.fumble else PLAIN
    return Distribution(np.array([roll.total]), np.array([edge], np.int8), np.ones(1))


def distribution_of(check: Check, typed: Sequence[Sequence[int]] = ()) -> Distribution:
    """`typed` gives, for each pool, the faces that are known already."""
    pools, constant = list(check.pools), sum_terms(check.terms)
    known = [tuple(faces) for faces in typed] or [()] * len(pools)
    bases = {PLAIN: (0, np.ones(1))}
    if pools and (check.critical or check.fumble):
        bases = _base_dice(pools.pop(0), known.pop(0), check.critical, check.fumble, check.swing)
    for at, (pool, faces) in enumerate(zip(pools, known, strict=True)):
        constant += pool.sign * sum(_scores(pool)[face - 1] for face in faces)
        owed = pool.count + sum(pool.free[face - 1] for face in faces if pool.free) - len(faces)
        pools[at] = replace(pool, count=owed) if faces else pool
    low, rest = _sum_of([pool for pool in pools if pool.count])
    parts = [
        (edge, constant + low + least, np.convolve(rest, base))
        for edge, (least, base) in bases.items()
    ]
    totals = np.concatenate([np.arange(least, least + len(weights)) for _, least, weights in parts])
    edges = np.repeat(np.array(list(bases), np.int8), [len(weights) for *_, weights in parts])
    weights = np.concatenate([weights for *_, weights in parts])
    possible = weights > NEGLIGIBLE
    totals = totals[possible]
    for step in check.steps:
        totals = step.apply(totals)
    return Distribution(totals, edges[possible], weights[possible])


def _scores(pool: Pool) -> Sequence[int]:
    return pool.scores or range(1, pool.sides + 1)


@lru_cache(256)
def _base_dice(
    pool: Pool, known: tuple[int, ...], critical: range, fumble: range, swing: int
) -> dict[int, tuple[int, Weights]]:
    """For each edge, the least that the first pool comes to with it, and the weights from there up."""
    counts: dict[int, Counter[int]] = {}
    throws = [
        (*known, *faces)
        for faces in product(range(1, pool.sides + 1), repeat=pool.count - len(known))
    ]
    for faces in throws:
        edge = CRITICAL if sum(faces) in critical else FUMBLE if sum(faces) in fumble else PLAIN
        score = sum(_scores(pool)[face - 1] for face in faces) + (0, swing, -swing)[edge]
        counts.setdefault(edge, Counter())[score] += 1
    _require_narrow(10 * (max(_scores(pool)) - min(_scores(pool))) * pool.count)
    return {
        edge: (min(each), np.bincount(np.array([*each.elements()]) - min(each)) / len(throws))
        for edge, each in counts.items()
    }


def _sum_of(pools: Sequence[Pool]) -> tuple[int, Weights]:
    """The least sum, and the weights from there up. Adding dice is multiplying their Fourier transforms."""
    low = high = 0
    for pool in pools:
        least, most = min(_scores(pool)), max(_scores(pool))
        ends = (
            (0, most * (2 * pool.count + _CHAIN))
            if pool.free
            else (least * pool.count, most * pool.count)
        )
        low, high = (
            low + min(pool.sign * end for end in ends),
            high + max(pool.sign * end for end in ends),
        )
    _require_narrow(high - low)
    size = 1 << max(1, (high - low).bit_length())
    transform = np.ones(size // 2 + 1, complex)
    for pool in pools:
        transform *= _power(_die(pool.sides, pool.scores, pool.free, pool.sign, size), pool.count)
    return low, np.roll(np.fft.irfft(transform, size), -low)[: high - low + 1]


@lru_cache(256)
def _die(
    sides: int, scores: tuple[int, ...], free: tuple[int, ...], sign: int, size: int
) -> NDArray[np.complex128]:
    """One die with its chain of free dice. If faces add 0, 1 or 2, its transform F is A0 + A1 F + A2 F²."""
    places = sign * np.array(scores or range(1, sides + 1)) % size
    if not free:
        return np.fft.rfft(np.bincount(places, minlength=size) / sides)
    a0, a1, a2 = (
        np.fft.rfft(np.bincount(places[np.array(free) == n], minlength=size) / sides)
        for n in range(3)
    )
    chained: NDArray[np.complex128] = 2 * a0 / (1 - a1 + np.sqrt((1 - a1) ** 2 - 4 * a0 * a2))
    return chained


def _power(base: NDArray[np.complex128], exponent: int) -> NDArray[np.complex128]:
    """By squaring, which is several times as quick as numpy's own power of complex numbers."""
    if exponent == 1:
        return base
    half = _power(base * base, exponent // 2)
    return half * base if exponent % 2 else half


def _require_narrow(width: int) -> None:
    if width > WIDEST:
        raise Refusal("odds.too-wide", most=WIDEST)
