"""The odds of an Act of Everything check with no sheet, from a second reading of the book.

They are worked out with icepool, and share no code with the app.
"""

from collections import defaultdict
from fractions import Fraction

import icepool

from tests.games.aoe.checks.test_dice import NUMBERS, adapted


def icepool_chance(orders, used, words, target, chain=40):
    """Return the chance that a check reaches the target. Kuze's dice are followed `chain` deep."""
    numbers = [NUMBERS[order] for order in orders]
    if words["adapt-zero"]:
        numbers.append(0)
    adapt = _effective_adapt(words)

    def die(sides):
        return icepool.d(sides).map(lambda face: adapted(face, sides, numbers, adapt))

    def base_score(first, second):
        swing = {2: -25, 12: 25}.get(first + second, 0)
        return adapted(first, 6, numbers, adapt) + adapted(second, 6, numbers, adapt) + swing

    d6_left = words["rd"] - 10 * words["converge"]
    if words["grand"]:
        d6_left -= 100
    d6_rolled = d6_left
    if words["omit"]:
        d6_rolled = 10 if d6_left == words["rd"] else 0
    fixed = sum(NUMBERS[order] for order in used) + words["mod"] + 3 * (d6_left - d6_rolled)
    total = icepool.map(base_score, icepool.d6, icepool.d6) + d6_rolled @ die(6) + fixed
    if words["grand"]:
        total += die(1000)
    if not words["kuze"]:
        total += words["converge"] @ die(100)
        return float(total.probability(">=", target))

    kuze_sums = _kuze_sums(words["converge"], target - total.min_outcome(), numbers, adapt, chain)
    miss = 0
    for value, weight in total.items():
        shortfall = max(0, target - value)
        miss += float(Fraction(weight, total.denominator())) * sum(kuze_sums[:shortfall])
    return 1 - miss


def _effective_adapt(words):
    if words.get("force-adapt"):
        return words["adapt"]
    if words.get("no-adapt"):
        return 0
    return max(0, words["adapt"])


def _kuze_sums(count, limit, numbers, adapt, chain):
    """Return the chance of each sum under the limit, by rolling the dice owed one at a time."""
    faces = [
        (adapted(face, 100, numbers, adapt), f"{face:02}".count("0")) for face in range(1, 101)
    ]
    finished = [0.0] * max(0, limit)
    unfinished = {(count, 0): 1.0}  # The chance of each pair of dice owed and sum so far.
    for _ in range(chain):
        after = defaultdict(float)
        for (owed, value), chance in unfinished.items():
            if chance <= 1e-16:
                continue
            for score, free in faces:
                if value + score < limit:
                    after[owed - 1 + free, value + score] += chance / 100
        unfinished = {}
        for (owed, value), chance in after.items():
            if owed:
                unfinished[owed, value] = chance
            else:
                finished[value] += chance
    return finished
