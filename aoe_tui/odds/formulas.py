"""The exact distribution of an expression whose dice are not simply added up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from aoe_tui.core.dice.arithmetic import (
    Bracketed,
    Chain,
    Dice,
    Link,
    Negated,
    Node,
    apply_leniently,
)
from aoe_tui.core.dice.check import Formula
from aoe_tui.core.messages import Refusal

MAX_PAIRS = 250_000
"""How many pairs of values one operator may have to combine."""
_MAX_WORK = 200_000_000
"""About how many additions the dice of one roll may take."""
_WORK_PER_STEP = 2000
"""What a step costs by itself, counted in additions."""
_NEGLIGIBLE_WEIGHT = 1e-18

Chances: TypeAlias = dict[int, float]
"""The chance of each value."""


class TooHard(Refusal):
    """The odds would take too long to work out exactly."""


def chances_of(formula: Formula, known_faces: Sequence[Sequence[int]]) -> Chances:
    """Return what a formula can come to, given the faces that are known of each of its rolls."""
    try:
        return _chances(formula.node, iter(known_faces))
    except _TooMuchWork:
        raise TooHard("odds.too-intricate", formula=formula.text) from None


class _TooMuchWork(Exception):
    """A part of the formula is past the limits."""


def _chances(node: Node, known_faces: Iterator[Sequence[int]]) -> Chances:
    match node:
        case int():
            return {node: 1.0}
        case Dice():
            return _roll_chances(node, next(known_faces))
        case Negated():
            return {-value: chance for value, chance in _chances(node.inner, known_faces).items()}
        case Bracketed():
            return _chances(node.inner, known_faces)
        case Chain():
            chances = _chances(node.first, known_faces)
            for link in node.links:
                chances = _combined(chances, link, _chances(link.operand, known_faces))
            return chances


def _combined(left: Chances, link: Link, right: Chances) -> Chances:
    if len(left) * len(right) > MAX_PAIRS:
        raise _TooMuchWork
    chances: defaultdict[int, float] = defaultdict(float)
    for left_value, left_chance in left.items():
        for right_value, right_chance in right.items():
            chances[apply_leniently(left_value, link, right_value)] += left_chance * right_chance
    return chances


def _roll_chances(dice: Dice, known: Sequence[int]) -> Chances:
    """Return what one roll can score. Dropping the highest dice is keeping the lowest."""
    if len(known) == dice.count:
        return {dice.score(known): 1.0}
    kept = min(dice.amount, dice.count) if dice.keep else dice.count
    if dice.keep.startswith("D"):
        kept = dice.count - kept
    if kept == 0:
        return {0: 1.0}
    if kept == dice.count:
        weights = _all_added(dice.count - len(known), dice.sides)
        lowest = sum(known)
    else:
        weights = _best_added(dice, known, kept)
        lowest = 0
    [sums] = np.nonzero(weights > _NEGLIGIBLE_WEIGHT)
    return dict(zip((lowest + sums).tolist(), weights[sums].tolist(), strict=True))


def _all_added(count: int, sides: int) -> np.ndarray:
    """Return the chance of each sum of plain dice, from 0 up."""
    if count * sides > MAX_PAIRS:
        raise _TooMuchWork
    size = 2 ** (count * sides).bit_length()
    die = np.fft.rfft(np.bincount(np.arange(1, sides + 1)) / sides, size)
    weights = np.fft.irfft(die**count, size)
    weights[weights < 1e-15] = 0  # That much is the transform's noise.
    return weights


def _best_added(dice: Dice, known: Sequence[int], kept: int) -> np.ndarray:
    """Return the chance of each sum of the dice that are kept, from 0 up.

    The faces are gone through from the best to the worst, asking how many dice show each.
    """
    width = kept * dice.sides + 1
    if dice.sides * kept**2 * (width + _WORK_PER_STEP) > _MAX_WORK:
        raise _TooMuchWork
    faces = range(dice.sides, 0, -1) if dice.keep in ("KH", "DL") else range(1, dice.sides + 1)
    finished = np.zeros(width)
    unfinished = np.zeros((kept, width))  # By how many dice are kept so far, and by their sum.
    unfinished[0, 0] = 1
    known_left = len(known)
    for place, face in enumerate(faces):
        known_here = known.count(face)
        after = np.zeros_like(unfinished)
        for taken in np.flatnonzero(unfinished.any(axis=1)).tolist():
            sums = unfinished[taken]
            unknown = dice.count - taken - known_left
            too_few = _count_chances(unknown, dice.sides - place, kept - taken - known_here)
            for count, chance in enumerate(too_few, known_here):
                after[taken + count] += chance * np.roll(sums, count * face)
            finished += (1 - sum(too_few)) * np.roll(sums, (kept - taken) * face)
        unfinished = after
        known_left -= known_here
    return finished


def _count_chances(count: int, faces: int, limit: int) -> list[float]:
    """Return the chances that 0, 1 and so on below `limit` of some dice show one of their faces."""
    if faces == 1:
        return [float(showing == count) for showing in range(limit)]
    chances = []
    chance = (1 - 1 / faces) ** count
    for showing in range(limit):
        chances.append(chance)
        chance *= max(0, count - showing) / (showing + 1) / (faces - 1)
    return chances
