"""Rolling a command, with its dice in the order that BCDice draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from aoe_tui.core.dice.bcdice.arithmetic import D66, dice_in, fixed, value
from aoe_tui.core.dice.bcdice.budget import DiceBudget, Face, Group, groups_of, values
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
from aoe_tui.core.dice.check import Pool
from aoe_tui.core.dice.resolver import Resolver


@dataclass(frozen=True)
class Run:
    """One throw of a command. Where dice are compared one by one, `total` counts those that succeed."""

    groups: list[Group]
    """One for each roll in a sum, each round of rerolls, or each exploding die."""
    total: int | None = None
    success: bool | None = None
    highest: int = 0
    """The best of the exploding dice, with the modifier."""
    picks: tuple[str, ...] = ()

    @property
    def faces(self) -> Group:
        return [*chain(*self.groups)]


def throw(request: Request, resolver: Resolver) -> list[Run]:
    cup = DiceBudget(resolver)
    return [_run(request.command, cup) for _ in range(request.repeats or 1)]


def _run(command: DiceCommand, cup: DiceBudget) -> Run:
    match command:
        case Sum():
            return _sum(command, cup)
        case Calculation():
            return Run([], fixed(command.expression))
        case Separate():
            return _counted(cup.throw(command.pools), command.comparison)
        case Reroll():
            return _reroll(command, cup)
        case Exploding():
            return _exploding(command, cup)
        case TwoDigits():
            return _two_digits(command, cup)
        case Tally():
            return Run(cup.throw([command.pool]))
        case Pick():
            return _pick(command, cup)


def _sum(command: Sum, cup: DiceBudget) -> Run:
    comparison = command.comparison
    dice = list(dice_in(command.expression))
    check = as_check(command.expression)
    if check and all(each.sides != D66 for each in dice):
        roll = cup.roll(check)
        success = (
            cup.resolver.judge(roll, lambda each: comparison.holds(each.total))
            if comparison
            else None
        )
        return Run(groups_of(roll), roll.total, success)
    pools = [
        Pool(2 * each.count, 6) if each.sides == D66 else Pool(each.count, each.sides)
        for each in dice
    ]
    groups = {
        each: _paired(group) if each.sides == D66 else group
        for each, group in zip(dice, cup.throw(pools), strict=True)
    }
    total = value(command.expression, lambda each: each.score(values(groups[each])))
    return Run(list(groups.values()), total, comparison.holds(total) if comparison else None)


def _paired(group: Group) -> Group:
    pairs = zip(group[::2], group[1::2], strict=True)
    return [Face(10 * tens.value + ones.value, tens.typed or ones.typed) for tens, ones in pairs]


def _hits(comparison: Comparison, scores: Iterable[int]) -> int:
    return sum(map(comparison.holds, scores))


def _counted(groups: list[Group], comparison: Comparison | None) -> Run:
    return Run(groups, _hits(comparison, values([*chain(*groups)])) if comparison else None)


def _reroll(command: Reroll, cup: DiceBudget) -> Run:
    groups, pools = [], list(command.pools)
    while pools:
        thrown = cup.throw(pools)
        groups += thrown
        earned = [_hits(command.again, values(group)) for group in thrown]
        pools = [
            Pool(count, pool.sides) for count, pool in zip(earned, pools, strict=True) if count
        ]
    return _counted(groups, command.comparison)


def _exploding(command: Exploding, cup: DiceBudget) -> Run:
    groups = []
    for sides in (pool.sides for pool in command.pools for _ in range(pool.count)):
        group = [cup.die(sides)]
        while group[-1].value >= command.threshold:
            group.append(cup.die(sides))
        groups.append(group)
    sums = [sum(values(group)) for group in groups]
    if command.comparison:
        return Run(groups, _hits(command.comparison, (each + command.modifier for each in sums)))
    return Run(groups, sum(sums) + command.modifier, highest=max(sums) + command.modifier)


def _two_digits(command: TwoDigits, cup: DiceBudget) -> Run:
    [group] = cup.throw([Pool(2, 6)])
    ordered = group if command.order in ("", "N") else sorted(group, reverse=command.order == "D")
    return Run([group], _paired(ordered)[0].value)


def _pick(command: Pick, cup: DiceBudget) -> Run:
    left = list(command.items)
    groups = cup.throw([Pool(1, len(left) - taken) for taken in range(command.count)])
    return Run(groups, picks=tuple(left.pop(face.value - 1) for [face] in groups))
