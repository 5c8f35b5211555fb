"""The sheet's fields, as `add`, `set` and `show` know them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Word
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    FLAG,
    NAME,
    NAMES,
    NONE,
    NUMBER,
    TEXT,
    DiceSum,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Pairs,
)
from aoe_tui.core.messages import Refusal, say
from aoe_tui.core.sheets.fields import Field, everyone, nobody, on_sheet
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.orders import (
    MAIN,
    MOST_RD,
    ORDER,
    ORDER_LIST,
    Order,
    mains,
    require_owned,
    vet_orders,
)
from aoe_tui.games.aoe.character.sheet import TYPES, Actor, Limb, Sheet, Stat, converges_left, stat
from aoe_tui.games.aoe.character.statuses import Status

ORDERS = Word("orders", ORDER_LIST, new_row=True)
RD = Word("rd", Pairs(ORDER, Number(0, MOST_RD)))
EXPRESSION = Maybe(DiceSum())


def _is_pc(who: Actor) -> bool:
    return who.kind == "pc"


def _is_foe(who: Actor) -> bool:
    return who.side == "foes"


def _is_boss(who: Actor) -> bool:
    return who.kind == "boss"


def _is_courted(who: Actor) -> bool:
    return who.kind in ("ally", "npc", "boss")


def _offer_release_dice(view: View[Sheet], who: Actor, command: Command) -> Offer:
    """A D100 for every three sessions played, and a god's may be D1000s (3.14-7)."""
    count = (view.state.session - 1) // 3
    suggested = [f"{count}d100", f"{count}d1000"] if count else []
    return Offer(
        who.sheet.release_dice, [*map(Choice, (*suggested, NONE))], note=say("release.suggested", count=count)
    )


def _has_stat_block(who: Actor) -> bool:
    return who.kind != "pc"


def _has_full_sheet(who: Actor) -> bool:
    return who.kind != "enemy" or bool(who.sheet.orders)


def _put_orders(p: Play[Sheet], who: Actor, orders: tuple[Order, ...]) -> None:
    sheet = who.sheet
    if orders:
        vet_orders(orders)
    sheet.orders = orders
    sheet.rd = {order: count for order, count in sheet.rd.items() if order in orders}
    sheet.tonight.rd = {order: count for order, count in sheet.tonight.rd.items() if order in orders}
    for skill in sheet.skills:
        skill.order = skill.order or next(iter(mains(orders)), None)


def _put_rd(p: Play[Sheet], who: Actor, allotment: Mapping[Order, int]) -> None:
    require_owned(RD.key, allotment, who.sheet.orders)
    for order, count in allotment.items():
        who.sheet.rd[order] = count
        who.sheet.tonight.rd.pop(order, None)


def _shift_rd(p: Play[Sheet], who: Actor, sign: int, counts: Mapping[Order, int]) -> None:
    require_owned(RD.key, counts, who.sheet.orders)
    for order, count in counts.items():
        if not 0 <= (now := who.sheet.rd_on([order])) + sign * count <= MOST_RD:
            raise Refusal("rd.range", who=who, order=order, has=now, most=MOST_RD)
        who.sheet.gain_rd(order, sign * count)


def _allotment(who: Actor) -> Mapping[Order, int]:
    return {order: who.sheet.rd.get(order, 0) for order in who.sheet.orders}


def _offer_orders(view: View[Sheet], who: Actor, command: Command) -> Offer:
    usual = [Choice(f"{main},AI,DI") for main in MAIN]
    return Offer(who.sheet.orders, usual)


def _offer_rd(view: View[Sheet], who: Actor, command: Command) -> Offer | None:
    orders = command.either(ORDERS, who.sheet.orders)
    allotment = {order: who.sheet.rd.get(order, 0) for order in orders}
    return Offer(allotment, [Choice(order) for order in orders]) if orders else None


def _stat(name: Stat, suits: Callable[[Actor], bool] = everyone, *, new_row: bool = False) -> Field[int]:
    def offer(view: View[Sheet], who: Actor, command: Command) -> Offer:
        sheet = who.sheet
        drafted = Sheet(command.either(ORDERS, sheet.orders), speed=sheet.speed, unarmed=sheet.unarmed)
        return Offer((drafted if name in ("speed", "unarmed") else sheet).base(name))

    field = on_sheet(Word(name, NUMBER, new_row=new_row), suits)
    return replace(field, get=lambda who: who.sheet.base(name), offer=offer)


