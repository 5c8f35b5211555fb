"""The sheet's fields, as `add`, `set` and `show` know them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    NAME,
    NAMES,
    NONE,
    NUMBER,
    TEXT,
    ActionContext,
    Argument,
    Choice,
    Command,
    DiceSum,
    Field,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Pairs,
    Prefill,
    Refusal,
    Result,
    View,
    for_anyone,
    for_nobody,
    message,
    sheet_field,
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.orders import (
    MAIN,
    MAX_RD,
    ORDER,
    ORDER_LIST,
    Order,
    mains,
    require_owned,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import TYPES, Actor, Limb, Sheet, Stat, converges_left, stat
from aoe_tui.games.aoe.character.statuses import Status

ORDERS = Argument("orders", ORDER_LIST, new_row=True)
RD = Argument("rd", Pairs(ORDER, Number(0, MAX_RD)))
EXPRESSION = Maybe(DiceSum())


def _is_pc(who: Actor) -> bool:
    return who.kind == "pc"


def _is_foe(who: Actor) -> bool:
    return who.side == "foes"


def _is_boss(who: Actor) -> bool:
    return who.kind == "boss"


def _is_courted(who: Actor) -> bool:
    return who.kind in ("ally", "npc", "boss")


def _prefill_release_dice(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    """A D100 for every three sessions played, and a god's may be D1000s (3.14-7)."""
    count = (view.state.session - 1) // 3
    suggested = [f"{count}d100", f"{count}d1000"] if count else []
    return Prefill(
        who.sheet.release_dice,
        [*map(Choice, (*suggested, NONE))],
        note=message("release.suggested", count=count),
    )


def _has_stat_block(who: Actor) -> bool:
    return who.kind != "pc"


def _has_full_sheet(who: Actor) -> bool:
    return who.kind != "enemy" or bool(who.sheet.orders)


def _put_orders(ctx: ActionContext[Sheet], who: Actor, orders: tuple[Order, ...]) -> None:
    sheet = who.sheet
    if orders:
        validate_orders(orders)
    sheet.orders = orders
    sheet.rd = {order: count for order, count in sheet.rd.items() if order in orders}
    sheet.tonight.rd = {
        order: count for order, count in sheet.tonight.rd.items() if order in orders
    }
    for skill in sheet.skills:
        skill.order = skill.order or next(iter(mains(orders)), None)


def _put_rd(ctx: ActionContext[Sheet], who: Actor, allotment: Mapping[Order, int]) -> None:
    require_owned(RD.key, allotment, who.sheet.orders)
    for order, count in allotment.items():
        who.sheet.rd[order] = count
        who.sheet.tonight.rd.pop(order, None)


def _shift_rd(
    ctx: ActionContext[Sheet], who: Actor, sign: int, counts: Mapping[Order, int]
) -> None:
    require_owned(RD.key, counts, who.sheet.orders)
    for order, count in counts.items():
        if not 0 <= (now := who.sheet.rd_on([order])) + sign * count <= MAX_RD:
            raise Refusal("rd.range", who=who, order=order, has=now, most=MAX_RD)
        who.sheet.gain_rd(order, sign * count)


def _allotment(who: Actor) -> Mapping[Order, int]:
    return {order: who.sheet.rd.get(order, 0) for order in who.sheet.orders}


