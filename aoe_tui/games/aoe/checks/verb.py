"""`check`: any check that takes no turn, from a sheet or from loose numbers."""

from dataclasses import replace
from typing import Any

from msgspec.structs import replace as altered

from aoe_tui.api import (
    FLAG,
    GROUP,
    MOD,
    NUMBER,
    SUCCESS_ODDS_EACH,
    TOTAL,
    ActionContext,
    Argument,
    Choice,
    Command,
    Displayable,
    FlagOr,
    Number,
    OneOf,
    Prefill,
    Refusal,
    Result,
    Term,
    Verb,
    View,
    label,
    message,
    nonzero_terms,
    run_for_each,
    typed_total,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.character.orders import (
    MAX_RD,
    ORDER_LIST,
    require_owned,
    sum_of,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import PURPOSES, Actor, Purpose, Sheet
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import DICE_WORDS, check_arguments, dice_offer
from aoe_tui.games.aoe.checks.attempt import (
    SKILL,
    SUPPORT,
    USE,
    Attempt,
    judged,
    make,
    outcome_label,
    plan,
    reported,
)
from aoe_tui.games.aoe.checks.dice import CONVERGE, CONVERGENCE, GRAND, Hand, dice_of
from aoe_tui.games.aoe.checks.events import LooseCheckJudged, LooseCheckMade, LooseConverged
from aoe_tui.games.aoe.checks.purposes import FAVOURED


def _if_nameless(view: View[Sheet], command: Command) -> Prefill | None:
    return None if command.get(GROUP) else Prefill()


def _prefill_kind(view: View[Sheet], command: Command) -> Prefill | None:
    def about(kind: str) -> Displayable:
        name = label("purpose", kind)
        return (
            message("check.favours", kind=name, orders=FAVOURED[kind]) if FAVOURED[kind] else name
        )

    is_purpose = command.get(FOR, "purpose") == "purpose" and GROUP in command
    return Prefill(choices=[Choice(kind, about(kind)) for kind in FAVOURED]) if is_purpose else None


def _prefill_favoured(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if FAVOURED[command[KIND]] else None


KIND = Argument(
    "kind", OneOf(tuple(FAVOURED), "purpose"), topic="purpose-kind", prefill=_prefill_kind
)
ONLY_FAVOURED = Argument("favoured", FLAG, prefill=_prefill_favoured)
RETRY = Argument(
    "retry", FLAG, prefill=lambda view, command: Prefill() if board(view).scene else None
)
FOR = Argument("for", OneOf(PURPOSES, "timing"), prefill=lambda view, command: Prefill("purpose"))
VS = Argument("vs", NUMBER, prefill=lambda view, command: Prefill(asks=True))
ORDERS = Argument("orders", ORDER_LIST, topic="loose-orders", prefill=_if_nameless, new_row=True)
RD = Argument("rd", Number(0, 3 * MAX_RD), topic="loose-rd", prefill=_if_nameless)
ADAPT = Argument("adapt", NUMBER, topic="loose-adapt", prefill=_if_nameless)
CRITICAL = Argument("critical", FlagOr(Number(3, 12)), topic="loose-critical")


def _attempt(view: View[Sheet], who: Actor, command: Command) -> Attempt:
    purpose: Purpose = command.get(FOR, "purpose")
    if KIND in command and purpose != "purpose":
        raise Refusal("check.kind")
    if command.get(ONLY_FAVOURED):
        if not (favoured := FAVOURED[command[KIND]]):
            raise Refusal("check.none-favoured", kind=label("purpose", command[KIND]))
        used = tuple(order for order in command.get(USE, who.sheet.orders) if order in favoured)
        command = command.but(use=used)
    return plan(view, who, purpose, command)


def _planned(view: View[Sheet], command: Command) -> Attempt:
    return _attempt(view, view.several(command[GROUP])[0], command)


def _check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if not command.get(GROUP):
        return _loose(ctx, command)
    for argument in (ORDERS, RD, ADAPT, CRITICAL):
        if not isinstance(command.values.get(argument.key, False), bool):
            raise Refusal("check.has-sheet", key=argument.key)
    if TOTAL in command and len(ctx.several(command[GROUP])) > 1:
        raise Refusal("check.one-total")

    def check(who: Actor) -> Result:
        if command.get(RETRY):
            narrative.charge(ctx, who)
        attempt = _attempt(ctx, who, command)
        name = label("purpose", command[KIND]) if KIND in command else None
        return judged(ctx, attempt, make(ctx, attempt), command.get(VS), name)

    return run_for_each(ctx, command, check)


def _loose_hand(command: Command) -> Hand:
    rd, critical = command.get(RD, 0), command.get(CRITICAL, False)
    return Hand(
        command.get(ORDERS, ()),
        rd,
        rd,
        command.get(ADAPT, 0),
        12 if isinstance(critical, bool) else critical,
    )


def _also_loose(argument: Argument[Any]) -> Argument[Any]:
    """Without a name there is no sheet to limit the dice, and `critical` may also widen them."""
    if argument.key == CRITICAL.key:
        return replace(CRITICAL, prefill=argument.prefill)
    plain = next((each for each in DICE_WORDS if each.key == argument.key), None)

    def prefill(view: View[Sheet], command: Command) -> Prefill | None:
        if command.get(GROUP):
            return argument.prefill(view, command)
        hand = _loose_hand(command)
        return (
            dice_offer(plain, hand, command, hand.rd // CONVERGENCE, grand=True)
            if plain
            else Prefill()
            if argument.key == MOD.key
            else None
        )

    return argument.with_prefill(prefill)


def _loose(ctx: ActionContext[Sheet], command: Command) -> Result:
    for argument in (SKILL, SUPPORT, KIND, RETRY):
        if command.values.get(argument.key):
            raise Refusal("check.needs-name", key=argument.key)
    orders = command.get(ORDERS, ())
    if orders:
        validate_orders(orders)
    used = command.get(USE, orders)
    require_owned(USE.key, used, orders)
    check = dice_of(_loose_hand(command), command)
    terms = nonzero_terms(Term(sum_of(used), "orders"), Term(command.get(MOD, 0), "mod"))
    roll = ctx.roll(altered(check, terms=check.terms + terms, given=typed_total(command)))
    if command.get(CONVERGE) or command.get(GRAND):
        ctx.emit(LooseConverged(count=command.get(CONVERGE, 0) + command.get(GRAND, False)))
    ctx.emit(LooseCheckMade(roll))
    success = ctx.resolver.reaches(roll, command[VS]) if VS in command else None
    if VS in command:
        ctx.emit(LooseCheckJudged(target=command[VS], outcome=outcome_label(bool(success))))
    return reported(roll, success)


_WORDS = [_also_loose(argument) for argument in check_arguments(_planned)]
CHECK = Verb(
    "check",
    (
        replace(GROUP, required=False),
        FOR,
        VS,
        KIND,
        ONLY_FAVOURED,
        ORDERS,
        RD,
        ADAPT,
        *_WORDS,
        RETRY,
    ),
    _check,
    rolls=True,
    odds_measure=SUCCESS_ODDS_EACH,
)
