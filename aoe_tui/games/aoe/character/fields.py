"""The fields of a sheet: what `add` and `set` take, and what `show` reports."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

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
    Character,
    Choice,
    Command,
    DiceSum,
    Field,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Prefill,
    Refusal,
    Result,
    View,
    for_anyone,
    for_nobody,
    message,
    sheet_field,
)
from aoe_tui.games.aoe.character import statuses, ties
from aoe_tui.games.aoe.character.rd_fields import (
    ORDERS,
    ORDERS_FIELD,
    RD_FIELD,
    RD_NOW_FIELD,
    allotment,
)
from aoe_tui.games.aoe.character.sheet import (
    MAX_CRITICAL,
    MIN_CRITICAL,
    NPC_TYPES,
    Actor,
    Limb,
    Sheet,
    Stat,
    converges_as_foe,
    converges_left,
    critical_from,
    stat,
    type_of,
)
from aoe_tui.games.aoe.character.statuses import Status

_MAX_UPS = 1000
_SESSIONS_PER_RELEASE_DIE = 3

_DICE_SUM = Maybe(DiceSum())
_CRITICAL_SUM = Number(MIN_CRITICAL, MAX_CRITICAL)
_LIMB_LIST = ListOf(OneOf(get_args(Limb), "limb"))


# Whose form shows a field. A typed line can set any field on anyone.


def _is_pc(who: Actor) -> bool:
    return who.kind == "pc"


def _is_foe(who: Actor) -> bool:
    return who.side == "foes"


def _is_boss(who: Actor) -> bool:
    return who.kind == "boss"


def _is_courtable_npc(who: Actor) -> bool:
    return who.kind in ("ally", "npc", "boss")


def _has_stat_block(who: Actor) -> bool:
    return who.kind != "pc"


def _has_full_sheet(who: Actor) -> bool:
    """Return whether they are more than a plain enemy with no orders."""
    return who.kind != "enemy" or bool(who.sheet.orders)


def _is_foe_with_full_sheet(who: Actor) -> bool:
    return _is_foe(who) and _has_full_sheet(who)


# Fields that are more than an attribute of the sheet.


def _stat_field(
    name: Stat, shown_for: Callable[[Actor], bool] = for_anyone, *, new_row: bool = False
) -> Field[int]:
    """Return the field for a stat's base value."""

    def prefill(view: View[Sheet], who: Actor, command: Command) -> Prefill:
        sheet = who.sheet
        if name in ("speed", "unarmed"):
            # Until they are set, these follow the orders that are on the form.
            orders = command.get(ORDERS, sheet.orders)
            sheet = Sheet(orders, speed=sheet.speed, unarmed=sheet.unarmed)
        return Prefill(sheet.base(name))

    field = sheet_field(Argument(name, NUMBER, new_row=new_row), shown_for)
    return replace(field, get=lambda who: who.sheet.base(name), prefill=prefill)


def _ups(who: Actor) -> int:
    return who.sheet.tonight.ups


def _put_ups(ctx: ActionContext[Sheet], who: Actor, ups: int) -> None:
    who.sheet.tonight.ups = ups


def _converged(who: Actor) -> int:
    return who.sheet.tonight.converged


def _put_converged(ctx: ActionContext[Sheet], who: Actor, count: int) -> None:
    who.sheet.tonight.converged = count


def _put_limbs(ctx: ActionContext[Sheet], who: Actor, limbs: int) -> None:
    """Set how many limbs they have lost. Too many destroy them, as they would in play."""
    who.statuses.pop(Status.MAIMED, None)
    if limbs:
        who.statuses[Status.MAIMED.value] = limbs
    who.sheet.lost_limbs = who.sheet.lost_limbs[:limbs]
    statuses.status_given(ctx, who, Status.MAIMED)


