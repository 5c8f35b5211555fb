"""Entering skills and items. One that makes no sense is refused here, not in the middle of a fight."""

from typing import Any, get_args

from msgspec.structs import replace

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    NUMBER,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Prefill,
    Refusal,
    SheetCollection,
    View,
    effect_arguments,
    label,
    not_on_form,
)
from aoe_tui.games.aoe.character.events import WeaponPutAway
from aoe_tui.games.aoe.character.orders import MAX_RD, ORDER, mains, require_owned
from aoe_tui.games.aoe.character.sheet import (
    PURPOSES,
    Ability,
    Actor,
    Category,
    Item,
    Rank,
    Sheet,
    Skill,
    Stat,
    Timing,
)
from aoe_tui.games.aoe.character.statuses import LIMBS, RULES, Status


def _prefill_order(view: View[Sheet], command: Command) -> Prefill | None:
    orders = view.sheet(command[WHO]).sheet.orders
    return Prefill(choices=[Choice(order) for order in orders]) if orders else None


FOR = Argument("for", ListOf(OneOf(get_args(Timing), "timing")), topic="timing")
UP = Argument("up", FLAG, new_row=True)
AREA = Argument("area", FLAG)
_MODIFIERS: list[Argument[Any]] = [
    Argument("mod", NUMBER, topic="skill-mod", new_row=True),
    Argument("power", NUMBER, topic="skill-power"),
    Argument("extra-rd", Number(-MAX_RD, MAX_RD)),
    Argument("uses", Maybe(Number(1))),
    Argument("used", AMOUNT, prefill=not_on_form),
]
_EFFECTS = effect_arguments(RULES, get_args(Stat))


def _new_skill(who: Actor, name: str) -> Skill:
    return Skill(name=name, order=next(iter(mains(who.sheet.orders)), None))


def _adopt_skill(who: Actor, skill: Skill) -> Skill:
    order = skill.order if skill.order in who.sheet.orders else _new_skill(who, "").order
    return replace(skill, order=order, used=0)


def _validate_skill(
    ctx: ActionContext[Sheet], who: Actor, before: Skill | None, skill: Skill | None
) -> None:
    if skill is None:
        return
    if skill.order:
        require_owned("order", [skill.order], who.sheet.orders)
    elif who.sheet.orders or skill.cost:
        raise Refusal("kit.needs-order")
    if Status.MAIMED in skill.cures and skill.order and not mains([skill.order]):
        raise Refusal("kit.cures-maimed")
    if skill.passive:
        for key in ("up", "cost", "uses", "support", "area"):
            if getattr(skill, key):
                raise Refusal("kit.passive", key=key)
        if set(skill.for_) - set(PURPOSES):
            raise Refusal("kit.passive", key="for")
    _validate_modifiers(skill, [purpose for purpose in PURPOSES if skill.fits(purpose)])


def _validate_item(
    ctx: ActionContext[Sheet], who: Actor, before: Item | None, item: Item | None
) -> None:
    was_worn, is_worn = bool(before and before.equipped), bool(item and item.equipped)
    if was_worn != is_worn and (who.condition == "down" or who.has(Status.BOUND)):
        ctx.refuse_unless_forced(
            "item.cannot-change",
            who=who,
            status=label("status", Status.BOUND if who.up else Status.DOWN),
        )
    if item is None:
        return
    if item.equipped and (item.category == "consumable" or not item.count):
        raise Refusal("kit.cannot-equip")
    _validate_modifiers(
        item, [each for each in PURPOSES if item.fits(each) and item.category != "consumable"]
    )
    for other in who.sheet.worn:
        if item.equipped and item.weapon and other.weapon and other is not item:
            other.equipped = False
            ctx.emit(WeaponPutAway(who.ref, item=other.name))


def _validate_modifiers(ability: Ability, purposes: list[str]) -> None:
    for key, value in (("mod", ability.mod), ("extra-rd", ability.extra_rd)):
        if value and not purposes:
            raise Refusal("kit.needs-check", key=key)
    if ability.power and "attack" not in purposes:
        raise Refusal("kit.needs-attack")


SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("order", Maybe(ORDER), prefill=_prefill_order),
        FOR,
        UP,
        Argument("passive", FLAG),
        Argument("support", FLAG),
        AREA,
        *_MODIFIERS,
        Argument("cost", Number(0, MAX_RD)),
        *_EFFECTS,
    ],
    "skills",
    _new_skill,
    _validate_skill,
    _adopt_skill,
)
ITEMS: SheetCollection[Item] = SheetCollection(
    "item",
    [
        Argument("category", OneOf(get_args(Category), "category")),
        Argument("value", NUMBER),
        Argument("rank", Maybe(OneOf(get_args(Rank)))),
        Argument("count", AMOUNT),
        Argument("equipped", FLAG),
        Argument("special", FLAG),
        Argument("dormant", Maybe(OneOf(get_args(Rank))), prefill=not_on_form),
        Argument("offsets", Number(0, LIMBS)),
        UP,
        AREA,
        FOR,
        *_MODIFIERS,
        *_EFFECTS,
    ],
    "items",
    lambda who, name: Item(name=name),
    _validate_item,
    lambda who, item: replace(item, used=0, equipped=False),
)
