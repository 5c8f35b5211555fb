"""The odds of a nameless check by icepool, from a second reading of the book."""

from fractions import Fraction

import icepool

from tests.games.aoe.checks.test_dice import NUMBERS, adapted


def icepool_chance(orders, used, words, target, chain=40):
    numbers = [NUMBERS[order] for order in orders] + [0] * words["adapt-zero"]
    adapt = (
        words["adapt"]
        if words.get("force-adapt")
        else 0
        if words.get("no-adapt")
        else max(0, words["adapt"])
    )

    def die(sides):
        return icepool.d(sides).map(lambda face: adapted(face, sides, numbers, adapt))

    def base(a, b):
        return (
            adapted(a, 6, numbers, adapt)
            + adapted(b, 6, numbers, adapt)
            + {2: -25, 12: 25}.get(a + b, 0)
        )

    left = words["rd"] - 100 * words["grand"] - 10 * words["converge"]
    rolled = left if not words["omit"] else 10 if left == words["rd"] else 0
    fixed = sum(NUMBERS[order] for order in used) + words["mod"] + 3 * (left - rolled)
    total = (
        icepool.map(base, icepool.d6, icepool.d6)
        + rolled @ die(6)
        + words["grand"] @ die(1000)
        + fixed
    )
    if not words["kuze"]:
        return float((total + words["converge"] @ die(100)).probability(">=", target))
    below = _kuze_below(words["converge"], target - total.min_outcome(), numbers, adapt, chain)
    return 1 - sum(
        float(Fraction(weight, total.denominator())) * sum(below[: max(0, target - value)])
        for value, weight in total.items()
    )


def _kuze_below(count, limit, numbers, adapt, chain):
    """The chance of each sum under the limit, by following the dice that are owed one at a time."""
    done, going = [0.0] * max(0, limit), {(count, 0): 1.0}
    faces = [
        (adapted(face, 100, numbers, adapt), f"{face:02}".count("0")) for face in range(1, 101)
    ]
    for _ in range(chain):
        after = {}
        for (owed, value), chance in going.items():
            for score, free in faces if chance > 1e-16 else ():
                if value + score < limit:
                    after[owed - 1 + free, value + score] = (
                        after.get((owed - 1 + free, value + score), 0) + chance / 100
                    )
        going = {key: chance for key, chance in after.items() if key[0]}
        for (owed, value), chance in after.items():
            done[value] += 0 if owed else chance
    return done
