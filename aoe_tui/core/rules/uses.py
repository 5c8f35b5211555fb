"""The limited uses of skills and items: counting them, and giving them back."""

from collections.abc import Collection, Iterable

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.skills import UseCounted
from aoe_tui.core.model.abilities import NamedEffects, Period
from aoe_tui.core.model.character import Character


def count_use(ctx: ActionContext, ability: NamedEffects) -> None:
    """Count a use of something whose uses are limited. One past the limit needs `force`."""
    if ability.uses is None:
        return
    if ability.uses_left == 0:
        ctx.refuse_unless_forced(
            "uses.spent", name=ability.name, uses=ability.uses, per=ability.per
        )
    ability.used += 1


def pay_plainly(ctx: ActionContext, who: Character, ability: NamedEffects) -> None:
    """Pay for something that costs at most one of its uses, and one of its count."""
    count_use(ctx, ability)
    ability.use_up()
    if ability.uses is not None:
        ctx.emit(UseCounted(who.ref, ability.name, ability.uses_left or 0, ability.uses))


def refill(ctx: ActionContext, people: Iterable[Character], periods: Collection[Period]) -> None:
    """Give these people back the uses that are counted in any of these periods."""
    for who in people:
        for held in ctx.held_by(who):
            if held.ability.per not in periods:
                continue
            if held.is_status:
                who.status_uses.pop(held.ability.name, None)
            else:
                held.ability.used = 0
