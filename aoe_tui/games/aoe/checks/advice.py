"""The shortlist of ways to spend on a check, for advice to weigh.

A way's price is its UPs, its skills that take RD or a limited use, its convergences and its grand
convergence.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from aoe_tui.api import (
    GROUP,
    MOD,
    Argument,
    Check,
    Command,
    Refusal,
    View,
    actions,
    fixed,
    sum_terms,
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.orders import sum_of
from aoe_tui.games.aoe.character.sheet import Sheet, converges_left, may_converge
from aoe_tui.games.aoe.checks.attempt import USE, Attempt
from aoe_tui.games.aoe.checks.bundles import Bundle, Bundler, Group, Offer
from aoe_tui.games.aoe.checks.dice import (
    ADAPT_ZERO,
    CONVERGE,
    CONVERGENCE,
    FORCE_ADAPT,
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
from aoe_tui.games.aoe.checks.selection import (
    SKILL,
    SUPPORT,
    meets_condition,
    skills_for,
    usual_skill,
)

Planner: TypeAlias = Callable[[View[Sheet], Command], Attempt | None]
"""Returns the check that a half-filled form is about, or None if there will be none."""


class Way(NamedTuple):
    """One way to spend on a check: its arguments and its price, and what it then rolls."""

    values: Mapping[str, object]
    price: tuple[int, ...]
    dice: Check
    bonus: int
    power: int


class _Throw(NamedTuple):
    """One way to roll a hand."""

    values: dict[str, object]
    price: tuple[int, int]
    """Its convergences, and its grand convergence."""
    dice: Check


def own_offers(view: View[Sheet], attempt: Attempt) -> list[Offer]:
    """Return the skills that the roller can choose for a check."""
    who = attempt.who
    barred = attempt.slot.barred if attempt.slot else ()
    others = attempt.others_in(view)
    return [
        (who, skill)
        for skill in skills_for(who, attempt.purpose)
        if skill.name not in barred and meets_condition(view, who, skill, others)
    ]


def usual_skill_of(view: View[Sheet], attempt: Attempt) -> list[Skill]:
    """Return the skill that a check would use if it named none."""
    return usual_skill(view, attempt.who, attempt.purpose, attempt.slot, attempt.others_in(view))


def support_offers(view: View[Sheet], attempt: Attempt) -> list[Offer]:
    """Return the support skills that the roller's allies can add to a check."""
    offers = []
    for ally in view.state.present(attempt.who.side):
        if ally is attempt.who or ally.gone:
            continue
        for skill in ally.sheet.skills:
            fits = skill.support and skill.fits(attempt.purpose)
            if fits and meets_condition(view, ally, skill, attempt.others_in(view)):
                offers.append((ally, skill))
    return offers


@dataclass(frozen=True)
class SkillArgument(Argument[tuple[str, ...]]):
    """A check's `skill` argument, which gives advice the shortlist for all of its spending."""

    planner: Planner = field(kw_only=True)

    def shortlist(
        self,
        view: View[Sheet],
        at_roll: View[Sheet],
        command: Command,
        check_stop: Callable[[], None],
    ) -> list[Way] | None:
        """Return ways that include the best at each price, or None to have every way tried."""
        if command.verb == "check":
            if not command.get(GROUP):
                return _loose_ways(command)
            if len(view.find_group(command[GROUP])) > 1:
                return None  # Each of them has to afford it, from a sheet of their own.
        attempt = self.planner(view, command)
        if attempt is None or (command.get(FORCE_ADAPT) and attempt.hand.adapt < 0):
            return None  # With a negative adaptation, more RD can hurt.
        if command.verb == "romance" and view.state.running:
            attempt = replace(attempt, slot=actions.slot_of(view, attempt.who))

        offers = [] if SKILL in command else own_offers(view, attempt)
        if SUPPORT not in command:
            offers += support_offers(view, attempt)
        if any(skill.varies or skill.hits > 1 for _, skill in offers) or view.skills:
            return None
        payers = at_roll.state.characters
        offers = [(payers[owner.id], skill) for owner, skill in offers if skill.uses_left != 0]
        roller = payers[attempt.who.id]
        unspent = replace(attempt, who=roller, skills=attempt.skills if SKILL in command else ())
        return _SheetWays(unspent, offers, usual_skill_of(view, attempt)).list_all(check_stop)


