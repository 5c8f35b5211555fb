"""Quick odds for the many ways to spend on one roll, so that only the best need be weighed.

Spending changes what is rolled, but not what a given sum then achieves. So the rules are run once
with a roll that is equally likely to be any sum, which gives the chance of success at each. The
chance of a way is then the average of that over the way's own dice.

That does not hold for every way, such as one of several hits. Those are weighed by the rules,
unless another that costs no more is plainly as good.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, Protocol, runtime_checkable

import numpy as np

from aoe_tui.core.context import View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import DICE, TOTAL
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.branching import MAX_BRANCHES
from aoe_tui.odds.distribution import Weights, distribution_of
from aoe_tui.odds.exact import odds_of_part
from aoe_tui.odds.formulas import TooHard
from aoe_tui.odds.marked_roll import HUGE_TOTAL, success_by_sum, table_at_roll
from aoe_tui.odds.options import MAX_WAYS, Candidate, Option, Price, within
from aoe_tui.odds.stopping import raise_if_stopped


class Way(Protocol):
    """A way to spend on a roll, as a game describes it."""

    values: Mapping[str, object]
    """The arguments that it adds to the command, by key."""
    price: Price
    dice: Check
    """What it rolls, without any steps."""
    bonus: int
    """What it adds to those dice."""
    power: int
    """Ways of one kind and equal power deal equal damage when they hit, and more is no worse."""
    kind: Hashable
    """All else about it that bears on the odds."""
    dice_count: int
    """Of two ways of one kind that have no estimate, more dice are no worse."""
    estimate: Literal["exact", "twice", "ranks", "none"]
    """What the chance of its roll says of its own.

    It is that, or that of the better of two rolls, or only ranks it within its kind, or neither.
    """
    rolled_first: tuple[Check, Callable[[int], Check | None]] | None
    """A roll that decides its dice, with what gives them for each total, or None for a misfit.

    `dice` then only stands for them.
    """


@runtime_checkable
class Shortlister(Protocol):
    """A spending argument that can list the ways worth trying, for all of its verb's spending."""

    def shortlist(
        self, view: View, at_roll: View, command: Command, check_stop: Callable[[], None]
    ) -> Sequence[Way] | None:
        """Return ways that include the best at each price, or None to have every way tried.

        `at_roll` is the table just before the command rolls, with its own costs paid. A long search
        calls `check_stop` as it goes. A tie goes to the earlier way.
        """


def estimated_shortlist(
    view: View,
    stored: Json,
    command: Command,
    part: Command,
    weigh: Callable[[Candidate], Option | None],
) -> list[Candidate] | None:
    """Return the game's shortlist with its odds for one part of the command, if it has one."""
    spending = grammar_of(view.game)[command.verb].spending
    shortlisters = [argument for argument in spending if isinstance(argument, Shortlister)]
    if not shortlisters or TOTAL in part or DICE in part:
        return None
    marked = part.with_values(total=HUGE_TOTAL)
    at_roll = table_at_roll(view, stored, marked)
    if at_roll is None:  # Nothing is rolled, so nothing is worth spending.
        return [Candidate({}, (), 0, 0)]
    ways = shortlisters[0].shortlist(view, at_roll, command, raise_if_stopped)
    if ways is None:
        return None

    estimated = {place: way for place, way in enumerate(ways) if way.estimate != "none"}
    chances = _chances(view, stored, marked, estimated)
    if chances is None:
        return None
    by_rules = _weighed_ways(ways, chances, weigh)
    if by_rules is None:
        return None
    return _candidates(view, stored, marked, ways, chances, by_rules)


def _candidates(
    view: View,
    stored: Json,
    marked: Command,
    ways: Sequence[Way],
    chances: Mapping[int, float],
    by_rules: Mapping[int, Option],
) -> list[Candidate]:
    """Return the ways that were weighed or have an exact estimate, in their own order."""
    damage_if_hit: dict[tuple[Hashable, int], float] = {}
    candidates = []
    for place, way in enumerate(ways):
        if option := by_rules.get(place):
            candidates.append(Candidate(way.values, way.price, option.chance, option.damage))
        elif way.estimate in ("exact", "twice") and place in chances:
            key = (way.kind, way.power)
            if key not in damage_if_hit:
                try:
                    sure_hit = odds_of_part(view.game, stored, "", marked.with_values(**way.values))
                except Refusal:
                    continue
                damage_if_hit[key] = sure_hit.measures.get("damage") or 0
            chance = chances[place]
            candidates.append(Candidate(way.values, way.price, chance, chance * damage_if_hit[key]))
    return candidates


