"""The `craft` verb: paying for an item, rolling its quality, and making it (3.14-4)."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from aoe_tui.api import (
    EXPRESSION,
    FLAG,
    NAME,
    NAMES,
    NUMBER,
    SUCCESS_ODDS,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    OneOf,
    Pairs,
    Prefill,
    Refusal,
    Result,
    Roll,
    Verb,
    View,
    fold,
    label,
    message,
    resolve_names,
)
from aoe_tui.games.aoe.campaign.quality import min_quality, rank_of, value_bonus
from aoe_tui.games.aoe.campaign.rank_bonus import add_rank_bonus, rank_moves_value
from aoe_tui.games.aoe.campaign.scene_events import (
    CraftFellShort,
    CraftPaid,
    CraftRolled,
    EffectItemCrafted,
    ItemCrafted,
    MaterialConsumed,
    RankBonusAdded,
)
from aoe_tui.games.aoe.character.abilities import ITEMS, WORDS
from aoe_tui.games.aoe.character.kit import RANKS, Category, Item, Rank
from aoe_tui.games.aoe.character.orders import ORDER_LIST, require_owned
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.character.traits import describe_ability
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import check_arguments
from aoe_tui.games.aoe.checks.attempt import FIXED, Attempt
from aoe_tui.games.aoe.checks.making import (
    apply_success,
    pay_and_roll,
    plan_check,
    with_second_chance,
)

RD_COSTS: dict[Rank, int] = {
    "F": 3,
    "D": 3,
    "C": 4,
    "B": 6,
    "A": 9,
    "S": 15,
    "SS": 18,
    "SSS": 25,
    "EX": 35,
}
MAKEABLE: tuple[Category, ...] = ("melee", "ranged", "armour", "consumable", "vehicle", "mech")
ALL_OR_NOTHING_RANKS: tuple[Rank, ...] = ("A", "S", "SS", "SSS", "EX")
"""Falling short of one of these ranks makes nothing, where a lower one makes a poorer item."""


def _prefill_rank(view: View[Sheet], command: Command) -> Prefill:
    """List the ranks, each with the quality that it needs and its cost in RD."""
    choices = []
    for rank in RANKS:
        price = message("craft.price", rank=rank, quality=min_quality(rank), cost=RD_COSTS[rank])
        choices.append(Choice(rank, price))
    return Prefill(RANKS[0], choices, implied=False)


def _prefill_category(view: View[Sheet], command: Command) -> Prefill:
    return Prefill(MAKEABLE[0], [Choice(category) for category in MAKEABLE], implied=False)


def _prefill_pay(view: View[Sheet], command: Command) -> Prefill:
    """List the maker's orders, each with the RD that it has."""
    rd = view.who(command[WHO]).sheet.rd_now
    choices = [Choice(order, message("trait.rd", count=count)) for order, count in rd.items()]
    return Prefill((), choices, ticks=True)


def _prefill_materials(view: View[Sheet], command: Command) -> Prefill | None:
    items = view.who(command[WHO]).sheet.items
    choices = [Choice(item.name) for item in items if _is_material(item, command)]
    return Prefill((), choices, ticks=True) if choices else None


ITEM_NAME = Argument("item", NAME, "slot", required=True, topic="made")
RANK: Argument[Rank] = Argument(
    "rank", OneOf(RANKS), required=True, topic="own-rank", prefill=_prefill_rank
)
CATEGORY: Argument[Category] = Argument(
    "category", OneOf(get_args(Category), "category"), required=True, prefill=_prefill_category
)
VALUE = Argument("value", EXPRESSION, topic="own-value")
RECIPE = Argument("recipe", FLAG)
PAY = Argument("pay", ORDER_LIST, prefill=_prefill_pay)
MATERIALS = Argument("from", NAMES, topic="materials", prefill=_prefill_materials)
INSTEAD = Argument("instead", Pairs(NAME, NUMBER))
_EFFECT_ARGUMENTS = [
    argument for argument in WORDS.effects if argument.key not in ("summon", "becomes")
]


