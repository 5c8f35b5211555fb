"""Crafting (3.14-4)."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from aoe_tui.api import (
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
    Message,
    OneOf,
    Pairs,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    effect_arguments,
    fold,
    label,
    message,
)
from aoe_tui.games.aoe.campaign.scene_events import (
    CraftFailed,
    CraftPaid,
    CraftRolled,
    ItemCrafted,
    MaterialConsumed,
)
from aoe_tui.games.aoe.character.abilities import ITEMS
from aoe_tui.games.aoe.character.orders import ORDER_LIST, require_owned
from aoe_tui.games.aoe.character.sheet import RANKS, Actor, Category, Item, Rank, Sheet, Stat
from aoe_tui.games.aoe.character.statuses import RULES
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import check_arguments
from aoe_tui.games.aoe.checks.attempt import FIXED, Attempt, make, plan, succeed

QUALITY_PER_RANK = 25
RD_COSTS = dict(zip(RANKS, (3, 3, 4, 6, 9, 15, 18, 25, 35), strict=True))
MAKEABLE: tuple[Category, ...] = ("melee", "ranged", "armour", "consumable", "vehicle", "mech")
ALL_OR_NOTHING = RANKS[RANKS.index("A") :]


def rank_of(quality: int) -> Rank:
    return RANKS[min(_bands(quality), len(RANKS)) - 1]


def bonus(quality: int, own: Rank) -> int:
    """1 for each rank above or below the item's own, and 2 for each band of 25 begun above EX."""
    return (
        RANKS.index(rank_of(quality)) - RANKS.index(own) + 2 * max(0, _bands(quality) - len(RANKS))
    )


