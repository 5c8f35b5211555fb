"""LimitOver, the devil's deal, and what a lost PC leaves to their heir (3.14-9-3, 3.14-9-4)."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    NAME,
    TOTAL,
    WHO,
    ActionContext,
    Argument,
    Character,
    CharacterAdded,
    Check,
    Choice,
    Command,
    Number,
    Pairs,
    Pool,
    Prefill,
    Prefiller,
    Refusal,
    Result,
    Verb,
    View,
    add_to_roster,
    is_taken,
    label,
    name_choices,
    require_alive,
    typed_total,
)
from aoe_tui.games.aoe.campaign.closing_events import (
    DealTaken,
    HeirNamed,
    InheritanceConditionMet,
    LimitOverTaken,
)
from aoe_tui.games.aoe.campaign.romance import require_adult
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.orders import (
    ORDER,
    ORDER_LIST,
    Order,
    mains,
    require_owned,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import LIMIT, RANKS, Actor, Sheet, Stat

_RAISED: tuple[Stat, ...] = ("adapt", "speed", "attack", "defence")
_FIXED_VALUE_GIFT = 20
_ACCIDENT_RD = 15


def _before_the_last_check(ctx: ActionContext[Sheet], command: Command) -> Actor:
    who = ctx.who(command[WHO])
    if who.kind != "pc":
        raise Refusal("closing.not-pc", who=who)
    require_alive(who)
    if who.sheet.tonight.last_check:
        raise Refusal("limit.too-late", who=who)
    return who


def _raise(who: Actor, name: Stat, amount: int) -> None:
    setattr(who.sheet, name, who.sheet.base(name) + amount)


def _limit_over(ctx: ActionContext[Sheet], command: Command) -> Result:
    who = _before_the_last_check(ctx, command)
    if who.sheet.release < LIMIT:
        raise Refusal("limit.not-reached", who=who, release=who.sheet.release, limit=LIMIT)
    if who.sheet.limit_over:
        raise Refusal("limit.once", who=who)
    who.sheet.limit_over, gain = True, who.sheet.release // 10
    for name in _RAISED:
        _raise(who, name, gain)
    ctx.emit(LimitOverTaken(who.ref, gain))
    return {"gain": gain}


def _deal(ctx: ActionContext[Sheet], command: Command) -> Result:
    who = _before_the_last_check(ctx, command)
    roll = ctx.roll(Check((Pool(1, 2000),), given=typed_total(command)), who)
    who.sheet.release += Number(1, 2000).within(roll.total)
    ctx.emit(DealTaken(who.ref, roll, release=who.sheet.release))
    return {"added": roll.total, "release": who.sheet.release}


def _forebear(view: View[Sheet], command: Command) -> Actor:
    return view.who(command[FOREBEAR])


def _prefill_forebear(view: View[Sheet], command: Command) -> Prefill:
    lost = name_choices(
        who for who in view.state.roster if who.condition == "lost" and not who.sheet.heir
    )
    return Prefill(lost[-1].text if lost else None, lost, implied=False)


def _only_if(
    holds: Callable[[View[Sheet], Command], object],
    choices: Callable[[Actor], list[str]] = lambda old: [],
) -> Prefiller:
    def prefill(view: View[Sheet], command: Command) -> Prefill | None:
        return (
            Prefill(choices=[*map(Choice, choices(_forebear(view, command)))])
            if holds(view, command)
            else None
        )

    return prefill


HEIR = Argument("heir", NAME, "slot", required=True)
FOREBEAR = Argument("from", NAME, required=True, topic="forebear", prefill=_prefill_forebear)
ORDERS = Argument("orders", ORDER_LIST, topic="heir-orders")
_BY_THE_ENDING = _only_if(lambda view, command: _forebear(view, command).sheet.met_ending)
GIFTS = {
    name: Argument(
        name, Number(-10 * (name == "adapt"), 10), topic=f"gift-{name}", prefill=_BY_THE_ENDING
    )
    for name in _RAISED
}
KIN, LOVER, ACCIDENT, FINALE = (
    Argument(key, FLAG, new_row=key == "kin") for key in ("kin", "lover", "accident", "finale")
)
KEEPSAKE = Argument(
    "item",
    NAME,
    topic="keepsake",
    prefill=_only_if(
        lambda view, command: command.get(KIN), lambda old: [item.name for item in old.sheet.items]
    ),
)
PUPIL = Argument(
    "pupil",
    NAME,
    prefill=_only_if(
        lambda view, command: True,
        lambda old: [
            skill.name for skill in old.sheet.skills if skill.order and mains([skill.order])
        ],
    ),
)
EXTRA_RD = Argument(
    "rd",
    Pairs(ORDER, Number(0, _ACCIDENT_RD)),
    topic="accident-rd",
    prefill=_only_if(lambda view, command: command.get(ACCIDENT)),
)


def conditions(old: Actor, heir: Actor, command: Command) -> list[int]:
    """The record knows 1, 2, 3, 6 and 7. The GM is asked the rest."""
    sheet = old.sheet
    met = [
        sheet.met_ending,
        len(sheet.skills) > 10,
        sheet.sessions + (not sheet.departed) >= 5,
        command.get(KIN),
        command.get(LOVER),
        sheet.made_ex,
        set(mains(sheet.orders)) & set(heir.sheet.orders),
        command.get(ACCIDENT),
        command.get(FINALE),
    ]
    return [number for number, holds in enumerate(met, 1) if holds]


def _heir(ctx: ActionContext[Sheet], command: Command) -> Actor:
    """With `orders=` they are made here. Otherwise they have been added already."""
    if ORDERS in command:
        validate_orders(command[ORDERS])
        return add_to_roster(
            ctx, Character(ctx.state.next_id, "", "pc", Sheet(command[ORDERS])), command[HEIR]
        )
    if not is_taken(ctx, command[HEIR]):
        raise Refusal("inherit.new", name=command[HEIR])
    return ctx.who(command[HEIR])


def _inherit(ctx: ActionContext[Sheet], command: Command) -> Result:
    old, heir = _forebear(ctx, command), _heir(ctx, command)
    if old.condition != "lost" or heir.kind != "pc" or heir.gone:
        raise Refusal("inherit.who", old=old, heir=heir)
    if old.sheet.heir or heir.sheet.forebear:
        raise Refusal("inherit.once", old=old, heir=heir)
    met = conditions(old, heir, command)
    for number, arguments in ((1, GIFTS.values()), (4, [KEEPSAKE]), (7, [PUPIL]), (8, [EXTRA_RD])):
        for argument in arguments:
            if command.values.get(argument.key) and number not in met:
                raise Refusal(
                    "inherit.unmet", key=argument.key, condition=label("inheritance", str(number))
                )
    old.sheet.heir, heir.sheet.forebear = heir.name, old.name
    ctx.emit(HeirNamed(who=heir.ref, old=old.ref))
    for number in met:
        ctx.emit(InheritanceConditionMet(who=heir.ref, condition=number))
    _hand_down(ctx, old, heir, met, command)
    return {"conditions": met}


def _hand_down(
    ctx: ActionContext[Sheet], old: Actor, heir: Actor, met: list[int], command: Command
) -> None:
    for name, argument in GIFTS.items():
        _raise(heir, name, command.get(argument, 0))
    if 3 in met:
        _free_personnel(ctx, old)
    if KEEPSAKE in command:
        _keepsake(old, heir, command[KEEPSAKE])
    if 5 in met:
        require_adult(old)
        require_adult(heir)
        _raise(heir, "romance", _FIXED_VALUE_GIFT)
    if 6 in met:
        _raise(heir, "craft", _FIXED_VALUE_GIFT)
    if PUPIL in command:
        skill = replace(SKILLS.find(old, command[PUPIL]), used=0)
        if skill.order not in mains(heir.sheet.orders):
            raise Refusal("inherit.pupil", skill=skill.name)
        SKILLS.add(heir, skill)
    if 8 in met:
        _share_rd(heir, command.get(EXTRA_RD) or {mains(heir.sheet.orders)[0]: _ACCIDENT_RD})


def _share_rd(heir: Actor, shares: Mapping[Order, int]) -> None:
    require_owned(EXTRA_RD.key, shares, heir.sheet.orders)
    if sum(shares.values()) != _ACCIDENT_RD:
        raise Refusal("inherit.rd", count=_ACCIDENT_RD)
    for order, count in shares.items():
        heir.sheet.rd[order] = heir.sheet.rd.get(order, 0) + count


def _free_personnel(ctx: ActionContext[Sheet], old: Actor) -> None:
    for item in old.sheet.items:
        if item.category == "personnel" and not is_taken(ctx, item.name):
            who = add_to_roster(ctx, Character(ctx.state.next_id, "", "npc", Sheet()), item.name)
            ctx.emit(CharacterAdded(who.ref, kind=who.kind))


def _keepsake(old: Actor, heir: Actor, name: str) -> None:
    """It drops to rank F, and what it does sleeps until it is crafted back up to its own rank."""
    item = ITEMS.find(old, name)
    fall = RANKS.index(item.rank or "F")
    ITEMS.add(
        heir,
        replace(
            item,
            rank="F",
            dormant=item.rank if fall else None,
            value=item.value - fall,
            count=1,
            equipped=False,
            used=0,
        ),
    )


VERBS = (
    Verb("limitover", (WHO,), _limit_over),
    Verb("deal", (WHO, TOTAL), _deal, rolls=True),
    Verb(
        "inherit",
        (
            HEIR,
            FOREBEAR,
            ORDERS,
            *GIFTS.values(),
            KIN,
            LOVER,
            ACCIDENT,
            FINALE,
            KEEPSAKE,
            PUPIL,
            EXTRA_RD,
        ),
        _inherit,
    ),
)
