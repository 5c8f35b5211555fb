"""Rolling a command, with its dice in the order that BCDice draws them."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from aoe_tui.core.dice.arithmetic import D66, Dice, constant, dice_in, evaluate
from aoe_tui.core.dice.bcdice.budget import DiceBudget, Face, Group, face_values, groups_of
from aoe_tui.core.dice.bcdice.commands import (
    Calculation,
    Comparison,
    DiceCommand,
    Exploding,
    Pick,
    Request,
    Reroll,
    Separate,
    Sum,
    Tally,
    TwoDigits,
)
from aoe_tui.core.dice.bcdice.sums import as_check
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver


class Run(Struct, frozen=True):
    """The outcome of throwing a command once."""

    groups: list[Group]
    """One for each roll in a sum, each round of rerolls, or each exploding die."""
    total: int | None = None
    """Where dice are compared one by one, this is how many of them succeed."""
    success: bool | None = None
    """Whether a sum met its comparison, if it has one."""
    highest: int = 0
    """The best of the exploding dice, with the modifier."""
    picks: tuple[str, ...] = ()
    """The items that a `choice` drew."""

    @property
    def faces(self) -> Group:
        """The faces of all the groups, in order."""
        return list(chain.from_iterable(self.groups))


def throw(request: Request, resolver: Resolver) -> list[Run]:
    """Roll a request's command, once or as often as it is repeated."""
    budget = DiceBudget(resolver)
    times = 1 if request.repeats is None else request.repeats
    return [_throw_once(request.command, budget) for _ in range(times)]


def _throw_once(command: DiceCommand, budget: DiceBudget) -> Run:
    match command:
        case Sum():
            return _throw_sum(command, budget)
        case Calculation():
            return Run([], constant(command.expression))
        case Separate():
            return _compare_each_die(budget.throw(command.pools), command.comparison)
        case Reroll():
            return _throw_reroll(command, budget)
        case Exploding():
            return _throw_exploding(command, budget)
        case TwoDigits():
            return _throw_two_digits(command, budget)
        case Tally():
            return Run(budget.throw([command.pool]))
        case Pick():
            return _throw_pick(command, budget)


def _throw_sum(command: Sum, budget: DiceBudget) -> Run:
    """Roll a sum. A plain one is rolled as a check, and any other is worked out from its faces."""
    comparison = command.comparison
    rolls = list(dice_in(command.expression))
    check = as_check(command.expression)
    if check and all(dice.sides != D66 for dice in rolls):
        return _throw_check(check, comparison, budget)
    thrown = budget.throw([_pool_for(dice) for dice in rolls])
    groups = {}
    for dice, group in zip(rolls, thrown, strict=True):
        groups[dice] = _as_two_digits(group) if dice.sides == D66 else group
    total = evaluate(command.expression, lambda dice: dice.score(face_values(groups[dice])))
    success = comparison.holds(total) if comparison else None
    return Run(list(groups.values()), total, success)


def _throw_check(check: Check, comparison: Comparison | None, budget: DiceBudget) -> Run:
    """Roll a plain sum, and let the resolver judge it."""
    roll = budget.roll(check)
    if comparison is None:
        return Run(groups_of(roll), roll.total)
    success = budget.resolver.judge(roll, lambda outcome: comparison.holds(outcome.total))
    return Run(groups_of(roll), roll.total, success)


def _pool_for(dice: Dice) -> Pool:
    """Return the real dice to throw, which are two D6 for each D66."""
    if dice.sides == D66:
        return Pool(2 * dice.count, 6)
    return Pool(dice.count, dice.sides)


def _as_two_digits(group: Group) -> Group:
    """Read each two faces as the tens and the ones of one."""
    pairs = zip(group[::2], group[1::2], strict=True)
    return [Face(10 * tens.value + ones.value, tens.typed or ones.typed) for tens, ones in pairs]


def _count_hits(comparison: Comparison, scores: Iterable[int]) -> int:
    return sum(1 for score in scores if comparison.holds(score))


def _compare_each_die(groups: list[Group], comparison: Comparison | None) -> Run:
    """Return a run whose total counts the dice that succeed. With no comparison, it has none."""
    if comparison is None:
        return Run(groups)
    hits = sum(_count_hits(comparison, face_values(group)) for group in groups)
    return Run(groups, hits)


def _throw_reroll(command: Reroll, budget: DiceBudget) -> Run:
    """Throw in rounds, each with the dice that the one before it earned."""
    groups = []
    pools = list(command.pools)
    while pools:
        thrown = budget.throw(pools)
        groups += thrown
        earned = []
        for pool, group in zip(pools, thrown, strict=True):
            if count := _count_hits(command.again, face_values(group)):
                earned.append(Pool(count, pool.sides))
        pools = earned
    return _compare_each_die(groups, command.comparison)


def _throw_exploding(command: Exploding, budget: DiceBudget) -> Run:
    """Throw each die until it stops exploding, before the next one."""
    groups = []
    for pool in command.pools:
        for _ in range(pool.count):
            group = [budget.throw_die(pool.sides)]
            while group[-1].value >= command.threshold:
                group.append(budget.throw_die(pool.sides))
            groups.append(group)
    sums = [sum(face_values(group)) for group in groups]
    scores = [die_sum + command.modifier for die_sum in sums]
    if command.comparison:
        return Run(groups, _count_hits(command.comparison, scores))
    highest = max(scores, default=command.modifier)
    return Run(groups, sum(sums) + command.modifier, highest=highest)


def _throw_two_digits(command: TwoDigits, budget: DiceBudget) -> Run:
    [group] = budget.throw([Pool(2, 6)])
    if command.order in ("A", "S"):
        ordered = sorted(group)
    elif command.order == "D":
        ordered = sorted(group, reverse=True)
    else:
        ordered = group
    [result] = _as_two_digits(ordered)
    return Run([group], result.value)


def _throw_pick(command: Pick, budget: DiceBudget) -> Run:
    """Draw each item with a die that has a side for every item still left."""
    left = list(command.items)
    groups = budget.throw([Pool(1, len(left) - taken) for taken in range(command.count)])
    picks = []
    for [face] in groups:
        picks.append(left.pop(face.value - 1))
    return Run(groups, picks=tuple(picks))