def _prefill_release_dice(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    """Suggest a D100 for every three sessions played, or as many D1000s for a god (3.14-7)."""
    sessions_played = view.state.session - 1
    count = sessions_played // _SESSIONS_PER_RELEASE_DIE
    choices = []
    if count:
        choices = [Choice(f"{count}d100"), Choice(f"{count}d1000")]
    choices.append(Choice(NONE))
    note = message("release.suggested", count=count)
    return Prefill(who.sheet.release_dice, choices, note=note)


def _prefill_type(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    """Say which type they have while none is given, by the kind and orders on the form."""
    kind = command.values.get("kind", who.kind)
    blank = Character(0, "", kind, Sheet(command.get(ORDERS, who.sheet.orders)))
    return Prefill(who.sheet.type, note=message("romance.usual-type", type=type_of(blank)))


def _prefill_converges(view: View[Sheet], who: Actor, command: Command) -> Prefill:
    """Until it is set, follow the kind that is on the form."""
    on_form = Character(0, "", command.values.get("kind", who.kind), who.sheet)
    return Prefill(converges_as_foe(on_form))


def _bonds(who: Actor) -> tuple[str, ...]:
    return ties.names_of(who.sheet.bonds)


def _put_bonds(ctx: ActionContext[Sheet], who: Actor, names: tuple[str, ...]) -> None:
    who.sheet.bonds = ties.ties_named(ctx, names, who.sheet.bonds)


def _obeys(who: Actor) -> str | None:
    return who.sheet.obeys.name if who.sheet.obeys else None


def _put_obeys(ctx: ActionContext[Sheet], who: Actor, name: str | None) -> None:
    if name != _obeys(who):
        who.sheet.obeys = ties.tie_named(ctx, name) if name else None


# A form shows the fields in this order, and a command's values are written in it.
FIELDS: list[Field[Any]] = [
    ORDERS_FIELD,
    RD_FIELD,
    _stat_field("attack", new_row=True),
    _stat_field("defence"),
    _stat_field("speed"),
    _stat_field("unarmed"),
    # A stat block's values in place of checks.
    sheet_field(Argument("hit", _DICE_SUM, new_row=True), _has_stat_block),
    sheet_field(Argument("evade", _DICE_SUM), _has_stat_block),
    sheet_field(Argument("initiative", _DICE_SUM), _has_stat_block),
    # What rolled checks use.
    _stat_field("adapt", _has_full_sheet, new_row=True),
    _stat_field("craft", _has_full_sheet),
    _stat_field("romance", _has_full_sheet),
    sheet_field(Argument("critical", _CRITICAL_SUM, topic="critical-from"), _has_full_sheet),
    # What play changes.
    sheet_field(Argument("release", AMOUNT, new_row=True), _is_pc),
    Field(Argument("ups", Number(0, _MAX_UPS)), _ups, _put_ups, _is_pc),
    sheet_field(Argument("exp", AMOUNT), _is_pc),
    Field(Argument("limbs", AMOUNT), statuses.limbs, _put_limbs, _is_pc),
    sheet_field(Argument("lost-limbs", _LIMB_LIST, topic="limb"), for_nobody),
    RD_NOW_FIELD,
    Field(Argument("converged", AMOUNT), _converged, _put_converged, for_nobody),
    # Who they are, and their romances.
    sheet_field(Argument("sex", Maybe(NAME), new_row=True), _has_full_sheet),
    sheet_field(Argument("age", Maybe(AMOUNT)), _has_full_sheet),
    replace(
        sheet_field(Argument("type", Maybe(OneOf(NPC_TYPES))), _is_courtable_npc),
        prefill=_prefill_type,
    ),
    sheet_field(Argument("human", FLAG), _is_courtable_npc),
    sheet_field(Argument("humanoid", FLAG), _is_courtable_npc),
    sheet_field(Argument("hair", Maybe(TEXT)), for_nobody),
    sheet_field(Argument("height", Maybe(AMOUNT)), for_nobody),
    sheet_field(Argument("title", Maybe(TEXT), topic="epithet"), for_nobody),
    Field(Argument("bonds", NAMES), _bonds, _put_bonds, lambda who: bool(who.sheet.bonds)),
    Field(Argument("obeys", Maybe(NAME)), _obeys, _put_obeys, lambda who: bool(who.sheet.obeys)),
    # Their career.
    sheet_field(Argument("sessions", AMOUNT), for_nobody),
    sheet_field(Argument("made-ex", FLAG), for_nobody),
    sheet_field(Argument("limit-over", FLAG), for_nobody),
    # What sets a foe apart.
    replace(
        sheet_field(Argument("release-dice", _DICE_SUM, new_row=True), _is_boss),
        prefill=_prefill_release_dice,
    ),
    sheet_field(Argument("god", FLAG), _is_boss),
    replace(
        sheet_field(Argument("converges", FLAG), _is_foe_with_full_sheet),
        get=converges_as_foe,
        prefill=_prefill_converges,
    ),
    sheet_field(Argument("true-evil", FLAG), _is_foe),
]


def usual_fields(who: Actor) -> tuple[str, ...]:
    """Return the keys that a sheet's form opens with: a PC's orders, or else a stat block."""
    if _is_pc(who):
        return ("hp", "orders", "rd", "attack", "defence", "release")
    return ("hp", "attack", "defence", "hit", "evade", "initiative")


def validate(who: Actor) -> None:
    """Refuse a PC with no orders, a minor in a romance, or a skill of an order that they lack."""
    sheet = who.sheet
    if who.kind == "pc" and not sheet.orders:
        raise Refusal("orders.needed")
    if sheet.minor and (sheet.bonds or sheet.obeys):
        raise Refusal("romance.minor-bond", who=who)
    for skill in sheet.skills:
        if skill.order and skill.order not in sheet.orders:
            raise Refusal("orders.in-use", skill=skill.name, order=skill.order)


def report(who: Actor) -> Result:
    """Return the current values that `show NAME` adds to the stored fields, or puts over them."""
    sheet = who.sheet
    tonight = sheet.tonight
    growth_points = 0
    if tonight.growth and not tonight.grown:
        growth_points = tonight.growth.total
    stats: Result = {name: stat(who, name) for name in get_args(Stat)}
    return stats | {
        "hit": _number_or_dice(sheet.hit),
        "evade": _number_or_dice(sheet.evade),
        "initiative": _number_or_dice(sheet.initiative),
        "speed": statuses.speed(who),
        "critical": critical_from(who),
        "rd": sheet.rd_now,
        "allotment": allotment(who),
        "narrative": tonight.narrative,
        "tier": sheet.tier,
        "type": type_of(who),
        "converge-left": converges_left(who),
        "points": growth_points,
    }


def _number_or_dice(text: str | None) -> int | str | None:
    """Return a stat block's value as a number if it has no dice, and otherwise as it is."""
    if text and "d" not in text:
        return int(text)
    return text