def _prefill_orders(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    usual = [Choice(f"{main},AI,DI") for main in MAIN]
    return Prefill(who.sheet.orders, usual)


def _prefill_rd(view: View[Sheet], who: Actor, command: Command) -> Prefill | None:
    orders = command.get(ORDERS, who.sheet.orders)
    allotment = {order: who.sheet.rd.get(order, 0) for order in orders}
    return Prefill(allotment, [Choice(order) for order in orders]) if orders else None


def _stat(
    name: Stat, suits: Callable[[Actor], bool] = for_anyone, *, new_row: bool = False
) -> Field[int]:
    def prefill(view: View[Sheet], who: Actor, command: Command) -> Prefill:
        sheet = who.sheet
        drafted = Sheet(command.get(ORDERS, sheet.orders), speed=sheet.speed, unarmed=sheet.unarmed)
        return Prefill((drafted if name in ("speed", "unarmed") else sheet).base(name))

    field = sheet_field(Argument(name, NUMBER, new_row=new_row), suits)
    return replace(field, get=lambda who: who.sheet.base(name), prefill=prefill)


def _put_ups(ctx: ActionContext[Sheet], who: Actor, ups: int) -> None:
    who.sheet.tonight.ups = ups


def _put_converged(ctx: ActionContext[Sheet], who: Actor, count: int) -> None:
    who.sheet.tonight.converged = count


def _rd_now(who: Actor) -> Mapping[Order, int]:
    """Empty while it is as allotted."""
    return {} if who.sheet.rd_now == _allotment(who) else who.sheet.rd_now


def _put_rd_now(ctx: ActionContext[Sheet], who: Actor, counts: Mapping[Order, int]) -> None:
    require_owned("rd-now", counts, who.sheet.orders)
    for order, count in (counts or _allotment(who)).items():
        who.sheet.gain_rd(order, count - who.sheet.rd_on([order]))


def _put_limbs(ctx: ActionContext[Sheet], who: Actor, limbs: int) -> None:
    who.statuses.pop(Status.MAIMED, None)
    if limbs:
        who.statuses[Status.MAIMED.value] = limbs
    who.sheet.lost_limbs = who.sheet.lost_limbs[:limbs]
    statuses.status_given(ctx, who, Status.MAIMED)


FIELDS: list[Field[Any]] = [
    Field(ORDERS, lambda who: who.sheet.orders, _put_orders, prefill=_prefill_orders),
    Field(RD, _allotment, _put_rd, shift=_shift_rd, prefill=_prefill_rd),
    _stat("attack", new_row=True),
    _stat("defence"),
    _stat("speed"),
    _stat("unarmed"),
    sheet_field(Argument("hit", EXPRESSION, new_row=True), _has_stat_block),
    sheet_field(Argument("evade", EXPRESSION), _has_stat_block),
    sheet_field(Argument("initiative", EXPRESSION), _has_stat_block),
    _stat("adapt", _has_full_sheet, new_row=True),
    _stat("craft", _has_full_sheet),
    _stat("romance", _has_full_sheet),
    sheet_field(Argument("critical", Number(3, 12), topic="critical-from"), _has_full_sheet),
    sheet_field(Argument("release", AMOUNT, new_row=True), _is_pc),
    Field(Argument("ups", Number(0, 1000)), lambda who: who.sheet.tonight.ups, _put_ups, _is_pc),
    sheet_field(Argument("exp", AMOUNT), _is_pc),
    Field(Argument("limbs", AMOUNT), statuses.limbs, _put_limbs, _is_pc),
    sheet_field(
        Argument("lost-limbs", ListOf(OneOf(get_args(Limb), "limb")), topic="limb"), for_nobody
    ),
    Field(Argument("rd-now", RD.value_type), _rd_now, _put_rd_now, for_nobody),
    Field(
        Argument("converged", AMOUNT),
        lambda who: who.sheet.tonight.converged,
        _put_converged,
        for_nobody,
    ),
    sheet_field(Argument("sex", Maybe(NAME), new_row=True), _has_full_sheet),
    sheet_field(Argument("age", Maybe(AMOUNT)), _has_full_sheet),
    sheet_field(Argument("type", OneOf(TYPES)), _is_courted),
    sheet_field(Argument("human", FLAG), _is_courted),
    sheet_field(Argument("humanoid", FLAG), _is_courted),
    sheet_field(Argument("hair", Maybe(TEXT)), for_nobody),
    sheet_field(Argument("height", Maybe(AMOUNT)), for_nobody),
    sheet_field(Argument("title", Maybe(TEXT), topic="epithet"), for_nobody),
    sheet_field(Argument("bonds", NAMES), lambda who: bool(who.sheet.bonds)),
    sheet_field(Argument("obeys", Maybe(NAME)), lambda who: bool(who.sheet.obeys)),
    sheet_field(Argument("sessions", AMOUNT), for_nobody),
    sheet_field(Argument("made-ex", FLAG), for_nobody),
    sheet_field(Argument("limit-over", FLAG), for_nobody),
    replace(
        sheet_field(Argument("release-dice", EXPRESSION, new_row=True), _is_boss),
        prefill=_prefill_release_dice,
    ),
    sheet_field(Argument("god", FLAG), _is_boss),
    sheet_field(Argument("converges", FLAG), lambda who: _is_foe(who) and _has_full_sheet(who)),
    sheet_field(Argument("true-evil", FLAG), _is_foe),
]


def validate(who: Actor) -> None:
    if who.kind == "pc" and not who.sheet.orders:
        raise Refusal("orders.needed")
    if who.sheet.minor and (who.sheet.bonds or who.sheet.obeys):
        raise Refusal("romance.minor-bond", who=who)
    for skill in who.sheet.skills:
        if skill.order and skill.order not in who.sheet.orders:
            raise Refusal("orders.in-use", skill=skill.name, order=skill.order)


def report(who: Actor) -> Result:
    sheet, tonight = who.sheet, who.sheet.tonight
    stand_ins = {"hit": sheet.hit, "evade": sheet.evade, "initiative": sheet.initiative}
    return {
        **{name: stat(who, name) for name in get_args(Stat)},
        **{key: int(text) if text and "d" not in text else text for key, text in stand_ins.items()},
        "speed": statuses.speed(who),
        "rd": sheet.rd_now,
        "allotment": _allotment(who),
        "narrative": tonight.narrative,
        "tier": sheet.tier,
        "converge-left": converges_left(who),
        "points": tonight.growth.total if tonight.growth and not tonight.grown else 0,
    }
