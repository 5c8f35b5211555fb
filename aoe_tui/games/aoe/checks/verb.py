"""The `check` verb: any check that takes no turn, from a sheet or from loose numbers."""

from typing import Any

from msgspec.structs import replace

from aoe_tui.api import (
    AS_TYPED,
    FLAG,
    GROUP,
    GROUP_CHECK_ODDS,
    GROUP_TOTALS,
    IN_ODDS,
    MOD,
    NUMBER,
    TOTAL,
    ActionContext,
    Argument,
    Choice,
    Command,
    OneOf,
    Prefill,
    Refusal,
    Result,
    SeatRule,
    Verb,
    View,
    first_roller,
    for_lone_roller,
    label,
    message,
    refuse_totals,
    run_group_check,
)
from aoe_tui.games.aoe.character.kit import PURPOSES, Purpose
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks import loose, narrative
from aoe_tui.games.aoe.checks.arguments import (
    DICE_OPTIONS,
    USUAL_CHECK_KEYS,
    check_arguments,
    prefill_dice_option,
)
from aoe_tui.games.aoe.checks.attempt import USE, Attempt
from aoe_tui.games.aoe.checks.dice import CONVERGENCE
from aoe_tui.games.aoe.checks.making import judge_check, pay_and_roll, plan_check
from aoe_tui.games.aoe.checks.purposes import FAVOURED
from aoe_tui.games.aoe.checks.results import check_result
from aoe_tui.games.aoe.checks.selection import SKILL, SUPPORT


def _prefill_kind(view: View[Sheet], command: Command) -> Prefill | None:
    """List the kinds with the orders that they favour, for a named character's purpose check."""
    if command.get(FOR, "purpose") != "purpose" or GROUP not in command:
        return None
    choices = []
    for kind, favoured in FAVOURED.items():
        note = label("purpose", kind)
        if favoured:
            note = message("check.favours", kind=note, orders=favoured)
        choices.append(Choice(kind, note))
    return Prefill(choices=choices)


def _if_kind_favours_orders(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if FAVOURED[command[KIND]] else None


def _if_scene_is_open(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if view.state.scene else None


FOR = Argument(
    "for",
    OneOf(PURPOSES, "timing"),
    prefill=lambda view, command: Prefill("purpose"),
    seat=AS_TYPED,
)
VS = Argument("vs", NUMBER, prefill=lambda view, command: Prefill(focused=True), seat=IN_ODDS)
KIND = Argument(
    "kind",
    OneOf(tuple(FAVOURED), "purpose"),
    topic="purpose-kind",
    prefill=_prefill_kind,
    seat=AS_TYPED,
)
ONLY_FAVOURED = Argument("favoured", FLAG, prefill=_if_kind_favours_orders, seat=AS_TYPED)
RETRY = Argument("retry", FLAG, prefill=_if_scene_is_open)


def _run_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll a check for everyone whom the command names, or a loose one if it names nobody."""
    if not command.get(GROUP):
        _refuse_sheet_arguments(command)
        refuse_totals(command)
        return loose.roll_loose_check(ctx, command, command.get(VS))
    _refuse_loose_numbers(command)
    return run_group_check(ctx, command, lambda who, own: _roll_for(ctx, who, own))


def _refuse_sheet_arguments(command: Command) -> None:
    """Refuse the arguments that mean nothing without a sheet."""
    for argument in (SKILL, SUPPORT, KIND, RETRY):
        if command.values.get(argument.key):
            raise Refusal("check.needs-name", key=argument.key)


def _refuse_loose_numbers(command: Command) -> None:
    """Refuse the values that a sheet supplies. `critical` is still allowed as a flag."""
    for argument in (loose.ORDERS, loose.RD, loose.ADAPT, loose.CRITICAL):
        if argument in command and not isinstance(command.values[argument.key], bool):
            raise Refusal("check.has-sheet", key=argument.key)


def _roll_for(ctx: ActionContext[Sheet], who: Actor, command: Command) -> Result:
    """Roll one character's check, after charging for it if it is a retry."""
    if command.get(RETRY):
        narrative.charge(ctx, who)
    attempt = _plan_for(ctx, who, command)
    roll = pay_and_roll(ctx, attempt).roll
    name = label("purpose", command[KIND]) if KIND in command else None
    return check_result(*judge_check(ctx, attempt, roll, command.get(VS), name))


def _plan_for(view: View[Sheet], who: Actor, command: Command) -> Attempt:
    """Plan one character's check. `favoured` narrows it to the orders that its kind favours."""
    purpose: Purpose = command.get(FOR, "purpose")
    if KIND in command and purpose != "purpose":
        raise Refusal("check.kind")
    if command.get(ONLY_FAVOURED):
        favoured = FAVOURED[command[KIND]]
        if not favoured:
            raise Refusal("check.none-favoured", kind=label("purpose", command[KIND]))
        allowed = command.get(USE, who.sheet.orders)
        command = command.with_values(use=tuple(order for order in allowed if order in favoured))
    return plan_check(view, who, purpose, command)


def _plan_for_form(view: View[Sheet], command: Command) -> Attempt:
    """Plan the check of the first character named, whose sheet decides what the form shows."""
    return _plan_for(view, first_roller(view, command), command)


def _without_effects(view: View[Sheet], pc: Actor, command: Command) -> Command:
    """Refuse a seat a check whose success does something, unless it only weighs one with `vs`.

    With no number to beat it would always succeed, and it takes no turn.
    """
    attempt = _plan_for(view, pc, command)
    if VS not in command and attempt.purpose != "attack":
        for rider in attempt.payoff.effects:
            if rider.reaches_someone or rider.summon or rider.becomes:
                raise Refusal("check.gm-judges", name=rider.name)
    return command


def _also_for_loose_checks(argument: Argument[Any]) -> Argument[Any]:
    """Return an argument that every check has, made to work without a name as well.

    With no sheet, only the typed RD limit convergence, and `critical` may also be a number.
    """
    if argument.key == loose.CRITICAL.key:
        return replace(loose.CRITICAL, prefill=argument.prefill)
    if argument.key == TOTAL.key:
        argument = for_lone_roller(argument)
    is_dice_option = any(option.key == argument.key for option in DICE_OPTIONS)

    def prefill(view: View[Sheet], command: Command) -> Prefill | None:
        if command.get(GROUP):
            return argument.prefill(view, command)
        if is_dice_option:
            hand = loose.loose_hand(command)
            convergences = hand.rd // CONVERGENCE
            return prefill_dice_option(argument.key, hand, command, convergences, grand_left=True)
        if argument.key == MOD.key:
            return Prefill()
        return None

    return argument.with_prefill(prefill)


_COMMON_ARGUMENTS = [
    _also_for_loose_checks(argument) for argument in check_arguments(_plan_for_form)
]
CHECK = Verb(
    "check",
    (
        replace(GROUP, required=False),
        FOR,
        VS,
        KIND,
        ONLY_FAVOURED,
        loose.ORDERS,
        loose.RD,
        loose.ADAPT,
        *_COMMON_ARGUMENTS,
        RETRY,
        GROUP_TOTALS,
    ),
    _run_check,
    rolls=True,
    odds_measure=GROUP_CHECK_ODDS,
    usual=("for", "vs", "orders", "rd", "adapt", *USUAL_CHECK_KEYS, "kind", "totals", "use", "mod"),
    seat=SeatRule(restrict=_without_effects, odds="chance"),
)
