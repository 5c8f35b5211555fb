"""The ways to spend on a check: each good bundle of skills, with each way to roll it.

A way's price is its UPs, its skills that take RD or a limited use, its convergences and its grand
convergence.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from aoe_tui.api import (
    MOD,
    Amount,
    Argument,
    Check,
    Command,
    Refusal,
    expression_check,
    fixed,
    read_sum,
    sum_terms,
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.kit import Ability, Skill
from aoe_tui.games.aoe.character.orders import sum_of
from aoe_tui.games.aoe.character.sheet import converges_left, has_grand_left
from aoe_tui.games.aoe.checks.attempt import USE, Attempt
from aoe_tui.games.aoe.checks.bundles import Bundle, Bundler, Group, Pick
from aoe_tui.games.aoe.checks.circumstances import Circumstances, has_effects
from aoe_tui.games.aoe.checks.dice import (
    ADAPT_ZERO,
    CONVERGE,
    CONVERGENCE,
    GRAND,
    GRAND_CONVERGENCE,
    KUZE,
    NO_ADAPT,
    OMIT,
    OMIT_THRESHOLD,
    Hand,
    dice_of,
)
from aoe_tui.games.aoe.checks.loose import ORDERS, loose_hand
from aoe_tui.games.aoe.checks.selection import SKILL, SUPPORT

Estimate: TypeAlias = Literal["exact", "twice", "ranks", "none"]

_THROW_KEYS = [option.key for option in (CONVERGE, GRAND, KUZE, ADAPT_ZERO, OMIT)]
"""The arguments in which the ways to roll one hand differ."""

_PLENTY_OF_RD = 1000
"""Stands for RD that are yet to be rolled, so that every way to roll them is listed."""


class Way(NamedTuple):
    """One way to spend on a check: its arguments and its price, and what it then rolls."""

    values: Mapping[str, object]
    price: tuple[int, ...]
    dice: Check
    bonus: int
    power: int
    kind: Hashable = None
    dice_count: int = 0
    estimate: Estimate = "exact"
    rolled_first: tuple[Check, Callable[[int], Check | None]] | None = None


class _Throw(NamedTuple):
    """One way to roll a hand."""

    values: dict[str, object]
    price: tuple[int, int]
    """Its convergences, and its grand convergence."""
    dice: Check


def loose_ways(command: Command) -> list[Way]:
    """Return the ways of a check with no sheet, where only the RD limit convergence."""
    hand = loose_hand(command)
    bonus = sum_of(command.get(USE, command.get(ORDERS, ()))) + command.get(MOD, 0)
    throws = _throws(hand, command, hand.rd // CONVERGENCE, grand_left=True)
    return [Way(throw.values, throw.price, throw.dice, bonus, 0) for throw in throws]


def _throws(
    hand: Hand, command: Command, convergences_left: int, *, grand_left: bool
) -> Iterator[_Throw]:
    """Yield the ways to roll a hand that may be the best at their price.

    The Kuze drive and a positive adaptation are free and only ever add, so they are always taken.
    """
    counts = range(min(convergences_left, hand.rd // CONVERGENCE) + 1)
    for count, grand, omit in product(
        [0] if CONVERGE in command else counts,
        [False, True] if grand_left and GRAND not in command else [False],
        [False, True] if hand.rd > OMIT_THRESHOLD and OMIT not in command else [False],
    ):
        converges = count or command.get(CONVERGE)
        adapts_digits = (
            (converges or grand or command.get(GRAND))
            and hand.adapt > 0
            and not command.get(NO_ADAPT)
            and command.get(ADAPT_ZERO, True)
        )
        kuze = hand.may_kuze and command.get(KUZE, True) and bool(converges or adapts_digits)
        chosen: list[tuple[Argument[Any], object]] = [
            (CONVERGE, count),
            (GRAND, grand),
            (KUZE, kuze),
            (ADAPT_ZERO, kuze and bool(adapts_digits)),
            (OMIT, omit),
        ]
        values = {option.key: value for option, value in chosen if value and option not in command}
        try:
            dice = dice_of(hand, command.with_values(**values))
        except Refusal:
            continue
        yield _Throw(values, (count, int(grand)), dice)


class SheetWays:
    """Lists the ways of a check from a sheet: each good bundle, with each way to roll it."""

    def __init__(
        self,
        attempt: Attempt,
        picks: Sequence[Pick],
        traits: Sequence[str],
        usual: list[Skill],
        circumstances: Circumstances,
    ) -> None:
        """`attempt` has only what its command names, and has paid for that.

        The picks and the usual skill are settled for it.
        """
        self._attempt = attempt
        self._circumstances = circumstances
        self._bundler = Bundler(attempt, picks, traits, power_may_hurt=circumstances.power_may_hurt)
        self._usual = [] if SKILL in attempt.command else usual
        self._throws_by_hand: dict[tuple[int, bool, Check, Check], list[_Throw]] = {}

    def as_it_is(self) -> list[Way]:
        """Return the ways that name no skill and no support."""
        [ways] = self._ways_of(Group(), [self._bundler.free_bundle(self._usual)])
        return ways

    def list_all(self, check_stop: Callable[[], None]) -> list[Way]:
        """Return the ways in the order that ties go: by the RD paid, then the skills named."""
        ranked = []
        for group, bundles in self._bundler.best_bundles(check_stop).items():
            check_stop()
            for bundle, ways in zip(bundles, self._ways_of(group, bundles), strict=True):
                ranked.append(((bundle.paid_rd, len(bundle.chosen)), ways))
        ranked.sort(key=itemgetter(0))
        return [way for _, ways in ranked for way in ways]

    def _ways_of(self, group: Group, bundles: Sequence[Bundle]) -> Iterator[list[Way]]:
        """Yield the ways of each bundle of one group. They all use the same orders."""
        attempt = self._attempt
        sheet = attempt.who.sheet
        sample_skills = self._bundler.own_skills(bundles[0])
        sample_support = [skill for _, skill in self._bundler.support(bundles[0])]
        plain = attempt.command.without(*_THROW_KEYS)
        planned = replace(attempt, skills=[*attempt.skills, *sample_skills], command=plain)
        base_bonus = sum_terms(planned.check.terms) - sum(
            fixed(skill.mod) for skill in sample_skills
        )
        abilities = [*planned.abilities, *sample_support]
        repeats = planned.purpose == "attack" and any(ability.hits > 1 for ability in abilities)
        if repeats != self._circumstances.repeats:  # It is listed in the other circumstances.
            yield from ([] for _ in bundles)
            return
        base_bonus += sum_terms(_rolled([skill.mod for skill in sample_support]).terms)
        rolled_modifiers = replace(_rolled([ability.mod for ability in abilities]), terms=())
        of_skills = self._bundler.kind_of(bundles[0])
        estimate = self._estimate_for(abilities)
        orders = planned.orders
        base_rd = sheet.rd_on(orders) + sum(
            fixed(ability.extra_rd) for ability in attempt.abilities
        )
        if orders:
            base_rd += planned.roller.boost("rd")
        rolled_rd = _rolled([ability.extra_rd for ability in abilities])
        spare_rd = _PLENTY_OF_RD if rolled_rd.pools or rolled_rd.formulas else 0
        rd_on_each = [sheet.rd_on([order]) for order in orders if order not in group.drained]
        rd_on_one = max(rd_on_each, default=0)
        for bundle in bundles:
            values = self._values_of(bundle)
            bonus = base_bonus + bundle.mod
            ways = []
            rd = base_rd + bundle.rd
            for throw in self._throws_with(
                planned, rd + spare_rd, rd_on_one, rolled_modifiers, rolled_rd
            ):
                price = (group.ups, group.paid_skills, *throw.price)
                kind: Hashable = of_skills
                if estimate == "none" or self._circumstances.reads_payment:
                    kind = (of_skills, tuple(orders), tuple(throw.values.items()))
                way = Way(
                    values | throw.values,
                    price,
                    throw.dice,
                    bonus,
                    bundle.power,
                    kind,
                    rd,
                    estimate,
                )
                if spare_rd:
                    dice = partial(self._dice_for, planned, throw, rd, rd_on_one, rolled_modifiers)
                    way = way._replace(rolled_first=(rolled_rd, dice))
                ways.append(way)
            yield ways

    def _estimate_for(self, abilities: Sequence[Ability]) -> Estimate:
        """Return what the chance of a single roll says of a check with these skills and items."""
        around = self._circumstances
        if around.roll_reads_payment:
            return "none"
        if around.rerolls:
            return "twice" if around.rerolls_alike and not around.repeats else "none"
        if not around.repeats:
            return "exact"
        return "none" if around.drifts or any(map(has_effects, abilities)) else "ranks"

    def _dice_for(
        self, planned: Attempt, like: _Throw, rd: int, rd_on_one: int, modifiers: Check, rolled: int
    ) -> Check | None:
        """Return a throw's dice once more RD are rolled, or None if those are too few for it."""
        if planned.stand_in:
            return like.dice
        hand = self._hand_with(planned, rd + rolled, rd_on_one)
        try:
            return dice_of(hand, self._attempt.command.with_values(**like.values)).plus(modifiers)
        except Refusal:
            return None

    def _hand_with(self, planned: Attempt, rd: int, rd_on_one: int) -> Hand:
        usable_rd = statuses.usable_rd(planned.who, rd, main_action=planned.main_action)
        return replace(planned.hand, rd=usable_rd, rd_on_one=rd_on_one)

    def _values_of(self, bundle: Bundle) -> dict[str, object]:
        """Return the arguments that choose a bundle."""
        values: dict[str, object] = {}
        skills = self._bundler.own_skills(bundle)
        if skills != self._usual:
            values[SKILL.key] = tuple([skill.name for skill in skills])
        if support := self._bundler.support(bundle):
            values[SUPPORT.key] = tuple(map(support_text, support))
        return values

    def _throws_with(
        self, planned: Attempt, rd: int, rd_on_one: int, modifiers: Check, rolled_rd: Check
    ) -> list[_Throw]:
        """Return the ways to roll so many RD, each with the dice of some modifiers.

        A stat block's value is rolled only as it is. Ways share their dice only if they roll the
        same for more RD.
        """
        key = (rd, rd_on_one >= GRAND_CONVERGENCE, modifiers, rolled_rd)
        if key not in self._throws_by_hand:
            who = planned.roller
            if planned.stand_in:
                throws = [_Throw({}, (0, 0), Check(read_sum(planned.stand_in).pools))]
            else:
                hand = self._hand_with(planned, rd, rd_on_one)
                grand_left = has_grand_left(who)
                command = self._attempt.command
                throws = list(_throws(hand, command, converges_left(who), grand_left=grand_left))
            self._throws_by_hand[key] = [
                throw._replace(dice=throw.dice.plus(modifiers)) for throw in throws
            ]
        return self._throws_by_hand[key]


def _rolled(amounts: Sequence[Amount]) -> Check:
    """Return the sum of those settled amounts that are no plain numbers, and so have dice."""
    check = Check()
    for amount in amounts:
        if isinstance(amount, str):
            check = check.plus(expression_check(amount))
    return check


def support_text(pick: Pick) -> str:
    """Return how `support=` names a pick."""
    ally, skill = pick
    return f"{ally.name}:{skill.name}"
