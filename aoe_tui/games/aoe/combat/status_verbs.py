"""What this game adds to `status` and `cure` (3.10)."""

from dataclasses import replace
from typing import get_args

from aoe_tui.api import (
    CURE,
    GIVE,
    GROUP,
    TURNS,
    ActionContext,
    Argument,
    Choice,
    Command,
    FlagOr,
    ListOf,
    OneOf,
    Prefill,
    Refusal,
    Result,
    View,
    actions,
    cure_status,
    give_status,
    label,
    require_alive,
    run_for_each,
    set_condition,
    status_to_cure,
    status_to_give,
)
from aoe_tui.games.aoe.character.orders import ORDER, Order, mains, require_owned
from aoe_tui.games.aoe.character.sheet import Actor, Limb, Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.combat.events import RdSpent


def _given(view: View[Sheet], command: Command) -> str:
    return status_to_give(view, view.sheets(command[GROUP])[0], command)


def _prefill_limbs(view: View[Sheet], command: Command) -> Prefill | None:
    lost = view.sheets(command[GROUP])[0].sheet.lost_limbs
    choices = [Choice(limb) for limb in get_args(Limb) if limb not in lost]
    return Prefill((), choices, ticks=True) if _given(view, command) == Status.MAIMED else None


def _prefill_spend(view: View[Sheet], command: Command) -> Prefill | None:
    status = status_to_cure(view, command)
    if status == Status.BOUND:
        return Prefill(
            False,
            [Choice(each) for each in ("no", *mains(view.sheets(command[GROUP])[0].sheet.orders))],
        )
    return Prefill(False) if status == Status.FEAR else None


LIMB: Argument[tuple[Limb, ...]] = Argument(
    "limb", ListOf(OneOf(get_args(Limb), "limb")), prefill=_prefill_limbs
)
SPEND = Argument("spend", FlagOr(ORDER), prefill=_prefill_spend)


def _give(ctx: ActionContext[Sheet], command: Command) -> Result:
    status, lost = _given(ctx, command), command.get(LIMB, ())
    if status == Status.DOWN and TURNS in command:
        raise Refusal("down.no-count")
    if lost:
        if status != Status.MAIMED or command.get(TURNS, len(lost)) != len(lost):
            raise Refusal("maimed.limbs")
        command = command.but(turns=len(lost))
    for who in ctx.sheets(command[GROUP]):
        if again := [limb for limb in lost if limb in who.sheet.lost_limbs]:
            raise Refusal("maimed.again", who=who, limb=label("limb", again[0]))
        who.sheet.lost_limbs += lost
    return give_status(ctx, command)


def _cure(ctx: ActionContext[Sheet], command: Command) -> Result:
    status, spend = status_to_cure(ctx, command), command.get(SPEND, False)
    if spend and status not in (Status.FEAR, Status.BOUND):
        raise Refusal("spend.no-cure")
    if status == Status.DOWN:
        return run_for_each(ctx, command, lambda who: _raise(ctx, who))
    if not spend:
        return cure_status(ctx, command)
    return run_for_each(
        ctx, command, lambda who: _spend(ctx, who, status, None if spend is True else spend)
    )


def _raise(ctx: ActionContext[Sheet], who: Actor) -> None:
    require_alive(who)
    if who.up:
        raise Refusal("condition.not-held", who=who, status=label("status", Status.DOWN))
    if not who.hp:
        raise Refusal("down.needs-healing", who=who)
    set_condition(ctx, who, "up")


def _spend(ctx: ActionContext[Sheet], who: Actor, status: str, order: Order | None) -> Result:
    """Fear takes all RD, at any time. Bound takes all of one Main order's, as the main action."""
    sheet, one = who.sheet, Command("cure", {GROUP.key: (who.name,), "status": status})
    if not sheet.orders:
        raise Refusal("spend.no-orders", who=who)
    if order and (status == Status.FEAR or not mains([order])):
        raise Refusal("spend.wrong-order")
    spent = sheet.orders if status == Status.FEAR else (order or mains(sheet.orders)[0],)
    require_owned(SPEND.key, spent, sheet.orders)
    if status == Status.BOUND and who.has(status) and not actions.begin(ctx, who):
        return {"hp": who.hp}
    ctx.emit(RdSpent(who.ref, count=sheet.rd_on(spent), orders=list(spent)))
    for each in spent:
        sheet.gain_rd(each, -sheet.rd_on([each]))
    cure_status(ctx, one)
    if status == Status.BOUND:
        actions.end(ctx, who)
    return {"hp": who.hp}


VERBS = (replace(GIVE.adding(LIMB), run=_give), replace(CURE.adding(SPEND), run=_cure))