def _bands(quality: int) -> int:
    return -(-quality // QUALITY_PER_RANK)


def least_quality(rank: Rank) -> int:
    return RANKS.index(rank) * QUALITY_PER_RANK + 1


def _prefill_rank(view: View[Sheet], command: Command) -> Prefill:
    choices = [Choice(rank, _price(rank)) for rank in RANKS]
    return Prefill(RANKS[0], choices, implied=False)


def _price(rank: Rank) -> Message:
    return message("craft.price", rank=rank, quality=least_quality(rank), cost=RD_COSTS[rank])


def _prefill_pay(view: View[Sheet], command: Command) -> Prefill | None:
    sheet = view.who(command[WHO]).sheet
    return Prefill(
        (),
        [Choice(order, message("trait.rd", count=now)) for order, now in sheet.rd_now.items()],
        ticks=True,
    )


def _prefill_materials(view: View[Sheet], command: Command) -> Prefill | None:
    items = [
        item
        for item in view.who(command[WHO]).sheet.items
        if item.count and item.category != "personnel"
    ]
    fit = [
        Choice(item.name) for item in items if command.get(RECIPE) or item.rank == command.get(RANK)
    ]
    return Prefill((), fit, ticks=True) if fit else None


MADE = Argument("item", NAME, "slot", required=True, topic="made")
RANK: Argument[Rank] = Argument(
    "rank", OneOf(RANKS), required=True, topic="own-rank", prefill=_prefill_rank
)
CATEGORY: Argument[Category] = Argument(
    "category",
    OneOf(get_args(Category), "category"),
    required=True,
    prefill=lambda view, command: Prefill(MAKEABLE[0], [*map(Choice, MAKEABLE)], implied=False),
)
VALUE = Argument("value", NUMBER, topic="own-value")
RECIPE = Argument("recipe", FLAG)
PAY = Argument("pay", ORDER_LIST, prefill=_prefill_pay)
MATERIALS = Argument("from", NAMES, topic="materials", prefill=_prefill_materials)
INSTEAD = Argument("instead", Pairs(NAME, NUMBER))
_EFFECTS = effect_arguments(RULES, get_args(Stat))


def _planned(view: View[Sheet], command: Command) -> Attempt:
    return plan(view, view.who(command[WHO]), "craft", command)


def _craft(ctx: ActionContext[Sheet], command: Command) -> Result:
    attempt, rank = _planned(ctx, command), command[RANK]
    who = attempt.who
    if ctx.state.running and ctx.state.is_present(who):
        ctx.refuse_unless_forced("session.fight-on")
    _validate_category(attempt, command[CATEGORY])
    ctx.hint("craft.needs", rank=rank, quality=least_quality(rank))
    narrative.charge(ctx, who)
    materials = [ITEMS.find(who, name) for name in command.get(MATERIALS, ())]
    _pay(ctx, who, command, materials)
    roll = make(ctx, attempt)
    ctx.emit(CraftRolled(who.ref, name=command[MADE], rank=rank, roll=roll))
    strict = rank in ALL_OR_NOTHING or command.get(RECIPE)
    if not ctx.resolver.reaches(roll, least_quality(rank) if strict else 1):
        ctx.emit(CraftFailed(who.ref))
        return {"quality": roll.total, "success": False, "rank": None, "value": None}
    if reached := ctx.resolver.reaches(roll, least_quality(rank)):
        succeed(ctx, attempt)
    item = _shelved(ctx, who, _made(command, roll.total, materials))
    who.sheet.made_ex |= item.rank == "EX"
    ctx.emit(ItemCrafted(who.ref, name=item.name, rank=item.rank or "", value=item.value))
    return {"quality": roll.total, "success": reached, "rank": item.rank, "value": item.value}


def _validate_category(attempt: Attempt, category: Category) -> None:
    if category == "personnel":
        if not any(skill.order == "GN" for skill in attempt.skills):
            raise Refusal("craft.personnel")
    elif category not in MAKEABLE:
        raise Refusal("craft.category", category=label("category", category), makeable=MAKEABLE)


def _pay(
    ctx: ActionContext[Sheet], who: Actor, command: Command, materials: Sequence[Item]
) -> None:
    """An item of the rank or that rank's RD; a recipe takes items and RD. All is gone before the roll."""
    rank, orders, recipe = command[RANK], command.get(PAY, ()), command.get(RECIPE)
    if not recipe and (len(materials) > 1 or (materials and orders)):
        raise Refusal("craft.one-price")
    if not orders and (recipe or not materials):
        ctx.refuse_unless_forced("craft.unpaid", rank=rank, cost=RD_COSTS[rank])
    for item in materials:
        if item.category == "personnel" or not item.count or not (recipe or item.rank == rank):
            raise Refusal("craft.material", item=item.name, rank=rank)
        item.count -= 1
        if not item.count:
            who.sheet.items.remove(item)
        ctx.emit(MaterialConsumed(who.ref, item=item.name))
    require_owned(PAY.key, orders, who.sheet.orders)
    owed = RD_COSTS[rank] if orders else 0
    if (has := who.sheet.rd_on(orders)) < owed:
        raise Refusal("cost.no-rd", name=command[MADE], cost=owed, order=",".join(orders), has=has)
    for order in orders:
        paid = min(owed, who.sheet.rd_on([order]))
        who.sheet.gain_rd(order, -paid)
        owed -= paid
        ctx.emit(CraftPaid(who.ref, count=paid, order=order))


def _made(command: Command, quality: int, materials: Sequence[Item]) -> Item:
    """An item that is reworked under its own name keeps what it does."""
    name, shift = command[MADE], bonus(quality, command[RANK])
    if quality < least_quality(command[RANK]) and (others := command.get(INSTEAD)):
        name, value = next(iter(others.items()))
        return Item(name=name, category=command[CATEGORY], value=value, rank=rank_of(quality))
    model = next((item for item in materials if fold(item.name) == fold(name)), Item(name=name))
    item = replace(
        model, **{argument.key: command[argument] for argument in _EFFECTS if argument in command}
    )
    item.category, item.rank, item.count, item.equipped = (
        command[CATEGORY],
        rank_of(quality),
        1,
        False,
    )
    item.value = command.get(VALUE, model.value) + shift
    item.heal = item.heal and max(0, item.heal + shift)
    return item


def _shelved(ctx: ActionContext[Sheet], who: Actor, item: Item) -> Item:
    """It joins a stack of its like, or else takes a name of its own."""
    names = {fold(each.name): each for each in who.sheet.items}
    if (twin := names.get(fold(item.name))) and replace(twin, count=1, equipped=False) == item:
        twin.count += 1
        return twin
    stem = item.name
    for number in range(2, len(names) + 3):
        if fold(item.name) not in names:
            break
        item.name = f"{stem}{number}"
    who.sheet.items.append(item)
    return item


CRAFT = Verb(
    "craft",
    (
        WHO,
        MADE,
        RANK,
        CATEGORY,
        VALUE,
        RECIPE,
        INSTEAD,
        PAY,
        MATERIALS,
        *check_arguments(_planned),
        FIXED,
        *_EFFECTS,
    ),
    _craft,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
