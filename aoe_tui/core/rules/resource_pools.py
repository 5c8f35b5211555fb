"""Spending from a pool of points, such as MP."""

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.actions import PointsSpent
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character


def spend(ctx: ActionContext, who: Character, key: str, amount: int) -> None:
    """Take points from the pool whose field is `key`, or refuse if they have too few."""
    attribute = key.replace("-", "_")
    available = getattr(who.sheet, attribute)
    if available < amount:
        pool = label("pool", key)
        raise Refusal("points.short", who=who, has=available, pool=pool, amount=amount)
    left = available - amount
    setattr(who.sheet, attribute, left)
    if amount:
        ctx.emit(PointsSpent(who.ref, amount, pool=key, left=left))