def _put_ups(p: Play[Sheet], who: Actor, ups: int) -> None:
    who.sheet.tonight.ups = ups


def _put_converged(p: Play[Sheet], who: Actor, count: int) -> None:
    who.sheet.tonight.converged = count


def _rd_now(who: Actor) -> Mapping[Order, int]:
    """Empty while it is as allotted."""
    return {} if who.sheet.rd_now == _allotment(who) else who.sheet.rd_now


def _put_rd_now(p: Play[Sheet], who: Actor, counts: Mapping[Order, int]) -> None:
    require_owned("rd-now", counts, who.sheet.orders)
    for order, count in (counts or _allotment(who)).items():
        who.sheet.gain_rd(order, count - who.sheet.rd_on([order]))


def _put_limbs(p: Play[Sheet], who: Actor, limbs: int) -> None:
    who.statuses.pop(Status.MAIMED, None)
    if limbs:
        who.statuses[Status.MAIMED.value] = limbs
    who.sheet.lost_limbs = who.sheet.lost_limbs[:limbs]
    statuses.status_given(p, who, Status.MAIMED)


FIELDS: list[Field[Any]] = [
    Field(ORDERS, lambda who: who.sheet.orders, _put_orders, offer=_offer_orders),
    Field(RD, _allotment, _put_rd, shift=_shift_rd, offer=_offer_rd),
    _stat("attack", new_row=True),
    _stat("defence"),
    _stat("speed"),
    _stat("unarmed"),
    on_sheet(Word("hit", EXPRESSION, new_row=True), _has_stat_block),
    on_sheet(Word("evade", EXPRESSION), _has_stat_block),
    on_sheet(Word("initiative", EXPRESSION), _has_stat_block),
    _stat("adapt", _has_full_sheet, new_row=True),
    _stat("craft", _has_full_sheet),
    _stat("romance", _has_full_sheet),
    on_sheet(Word("critical", Number(3, 12), topic="critical-from"), _has_full_sheet),
    on_sheet(Word("release", AMOUNT, new_row=True), _is_pc),
    Field(Word("ups", Number(0, 1000)), lambda who: who.sheet.tonight.ups, _put_ups, _is_pc),
    on_sheet(Word("exp", AMOUNT), _is_pc),
    Field(Word("limbs", AMOUNT), statuses.limbs, _put_limbs, _is_pc),
    on_sheet(Word("lost-limbs", ListOf(OneOf(get_args(Limb), "limb")), topic="limb"), nobody),
    Field(Word("rd-now", RD.kind), _rd_now, _put_rd_now, nobody),
    Field(Word("converged", AMOUNT), lambda who: who.sheet.tonight.converged, _put_converged, nobody),
    on_sheet(Word("sex", Maybe(NAME), new_row=True), _has_full_sheet),
    on_sheet(Word("age", Maybe(AMOUNT)), _has_full_sheet),
    on_sheet(Word("type", OneOf(TYPES)), _is_courted),
    on_sheet(Word("human", FLAG), _is_courted),
    on_sheet(Word("humanoid", FLAG), _is_courted),
    on_sheet(Word("hair", Maybe(TEXT)), nobody),
    on_sheet(Word("height", Maybe(AMOUNT)), nobody),
    on_sheet(Word("title", Maybe(TEXT), topic="epithet"), nobody),
    on_sheet(Word("bonds", NAMES), lambda who: bool(who.sheet.bonds)),
    on_sheet(Word("obeys", Maybe(NAME)), lambda who: bool(who.sheet.obeys)),
    on_sheet(Word("sessions", AMOUNT), nobody),
    on_sheet(Word("made-ex", FLAG), nobody),
    on_sheet(Word("limit-over", FLAG), nobody),
    replace(on_sheet(Word("release-dice", EXPRESSION, new_row=True), _is_boss), offer=_offer_release_dice),
    on_sheet(Word("god", FLAG), _is_boss),
    on_sheet(Word("converges", FLAG), lambda who: _is_foe(who) and _has_full_sheet(who)),
    on_sheet(Word("true-evil", FLAG), _is_foe),
]


def vet(who: Actor) -> None:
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