def _plan_craft(view: View[Sheet], command: Command) -> Attempt:
    return plan_check(view, view.who(command[WHO]), "craft", command)


def _craft(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Pay for an item, roll its quality, and give the maker whatever that makes."""
    attempt = _plan_craft(ctx, command)
    maker = attempt.who
    rank = command[RANK]
    if ctx.state.running and ctx.state.is_present(maker):
        ctx.refuse_unless_forced("session.fight-on")
    _validate_category(attempt, command[CATEGORY])
    needed = min_quality(rank)
    ctx.hint("craft.needs", rank=rank, quality=needed)

    narrative.charge(ctx, maker)
    materials = [ITEMS.find(maker, name) for name in command.get(MATERIALS, ())]
    design = _design(ctx, maker, command, materials)
    _pay(ctx, maker, command, materials)

    def judge(rolled: Roll) -> bool:
        ctx.emit(CraftRolled(maker.ref, name=command[ITEM_NAME], rank=rank, roll=rolled))
        return ctx.resolver.reaches(rolled, needed)

    roll, success = with_second_chance(ctx, attempt, pay_and_roll(ctx, attempt).roll, judge)

    all_or_nothing = rank in ALL_OR_NOTHING_RANKS or command.get(RECIPE)
    needed_for_anything = needed if all_or_nothing else min_quality("F")
    if not ctx.resolver.reaches(roll, needed_for_anything):
        ctx.emit(CraftFellShort(maker.ref, needed=needed_for_anything))
        return {"quality": roll.total, "success": False, "rank": None, "value": None}
    if success:
        apply_success(ctx, attempt)
    quality = ctx.resolver.nominal_total(roll)
    item = _add_to_items(maker, _crafted_item(ctx, maker, command, quality, design))
    ctx.skills_changed()
    if item.rank == "EX":
        maker.sheet.made_ex = True
    _log_item(ctx, maker, item)
    return {"quality": roll.total, "success": success, "rank": item.rank, "value": item.value}


def _log_item(ctx: ActionContext[Sheet], maker: Actor, item: Item) -> None:
    """Log what was made: with its value, or with its effects if its rank went into those."""
    rank = item.rank or ""
    if rank_moves_value(item) and isinstance(item.value, int):
        ctx.emit(ItemCrafted(maker.ref, name=item.name, rank=rank, value=item.value))
    else:
        value = [message("craft.rolled-value", value=item.value)] if rank_moves_value(item) else []
        effects = describe_ability(ctx, maker, item, *value)
        ctx.emit(EffectItemCrafted(maker.ref, name=item.name, rank=rank, effects=effects))


def _validate_category(attempt: Attempt, category: Category) -> None:
    """Refuse a category that cannot be made. Personnel can be, but only with a GN skill."""
    if category == "personnel":
        if not any(skill.order == "GN" for skill in attempt.skills):
            raise Refusal("craft.personnel")
    elif category not in MAKEABLE:
        raise Refusal("craft.category", category=label("category", category), makeable=MAKEABLE)


def _pay(
    ctx: ActionContext[Sheet], maker: Actor, command: Command, materials: Sequence[Item]
) -> None:
    """Take the price, all of which is gone before the roll.

    It is either one item of the rank or that rank's RD. A recipe takes both its items and the RD.
    """
    rank = command[RANK]
    orders = command.get(PAY, ())
    if command.get(RECIPE):
        unpaid = not orders
    else:
        if len(materials) > 1 or (materials and orders):
            raise Refusal("craft.one-price")
        unpaid = not orders and not materials
    if unpaid:
        ctx.refuse_unless_forced("craft.unpaid", rank=rank, cost=RD_COSTS[rank])
    for item in materials:
        if not _is_material(item, command):
            raise Refusal("craft.material", item=item.name, rank=rank)
        _consume(ctx, maker, item)
    if orders:
        _pay_rd(ctx, maker, command)


def _is_material(item: Item, command: Command) -> bool:
    """Return whether an item can pay for this craft. Only a recipe takes items of other ranks."""
    if not item.count or item.category == "personnel":
        return False
    return command.get(RECIPE, False) or item.rank == command.get(RANK)


def _consume(ctx: ActionContext[Sheet], maker: Actor, item: Item) -> None:
    """Use up one of an item, and take it off the sheet if that was the last."""
    item.count -= 1
    if item.count == 0:
        maker.sheet.items.remove(item)
    ctx.emit(MaterialConsumed(maker.ref, item=item.name))


def _pay_rd(ctx: ActionContext[Sheet], maker: Actor, command: Command) -> None:
    """Take the rank's RD from the orders named, emptying each before going on to the next."""
    sheet = maker.sheet
    orders = command[PAY]
    require_owned(PAY.key, orders, sheet.orders)
    owed = RD_COSTS[command[RANK]]
    available = sheet.rd_on(orders)
    if available < owed:
        name = command[ITEM_NAME]
        raise Refusal("cost.no-rd", name=name, cost=owed, order=",".join(orders), has=available)
    for order in orders:
        paid = min(owed, sheet.rd_on([order]))
        sheet.gain_rd(order, -paid)
        owed -= paid
        ctx.emit(CraftPaid(maker.ref, count=paid, order=order))


def _design(
    ctx: ActionContext[Sheet], maker: Actor, command: Command, materials: Sequence[Item]
) -> Item:
    """Return the item that is aimed at. One that makes no sense is refused before any roll."""
    start = _starting_item(command[ITEM_NAME], materials)
    arguments = [
        argument for argument in (*_EFFECT_ARGUMENTS, VALUE, CATEGORY) if argument in command
    ]
    item = ITEMS.changed(start, {argument.key: command[argument] for argument in arguments})
    ITEMS.require_sense(item)
    resolve_names(ctx, maker, item, start)
    return item


def _crafted_item(
    ctx: ActionContext[Sheet], maker: Actor, command: Command, quality: int, design: Item
) -> Item:
    """Return the item that a quality makes. Short of the rank, it may be the one in `instead`."""
    substitutes = command.get(INSTEAD)
    if substitutes and quality < min_quality(command[RANK]):
        name, *_ = substitutes  # Only the first counts.
        value = substitutes[name]
        return Item(name=name, category=command[CATEGORY], value=value, rank=rank_of(quality))

    item = replace(design)
    bonus = value_bonus(quality, command[RANK])
    if item.dormant and not item.awake and not rank_moves_value(item):
        # An heirloom's effects are still those of its old rank.
        bonus = max(0, value_bonus(quality, item.dormant))
    item.rank = rank_of(quality)
    if bonus:
        add_rank_bonus(item, bonus)
        ctx.emit(RankBonusAdded(maker.ref, bonus=bonus))
    return item


def _starting_item(name: str, materials: Sequence[Item]) -> Item:
    """Return a blank item, or a copy of the material of that name, which keeps what it does."""
    for material in materials:
        if fold(material.name) == fold(name):
            return replace(material, count=1, equipped=False)
    return Item(name=name)


def _add_to_items(maker: Actor, item: Item) -> Item:
    """Put an item on the maker's sheet, and return the entry that holds it.

    It joins a stack of identical items. If a different item has its name, it gets a number.
    """
    by_name = {fold(owned.name): owned for owned in maker.sheet.items}
    stack = by_name.get(fold(item.name))
    if stack and replace(stack, count=1, equipped=False) == item:
        stack.count += 1
        return stack
    plain_name = item.name
    number = 2
    while fold(item.name) in by_name:
        item.name = f"{plain_name}{number}"
        number += 1
    maker.sheet.items.append(item)
    return item


CRAFT = Verb(
    "craft",
    (
        WHO,
        ITEM_NAME,
        RANK,
        CATEGORY,
        VALUE,
        RECIPE,
        INSTEAD,
        PAY,
        MATERIALS,
        *check_arguments(_plan_craft),
        FIXED,
        *_EFFECT_ARGUMENTS,
    ),
    _craft,
    rolls=True,
    usual=("kuze", "adapt-zero", "value", "pay", "from", "skill", "converge"),
    odds_measure=SUCCESS_ODDS,
)
