"""Paying for a skill or an item. It is paid whether or not the check succeeds (3.9-3)."""

from collections.abc import Iterator

from aoe_tui.api import ActionContext, ActionSlot, Displayable, Refusal, message, uses
from aoe_tui.games.aoe.character.events import CostPaid
from aoe_tui.games.aoe.character.kit import Ability, Item, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet


def pay(
    ctx: ActionContext[Sheet], who: Actor, ability: Ability, slot: ActionSlot | None = None
) -> None:
    """Take what one use of a skill or an item costs, or refuse it if they cannot pay.

    `slot` is the main action that it is used in, if any. In a hasted action every skill counts as
    UP, and one that is already marked counts twice (3.10).
    """
    hasted = False
    if isinstance(ability, Skill):
        in_extra_action = slot is not None and slot.source != "turn"
        if ability.costs_nothing and not in_extra_action:
            return
        if slot and ability.name in slot.barred:
            ctx.refuse_unless_forced("one-more.barred", skill=ability.name)
        hasted = slot is not None and slot.source == "cut-in"

    uses.count_use(ctx, ability)
    if isinstance(ability, Skill):
        _pay_rd(who.sheet, ability)
    ability.use_up()
    if ability.up:
        who.sheet.tonight.ups += 1

    paid = list(prices(ability))
    if hasted:
        who.sheet.tonight.ups += 1
        paid.append(message("trait.hasted"))
    if paid:
        ctx.emit(CostPaid(who.ref, name=ability.name, costs=paid))


def can_pay(who: Actor, ability: Ability) -> bool:
    """Return whether a skill or an item has a use left, and they have the RD that it costs."""
    if ability.uses_left == 0:
        return False
    if isinstance(ability, Skill) and ability.order:
        return who.sheet.rd_on([ability.order]) >= ability.cost
    return True


def _pay_rd(sheet: Sheet, skill: Skill) -> None:
    """Take a skill's cost from the RD of its order. `force` does not cover a shortfall."""
    if not skill.order or not skill.cost:
        return
    available = sheet.rd_on([skill.order])
    if available < skill.cost:
        raise Refusal(
            "cost.no-rd", name=skill.name, cost=skill.cost, order=skill.order, has=available
        )
    sheet.gain_rd(skill.order, -skill.cost)


def prices(ability: Ability) -> Iterator[Displayable]:
    """Describe each cost of a skill or an item, with the uses or the pieces that are left."""
    if ability.up:
        yield message("trait.up")
    if isinstance(ability, Skill) and ability.cost:
        yield message("trait.cost", count=ability.cost)
    if ability.uses is not None and ability.uses_left is not None:
        yield message("trait.uses", left=ability.uses_left, uses=ability.uses)
    if isinstance(ability, Item) and ability.category == "consumable":
        yield message("trait.count", count=ability.count)