def _loose_ways(command: Command) -> list[Way]:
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


class _SheetWays:
    """Lists the ways of a check from a sheet: each good bundle, with each way to roll it."""

    def __init__(self, attempt: Attempt, offers: Sequence[Offer], usual: list[Skill]) -> None:
        """`attempt` has only what its command names, and has paid for that."""
        self._attempt = attempt
        self._bundler = Bundler(attempt, offers)
        self._usual = [] if SKILL in attempt.command else usual
        self._throws_by_rd: dict[tuple[int, bool], list[_Throw]] = {}

    def list_all(self, check_stop: Callable[[], None]) -> list[Way]:
        """Return the ways in the order that ties go: by the RD paid, then the skills named."""
        as_it_is = self._bundler.free_bundle(self._usual)
        [first_ways] = self._ways_of(Group(), [as_it_is])
        ranked = []
        for group, bundles in self._bundler.best_bundles(check_stop).items():
            check_stop()
            for bundle, ways in zip(bundles, self._ways_of(group, bundles), strict=True):
                ranked.append(((bundle.paid_rd, len(bundle.chosen)), ways))
        ranked.sort(key=itemgetter(0))
        return first_ways + [way for _, ways in ranked for way in ways]

    def _ways_of(self, group: Group, bundles: Sequence[Bundle]) -> Iterator[list[Way]]:
        """Yield the ways of each bundle of one group. They all use the same orders."""
        attempt = self._attempt
        sheet = attempt.who.sheet
        sample_skills = self._bundler.own_skills(bundles[0])
        plain = Command(attempt.command.verb, _without_dice_options(attempt.command))
        planned = replace(attempt, skills=[*attempt.skills, *sample_skills], command=plain)
        base_bonus = sum_terms(planned.check.terms) - sum(
            fixed(skill.mod) for skill in sample_skills
        )
        orders = planned.orders
        base_rd = sheet.rd_on(orders) + sum(
            fixed(ability.extra_rd) for ability in attempt.abilities
        )
        rd_on_each = [sheet.rd_on([order]) for order in orders if order not in group.drained]
        rd_on_one = max(rd_on_each, default=0)
        for bundle in bundles:
            values = self._values_of(bundle)
            bonus = base_bonus + bundle.mod
            ways = []
            for throw in self._throws_with(planned, base_rd + bundle.rd, rd_on_one):
                price = (group.ups, group.paid_skills, *throw.price)
                ways.append(Way(values | throw.values, price, throw.dice, bonus, bundle.power))
            yield ways

    def _values_of(self, bundle: Bundle) -> dict[str, object]:
        """Return the arguments that choose a bundle."""
        values: dict[str, object] = {}
        skills = self._bundler.own_skills(bundle)
        if skills != self._usual:
            values[SKILL.key] = tuple([skill.name for skill in skills])
        if support := self._bundler.support(bundle):
            values[SUPPORT.key] = tuple(map(support_text, support))
        return values

    def _throws_with(self, planned: Attempt, rd: int, rd_on_one: int) -> list[_Throw]:
        """Return the ways to roll so many RD. A stat block's value is rolled only as it is."""
        key = (rd, rd_on_one >= GRAND_CONVERGENCE)
        if key not in self._throws_by_rd:
            who = planned.who
            if planned.stand_in:
                throws = [_Throw({}, (0, 0), Check(planned.check.pools))]
            else:
                usable_rd = statuses.usable_rd(who, rd, main_action=planned.main_action)
                hand = replace(planned.hand, rd=usable_rd, rd_on_one=rd_on_one)
                grand_left = may_converge(who) and not who.sheet.tonight.grand
                command = self._attempt.command
                throws = list(_throws(hand, command, converges_left(who), grand_left=grand_left))
            self._throws_by_rd[key] = throws
        return self._throws_by_rd[key]


def support_text(offer: Offer) -> str:
    """Return how `support=` names an offer."""
    ally, skill = offer
    return f"{ally.name}:{skill.name}"


def _without_dice_options(command: Command) -> dict[str, object]:
    keys = [option.key for option in (CONVERGE, GRAND, KUZE, ADAPT_ZERO, OMIT)]
    return {key: value for key, value in command.values.items() if key not in keys}
