"""What the book asks of a scenario's information checks (3.14-6)."""

from copy import deepcopy
from itertools import product
from math import floor

from aoe_tui.api import Check, Command, Message, View, message, spread_of
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, Tonight
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import SKILL

CLUES_PER_PC = 2
"""A session may need at most this many information checks for each PC."""


def scenario_notes(view: View[Sheet], clue_count: int) -> list[Message]:
    """Hold the clues against the book's limit, and give the averages that targets are set by."""
    pcs = [who for who in view.state.roster if who.kind == "pc" and not (who.gone or who.away)]
    if not pcs:
        return [message("book-check.no-pcs", count=clue_count, each=CLUES_PER_PC)]
    limit = CLUES_PER_PC * len(pcs)
    key = "book-check.too-many" if clue_count > limit else "book-check.clues"
    averages = [
        message("book-check.average", who=who, total=floor(average_roll(view, who) + 0.5))
        for who in pcs
    ]
    return [
        message(key, count=clue_count, limit=limit, pcs=len(pcs)),
        message("book-check.averages", averages=averages),
    ]


def average_roll(view: View[Sheet], who: Actor) -> float:
    """Return the mean of a PC's purpose check as a session starts, with no skill chosen."""
    rested = deepcopy(who)
    rested.sheet.tonight = Tonight()
    rested.statuses = {}
    rested.boosts = []
    return _mean_total(plan_check(view, rested, "purpose", Command("check", {SKILL.key: ()})).check)


def _mean_total(check: Check) -> float:
    """Return a check's mean. Only a passive's formula, such as `4d6kh3`, is estimated."""
    mean = spread_of(Check(check.pools, check.terms)).mean
    for formula in check.formulas:
        low = [[(pool.sides + 1) // 2] * pool.count for pool in formula.pools]
        high = [[pool.sides // 2 + 1] * pool.count for pool in formula.pools]
        mean += (formula.value(low) + formula.value(high)) / 2
    base = check.pools[0]
    sums = [sum(faces) for faces in product(range(1, base.sides + 1), repeat=base.count)]
    criticals = sum(natural in check.critical and natural not in check.fumble for natural in sums)
    fumbles = sum(natural in check.fumble for natural in sums)
    return mean + check.swing * (criticals - fumbles) / len(sums)
