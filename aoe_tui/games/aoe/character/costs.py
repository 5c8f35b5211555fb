"""Paying for a skill or an item. It is paid whether or not the check succeeds (3.9-3)."""

from collections.abc import Iterator

from aoe_tui.api import ActionContext, ActionSlot, Displayable, Refusal, message
from aoe_tui.games.aoe.character.events import CostPaid
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Item, Sheet, Skill


def pay(
    ctx: ActionContext[Sheet], who: Actor, ability: Ability, slot: ActionSlot | None = None
) -> None:
    """In a hasted action every skill counts as UP, and one that is already marked counts twice."""
    sheet, is_skill = who.sheet, isinstance(ability, Skill)
    if isinstance(ability, Skill) and ability.costs_nothing and (not slot or slot.source == "turn"):
        return
    if slot and is_skill and ability.name in slot.barred:
        ctx.refuse_unless_forced("one-more.barred", skill=ability.name)
    if ability.uses_left == 0:
        ctx.refuse_unless_forced("cost.no-uses", name=ability.name, uses=ability.uses or 0)
    ability.used += ability.uses is not None
    if isinstance(ability, Skill) and ability.order and ability.cost:
        if (has := sheet.rd_on([ability.order])) < ability.cost:
            raise Refusal(
                "cost.no-rd", name=ability.name, cost=ability.cost, order=ability.order, has=has
            )
        sheet.gain_rd(ability.order, -ability.cost)
    if isinstance(ability, Item) and ability.category == "consumable":
        ability.count -= 1
    hasted = bool(is_skill and slot and slot.source == "cut-in")
    sheet.tonight.ups += ability.up + hasted
    if paid := [*prices(ability), *([message("trait.hasted")] * hasted)]:
        ctx.emit(CostPaid(who.ref, name=ability.name, costs=paid))


def prices(ability: Ability) -> Iterator[Displayable]:
    if ability.up:
        yield message("trait.up")
    if isinstance(ability, Skill) and ability.cost:
        yield message("trait.cost", count=ability.cost)
    if ability.uses_left is not None:
        yield message("trait.uses", left=ability.uses_left, uses=ability.uses or 0)
    if isinstance(ability, Item) and ability.category == "consumable":
        yield message("trait.count", count=ability.count)