def _rivals(ways: Sequence[Way], chances: Mapping[int, float]) -> list[list[tuple[int, float]]]:
    """Group the ways that have no exact estimate with those that they can be compared with.

    Each is given as its place and how good its roll is, the cheapest and then the best first.
    """
    groups: defaultdict[Hashable, list[tuple[int, float]]] = defaultdict(list)
    for place, way in enumerate(ways):
        if way.estimate == "none":
            groups[way.kind, way.estimate].append((place, way.bonus))
        elif way.estimate == "ranks" and place in chances:
            groups[way.kind, way.estimate].append((place, chances[place]))

    def order(pair: tuple[int, float]) -> tuple[int, float, int, int]:
        place, roll = pair
        return sum(ways[place].price), -roll, -ways[place].power, -ways[place].dice_count

    return [sorted(group, key=order) for group in groups.values()]


def _has_all_of(way: Way, other: Way) -> bool:
    """Return whether a way has at least another's power and dice, at no higher price."""
    has_the_dice = way.estimate == "ranks" or way.dice_count >= other.dice_count
    return has_the_dice and way.power >= other.power and within(way.price, other.price)


def _weighed_ways(
    ways: Sequence[Way], chances: Mapping[int, float], weigh: Callable[[Candidate], Option | None]
) -> dict[int, Option] | None:
    """Weigh the ways that have no exact estimate, by their places. None if they are too many.

    One is skipped if a legal way of its kind, at no higher price, has as good a roll and power.
    """
    rivals = _rivals(ways, chances)

    def unbeaten_places(is_legal: Callable[[int], bool]) -> Iterator[int]:
        for group in rivals:
            raise_if_stopped()
            kept: list[tuple[Way, float]] = []
            for place, roll in group:
                way = ways[place]
                is_beaten = any(
                    its_roll >= roll and _has_all_of(other, way) for other, its_roll in kept
                )
                if not is_beaten and is_legal(place):
                    kept.append((way, roll))
                    yield place

    if len(list(unbeaten_places(lambda place: True))) > MAX_WAYS:
        return None
    options = {}

    def is_legal(place: int) -> bool:
        if option := weigh(Candidate(ways[place].values, ways[place].price, 0, 0)):
            options[place] = option
        return option is not None

    return {place: options[place] for place in unbeaten_places(is_legal)}


def _throws_of(way: Way) -> list[tuple[float, Check]]:
    """Return the dice that a way may roll with their chances, or none if any is a misfit."""
    if way.rolled_first is None:
        return [(1, way.dice)]
    check, dice_after = way.rolled_first
    first = distribution_of(check)
    if first.totals.size > MAX_BRANCHES:
        return []
    throws = []
    for total, chance in zip(first.totals.tolist(), first.weights.tolist(), strict=True):
        dice = dice_after(total)
        if dice is None:
            return []
        throws.append((chance, dice))
    return throws


def _chances(
    view: View, stored: Json, marked: Command, ways: Mapping[int, Way]
) -> dict[int, float] | None:
    """Return the chance that each way's roll succeeds, leaving out any that cannot be weighed.

    It is None if a reroll follows only some failures, so that it is not the better of two rolls.
    """
    # Hashing a check is slow, and ways that roll the same dice mostly share one.
    samples = {id(way.dice): way for way in ways.values()}
    bonuses: defaultdict[int, set[int]] = defaultdict(set)
    for way in ways.values():
        bonuses[id(way.dice)].add(way.bonus)
    sums: dict[int, tuple[int, Weights]] = {}
    for key, way in samples.items():
        raise_if_stopped()
        with suppress(TooHard):
            if throws := _throws_of(way):
                sums[key] = _sums_of(throws)
    if not sums:
        return {}
    lowest = min(start + min(bonuses[key]) for key, (start, _) in sums.items())
    highest = max(start + odds.size - 1 + max(bonuses[key]) for key, (start, odds) in sums.items())
    may_reroll = any(way.estimate == "twice" for way in samples.values())
    success = success_by_sum(view, stored, marked, lowest, highest, once=may_reroll)
    if len(success.failures) > 1:
        return None

    chances = {}
    for key, (start, weights) in sums.items():
        raise_if_stopped()
        # To roll again after a failure, against the same thing, is to take the better of two.
        best = np.diff(weights.cumsum() ** 2, prepend=0) if True in success.failures else weights
        for bonus in bonuses[key]:
            offset = start + bonus - lowest
            chances[key, bonus] = float((best * success.chances[offset : offset + best.size]).sum())
    return {
        place: chances[id(way.dice), way.bonus]
        for place, way in ways.items()
        if id(way.dice) in sums
    }


def _sums_of(throws: Sequence[tuple[float, Check]]) -> tuple[int, Weights]:
    """Return the lowest sum of some dice that each have a chance, and each sum's from there up."""
    distributions = [(chance, distribution_of(dice)) for chance, dice in throws]
    totals = np.concatenate([distribution.totals for _, distribution in distributions])
    weights = np.concatenate([chance * one.weights for chance, one in distributions])
    start = int(totals.min())
    return start, np.bincount(totals - start, weights).astype(float)
