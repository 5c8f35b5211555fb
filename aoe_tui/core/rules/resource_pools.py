"""A pool of points with a maximum, such as MP."""

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.actions import PointsSpent
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character


def spend(ctx: ActionContext, who: Character, key: str, amount: int) -> None:
    name, pool = key.replace("-", "_"), label("pool", key)
    if (has := getattr(who.sheet, name)) < amount:
        raise Refusal("points.short", who=who, has=has, pool=pool, amount=amount)
    setattr(who.sheet, name, has - amount)
    if amount:
        ctx.emit(PointsSpent(who.ref, amount, pool=key, left=has - amount))
