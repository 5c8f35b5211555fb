"""The arguments that every check takes. A form shows each only while it can do something."""

from collections.abc import Callable
from typing import Any

from aoe_tui.api import (
    CRITICAL,
    FUMBLE,
    MOD,
    TOTAL,
    WHO,
    Argument,
    Choice,
    Command,
    Prefill,
    View,
    actions,
    message,
    prefill_total,
    read_sum,
)
from aoe_tui.games.aoe.character.costs import can_pay
from aoe_tui.games.aoe.character.kit import Purpose
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, converges_left, has_grand_left
from aoe_tui.games.aoe.character.traits import describe_ability
from aoe_tui.games.aoe.checks.advice import (
    Planner,
    SkillArgument,
    own_picks,
    support_picks,
    usual_skill_of,
)
from aoe_tui.games.aoe.checks.attempt import USE, Attempt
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
)
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import SKILL, SUPPORT
from aoe_tui.games.aoe.checks.ways import support_text

_AttemptPrefiller = Callable[[View[Sheet], Attempt], Prefill | None]
"""Returns how a form shows one argument of a planned check, or None to leave it out."""

DICE_OPTIONS: list[Argument[Any]] = [CONVERGE, GRAND, KUZE, ADAPT_ZERO, OMIT, NO_ADAPT, FORCE_ADAPT]
"""The arguments that change which dice are rolled, or how they count."""

USUAL_CHECK_KEYS = ("kuze", "adapt-zero", "skill", "support", "converge")
"""The boxes that a check's form opens with. The first two appear only after a convergence."""


def check_arguments(planner: Planner, prefix: str = "") -> list[Argument[Any]]:
    """Return the arguments of the check that `planner` plans, in the order of the form.

    `prefix` goes before each key, for a verb that has a second check, such as the defender's.
    """

    def on_form(argument: Argument[Any], prefill: _AttemptPrefiller) -> Argument[Any]:
        def prefill_if_planned(view: View[Sheet], command: Command) -> Prefill | None:
            attempt = planner(view, command)
            return prefill(view, attempt) if attempt else None

        starts_row = argument.key == SKILL.key
        return argument.prefixed(prefix).with_prefill(prefill_if_planned, new_row=starts_row)

    skill = SkillArgument(
        SKILL.key, SKILL.value_type, spends=True, seat=SKILL.seat, planner=planner
    )
    return [
        on_form(skill, _prefill_skills),
        on_form(SUPPORT, _prefill_support),
        on_form(USE, _prefill_orders),
        *(on_form(option, _dice_option_prefiller(option.key)) for option in DICE_OPTIONS),
        on_form(MOD, lambda view, attempt: Prefill()),
        on_form(TOTAL, _prefill_total_if_rolled),
        on_form(CRITICAL, _prefill_critical_or_fumble),
        on_form(FUMBLE, _prefill_critical_or_fumble),
    ]


def main_action_planner(
    purpose: Purpose, others: Callable[[View[Sheet], Actor, Command], list[Actor]]
) -> Planner:
    """Return the planner for a verb whose check is the main action of the character it names.

    `others` gives those whom the check is against.
    """

    def planner(view: View[Sheet], command: Command) -> Attempt:
        who = view.who(command[WHO])
        against = others(view, who, command)
        return plan_check(view, who, purpose, command, actions.slot_of(view, who), against)

    return planner


def _prefill_skills(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    """List the skills that the roller can choose and pay for, with the usual one ticked."""
    who = attempt.who
    is_hasted = attempt.slot is not None and attempt.slot.source == "cut-in"
    haste_cost = [message("trait.hasted")] if is_hasted else []
    choices = [
        Choice(skill.name, describe_ability(view, who, skill, *haste_cost), skill.text)
        for _, skill in own_picks(view, attempt)
        if can_pay(who, skill)
    ]
    if not choices:
        return None
    ticked = tuple(skill.name for skill in usual_skill_of(view, attempt))
    return Prefill(ticked, choices, ticks=True)


def _prefill_support(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    """List the support skills that the roller's allies can add to the check."""
    choices = [
        Choice(support_text(pick), describe_ability(view, *pick), pick[1].text)
        for pick in support_picks(view, attempt)
        if can_pay(*pick)
    ]
    if not choices:
        return None
    return Prefill((), choices, ticks=True)


def _prefill_orders(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    """List the roller's orders for a purpose check, all ticked, so that the GM can narrow them."""
    owned = attempt.who.sheet.orders
    if not owned or attempt.purpose != "purpose":
        return None
    return Prefill(owned, [Choice(order) for order in owned], ticks=True)


def _dice_option_prefiller(key: str) -> _AttemptPrefiller:
    """Return the prefiller of one of `DICE_OPTIONS`, for a check that is made from a sheet."""

    def prefill(view: View[Sheet], attempt: Attempt) -> Prefill | None:
        if attempt.stand_in:
            return None
        return prefill_dice_option(
            key,
            attempt.hand,
            attempt.command,
            converges_left(attempt.roller),
            grand_left=has_grand_left(attempt.who),
        )

    return prefill


def prefill_dice_option(
    key: str, hand: Hand, command: Command, convergences_left: int, *, grand_left: bool
) -> Prefill | None:
    """Return how a form shows one of `DICE_OPTIONS`, or None if this hand has no use for it."""
    if key == CONVERGE.key:
        return _prefill_converge(hand, convergences_left)
    if key == GRAND.key:
        useful = grand_left and hand.rd_on_one >= GRAND_CONVERGENCE
    elif key == KUZE.key:
        converges = command.get(CONVERGE, 0) > 0 or command.get(GRAND, False)
        useful = hand.may_kuze and converges
    elif key == ADAPT_ZERO.key:
        useful = hand.adapt != 0 and command.get(KUZE, False)
    elif key == OMIT.key:
        useful = hand.rd > OMIT_THRESHOLD
    elif key == NO_ADAPT.key:
        useful = hand.adapt > 0
    else:  # FORCE_ADAPT
        useful = hand.adapt < 0
    return Prefill(False) if useful else None


def _prefill_converge(hand: Hand, convergences_left: int) -> Prefill | None:
    """List each number of convergences that they have both the uses and the RD for."""
    maximum = min(convergences_left, hand.rd // CONVERGENCE)
    if maximum == 0:
        return None
    choices = [Choice(str(count)) for count in range(maximum + 1)]
    return Prefill(0, choices, note=message("converge.of", left=convergences_left))


def _prefill_total_if_rolled(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    """Take a typed total, unless a stat block's fixed number leaves no dice to roll."""
    if attempt.stand_in and not read_sum(attempt.stand_in).pools:
        return None
    return prefill_total(attempt.who)


def _prefill_critical_or_fumble(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    """Ask about the base dice of a typed total. A stat block's value has no base dice."""
    if TOTAL in attempt.command and not attempt.stand_in:
        return Prefill(False)
    return None
