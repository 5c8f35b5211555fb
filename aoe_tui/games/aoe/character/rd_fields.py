"""The sheet's fields for orders and their resource dice, or RD (3.6).

The allotment is what each order holds as a session starts. Gains and costs are kept apart from
it, in `Tonight.rd`, so that they end with the session.
"""

from collections.abc import Mapping

from aoe_tui.api import (
    ActionContext,
    Argument,
    Choice,
    Command,
    Field,
    Number,
    Pairs,
    Prefill,
    Refusal,
    View,
    for_nobody,
)
from aoe_tui.games.aoe.character.orders import (
    MAIN,
    MAX_RD,
    ORDER,
    ORDER_LIST,
    Order,
    default_main,
    require_owned,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

ORDERS = Argument("orders", ORDER_LIST, new_row=True)
RD = Argument("rd", Pairs(ORDER, Number(0, MAX_RD)))
RD_NOW = Argument("rd-now", RD.value_type)


def _put_orders(ctx: ActionContext[Sheet], who: Actor, orders: tuple[Order, ...]) -> None:
    """Set their orders, and drop the RD of any other. A skill with none gets the default Main."""
    if orders:
        validate_orders(orders)
    sheet = who.sheet
    sheet.orders = orders
    sheet.rd = _only_on(orders, sheet.rd)
    sheet.tonight.rd = _only_on(orders, sheet.tonight.rd)
    for skill in sheet.skills:
        if skill.order is None:
            skill.order = default_main(orders)


def _only_on(orders: tuple[Order, ...], rd: Mapping[Order, int]) -> dict[Order, int]:
    return {order: count for order, count in rd.items() if order in orders}


def _prefill_orders(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    """Suggest each Main together with the Subs that attacks and evasion use."""
    suggestions = [Choice(f"{main},AI,DI") for main in MAIN]
    return Prefill(who.sheet.orders, suggestions)


def allotment(who: Actor) -> Mapping[Order, int]:
    """Return the RD that each of their orders starts a session with."""
    return {order: who.sheet.rd.get(order, 0) for order in who.sheet.orders}


def _put_allotment(ctx: ActionContext[Sheet], who: Actor, counts: Mapping[Order, int]) -> None:
    """Allot RD to these orders, and forget this session's gains and costs on them."""
    require_owned(RD.key, counts, who.sheet.orders)
    for order, count in counts.items():
        who.sheet.rd[order] = count
        who.sheet.tonight.rd.pop(order, None)


def _shift_rd(
    ctx: ActionContext[Sheet], who: Actor, sign: int, counts: Mapping[Order, int]
) -> None:
    """Carry out `rd+=` or `rd-=`, which lasts the session and leaves the allotment alone."""
    require_owned(RD.key, counts, who.sheet.orders)
    for order, count in counts.items():
        current = who.sheet.rd_on([order])
        change = sign * count
        if not 0 <= current + change <= MAX_RD:
            raise Refusal("rd.range", who=who, order=order, has=current, most=MAX_RD)
        who.sheet.gain_rd(order, change)


def _prefill_allotment(view: View[Sheet], who: Actor, command: Command) -> Prefill | None:
    """Show the allotment of the orders that are on the form, which may not be saved yet."""
    orders = command.get(ORDERS, who.sheet.orders)
    if not orders:
        return None
    counts = {order: who.sheet.rd.get(order, 0) for order in orders}
    return Prefill(counts, [Choice(order) for order in orders])


def _rd_now(who: Actor) -> Mapping[Order, int]:
    """Return their current RD, or nothing while those equal the allotment."""
    current = who.sheet.rd_now
    return {} if current == allotment(who) else current


def _put_rd_now(ctx: ActionContext[Sheet], who: Actor, counts: Mapping[Order, int]) -> None:
    """Set the current RD of these orders. With none given, all go back to the allotment."""
    require_owned(RD_NOW.key, counts, who.sheet.orders)
    if not counts:
        counts = allotment(who)
    for order, count in counts.items():
        who.sheet.gain_rd(order, count - who.sheet.rd_on([order]))


ORDERS_FIELD = Field(ORDERS, lambda who: who.sheet.orders, _put_orders, prefill=_prefill_orders)
RD_FIELD = Field(RD, allotment, _put_allotment, shift=_shift_rd, prefill=_prefill_allotment)
RD_NOW_FIELD = Field(RD_NOW, _rd_now, _put_rd_now, for_nobody)
