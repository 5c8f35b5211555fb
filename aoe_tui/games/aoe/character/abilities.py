"""The `skill` and `item` verbs, which put skills and items on a sheet.

One that makes no sense is refused as it is entered, not in the middle of a fight.
"""

from typing import Any, get_args

from msgspec.structs import replace

from aoe_tui.api import (
    AMOUNT,
    EXPRESSION,
    FLAG,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    Expression,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Prefill,
    Refusal,
    SheetCollection,
    SkillWords,
    View,
    label,
    not_on_form,
)
from aoe_tui.games.aoe.character.events import WeaponPutAway
from aoe_tui.games.aoe.character.kit import (
    PURPOSES,
    Ability,
    Category,
    Item,
    Purpose,
    Rank,
    Skill,
    Timing,
)
from aoe_tui.games.aoe.character.orders import MAIN, MAX_RD, ORDER, default_main, require_owned
from aoe_tui.games.aoe.character.sheet import BOOSTS, Actor, Sheet
from aoe_tui.games.aoe.character.statuses import LIMBS, STATUS_RULES, Status

FOR = Argument("for", ListOf(OneOf(get_args(Timing), "timing")), topic="timing")
UP = Argument("up", FLAG, new_row=True)
AREA = Argument("area", FLAG)
WORDS = SkillWords(STATUS_RULES, BOOSTS, attacks=True, protection=True, release=True)
_MODIFIERS: list[Argument[Any]] = [
    Argument("mod", EXPRESSION, topic="skill-mod", new_row=True),
    Argument("extra-rd", Expression(Number(-MAX_RD, MAX_RD))),
]
_RANK = Maybe(OneOf(get_args(Rank)))


def _prefill_order(view: View[Sheet], command: Command) -> Prefill | None:
    """List the owner's orders. The form leaves the field out for someone who has none."""
    orders = view.sheet(command[WHO]).sheet.orders
    if not orders:
        return None
    return Prefill(choices=[Choice(order) for order in orders])


def _new_skill(who: Actor, name: str) -> Skill:
    return Skill(name=name, order=default_main(who.sheet.orders))


def _adopt_skill(who: Actor, skill: Skill) -> Skill:
    """Return an unused copy of a skill, under their default Main if they lack its order."""
    order = skill.order
    if order not in who.sheet.orders:
        order = default_main(who.sheet.orders)
    return replace(skill, order=order, used=0)


def _validate_skill(
    ctx: ActionContext[Sheet], who: Actor, before: Skill | None, skill: Skill | None
) -> None:
    """Refuse a skill that they could not use as it is entered. None stands for a dropped one."""
    if skill is None:
        return
    if skill.order:
        require_owned("order", [skill.order], who.sheet.orders)
    elif who.sheet.orders or skill.cost:
        raise Refusal("kit.needs-order")
    if Status.MAIMED in skill.cures and skill.order and skill.order not in MAIN:
        raise Refusal("kit.cures-maimed")
    if skill.passive and not skill.when:
        _validate_passive(skill)
    _validate_modifiers(skill, [purpose for purpose in PURPOSES if skill.fits(purpose)])


def _validate_passive(skill: Skill) -> None:
    """Refuse what only makes sense for a skill that someone chooses to use."""
    for key in ("up", "cost", "support", "area"):
        if getattr(skill, key):
            raise Refusal("kit.passive", key=key)
    if any(timing not in PURPOSES for timing in skill.for_):
        raise Refusal("kit.passive", key="for")


def _new_item(who: Actor, name: str) -> Item:
    return Item(name=name)


def _adopt_item(who: Actor, item: Item) -> Item:
    """Return a copy of an item that is unused and not equipped."""
    return replace(item, used=0, equipped=False)


def _validate_item(
    ctx: ActionContext[Sheet], who: Actor, before: Item | None, item: Item | None
) -> None:
    """Refuse an item that makes no sense. None stands for a dropped one.

    If the item is an equipped weapon, this also puts any other weapon away.
    """
    was_equipped = before is not None and before.equipped
    is_equipped = item is not None and item.equipped
    if was_equipped != is_equipped:
        _require_able_to_change_equipment(ctx, who)
    if item is None:
        return
    consumable = item.category == "consumable"
    if item.equipped and (consumable or item.count == 0):
        raise Refusal("kit.cannot-equip")
    purposes = [] if consumable else [purpose for purpose in PURPOSES if item.fits(purpose)]
    _validate_modifiers(item, purposes)
    if item.equipped and item.weapon:
        _put_other_weapons_away(ctx, who, item)


def _require_able_to_change_equipment(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Refuse someone who is down or bound, unless the command is forced (3.10)."""
    if who.condition == "down" or who.has(Status.BOUND):
        status = Status.BOUND if who.up else Status.DOWN
        ctx.refuse_unless_forced("item.cannot-change", who=who, status=label("status", status))


def _put_other_weapons_away(ctx: ActionContext[Sheet], who: Actor, weapon: Item) -> None:
    for item in who.sheet.equipped_items:
        if item.weapon and item is not weapon:
            item.equipped = False
            ctx.emit(WeaponPutAway(who.ref, item=item.name))


def _validate_modifiers(ability: Ability, purposes: list[Purpose]) -> None:
    """Refuse a modifier that could never count, given the checks that the ability applies to."""
    if ability.mod and not purposes:
        raise Refusal("kit.needs-check", key="mod")
    if ability.extra_rd and not purposes:
        raise Refusal("kit.needs-check", key="extra-rd")


SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("order", Maybe(ORDER), prefill=_prefill_order),
        FOR,
        UP,
        Argument("support", FLAG),
        AREA,
        Argument("cost", Number(0, MAX_RD)),
        *WORDS.timing,
        *_MODIFIERS,
        *WORDS.on_rolls,
        *WORDS.effects,
    ],
    attribute="skills",
    new=_new_skill,
    validate=_validate_skill,
    adopt=_adopt_skill,
)
ITEMS: SheetCollection[Item] = SheetCollection(
    "item",
    [
        Argument("category", OneOf(get_args(Category), "category")),
        Argument("value", EXPRESSION),
        Argument("rank", _RANK),
        Argument("count", AMOUNT),
        Argument("equipped", FLAG),
        Argument("special", FLAG),
        Argument("dormant", _RANK, prefill=not_on_form),
        Argument("offsets", Number(0, LIMBS)),
        UP,
        AREA,
        FOR,
        *WORDS.timing,
        *_MODIFIERS,
        *WORDS.on_rolls,
        *WORDS.effects,
    ],
    attribute="items",
    new=_new_item,
    validate=_validate_item,
    adopt=_adopt_item,
    usual=("category", "value", "equipped", "count", "text"),
)
