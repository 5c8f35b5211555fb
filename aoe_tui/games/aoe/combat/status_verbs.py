"""What this game adds to `status` and `cure`: lost limbs, being down, and spending RD (3.10)."""

from typing import get_args

from msgspec.structs import replace

from aoe_tui.api import (
    CURE_STATUS,
    GIVE_STATUS,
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
from aoe_tui.games.aoe.character.orders import ORDER, Order, main_orders, require_owned
from aoe_tui.games.aoe.character.sheet import Actor, Limb, Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.combat.events import RdSpent


def _first_named(view: View[Sheet], command: Command) -> Actor:
    """Return the first of the characters whom the command names."""
    return view.sheets(command[GROUP])[0]


def _prefill_limbs(view: View[Sheet], command: Command) -> Prefill | None:
    """List the limbs that they still have, if the status is maimed."""
    who = _first_named(view, command)
    if status_to_give(view, who, command) != Status.MAIMED:
        return None
    choices = [Choice(limb) for limb in get_args(Limb) if limb not in who.sheet.lost_limbs]
    return Prefill((), choices, ticks=True)


def _prefill_spend(view: View[Sheet], command: Command) -> Prefill | None:
    """Show `spend` as a choice of Main order for bound, and as a flag for fear."""
    status = status_to_cure(view, command)
    if status == Status.BOUND:
        orders = main_orders(_first_named(view, command).sheet.orders)
        return Prefill(False, [Choice("no"), *(Choice(order) for order in orders)])
    if status == Status.FEAR:
        return Prefill(False)
    return None


LIMB: Argument[tuple[Limb, ...]] = Argument(
    "limb", ListOf(OneOf(get_args(Limb), "limb")), prefill=_prefill_limbs
)
SPEND = Argument("spend", FlagOr(ORDER), prefill=_prefill_spend)


def _give(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Give a status. Maimed counts limbs in place of turns, and down takes no count."""
    status = status_to_give(ctx, _first_named(ctx, command), command)
    if status == Status.DOWN and TURNS in command:
        raise Refusal("down.no-count")
    limbs = command.get(LIMB, ())
    if limbs:
        count_differs = TURNS in command and command[TURNS] != len(limbs)
        if status != Status.MAIMED or count_differs:
            raise Refusal("maimed.limbs")
        command = command.with_values(turns=len(limbs))
    for who in ctx.sheets(command[GROUP]):
        _lose_limbs(who, limbs)
    return give_status(ctx, command)


def _lose_limbs(who: Actor, limbs: tuple[Limb, ...]) -> None:
    """Record the limbs as lost, and refuse one that is lost already."""
    for limb in limbs:
        if limb in who.sheet.lost_limbs:
            raise Refusal("maimed.again", who=who, limb=label("limb", limb))
    who.sheet.lost_limbs += limbs


def _cure(ctx: ActionContext[Sheet], command: Command) -> Result:
    """End a status. With `spend`, its holders pay RD to end fear or bound themselves."""
    status = status_to_cure(ctx, command)
    spend = command.get(SPEND, False)
    if spend and status not in (Status.FEAR, Status.BOUND):
        raise Refusal("spend.no-cure")
    if status == Status.DOWN:
        return run_for_each(ctx, command, lambda who: _stand_up(ctx, who))
    if not spend:
        return cure_status(ctx, command)
    order = None if spend is True else spend
    return run_for_each(ctx, command, lambda who: _cure_by_spending(ctx, who, status, order))


def _stand_up(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Put someone who is down back up. At 0 HP they need healing instead."""
    require_alive(who)
    if who.up:
        raise Refusal("condition.not-held", who=who, status=label("status", Status.DOWN))
    if who.hp == 0:
        raise Refusal("down.needs-healing", who=who)
    set_condition(ctx, who, "up")


def _cure_by_spending(
    ctx: ActionContext[Sheet], who: Actor, status: str, named_order: Order | None
) -> Result:
    """Spend RD to end fear, at any time, or to end bound, as the main action."""
    sheet = who.sheet
    orders = _orders_to_spend(who, status, named_order)
    takes_action = status == Status.BOUND and who.has(status)
    if takes_action and actions.begin(ctx, who) is None:  # They fell as the action started.
        return {"hp": who.hp}
    ctx.emit(RdSpent(who.ref, count=sheet.rd_on(orders), orders=list(orders)))
    for order in orders:
        sheet.gain_rd(order, -sheet.rd_on([order]))
    cure_status(ctx, Command("cure", {GROUP.key: (who.name,), "status": status}))
    if status == Status.BOUND:
        actions.end(ctx, who)
    return {"hp": who.hp}


def _orders_to_spend(who: Actor, status: str, named_order: Order | None) -> tuple[Order, ...]:
    """Return the orders that lose all their RD: every order for fear, and one Main for bound."""
    owned = who.sheet.orders
    if not owned:
        raise Refusal("spend.no-orders", who=who)
    if named_order:
        if status == Status.FEAR or not main_orders([named_order]):
            raise Refusal("spend.wrong-order")
        require_owned(SPEND.key, [named_order], owned)
        return (named_order,)
    if status == Status.FEAR:
        return owned
    return (main_orders(owned)[0],)


VERBS = (
    replace(GIVE_STATUS.adding(LIMB), run=_give),
    replace(CURE_STATUS.adding(SPEND), run=_cure),
)
