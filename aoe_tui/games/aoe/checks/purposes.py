"""Which orders each kind of check uses or favours (3.8, 3.14-4 to 3.14-6)."""

from collections.abc import Sequence

from aoe_tui.games.aoe.character.kit import Purpose, Skill
from aoe_tui.games.aoe.character.orders import Order, main_orders

FAVOURED: dict[str, tuple[Order, ...]] = {
    "info-outer": (),
    "info-deep": (),
    "info-core": (),
    "reasoning": ("ESP", "JC", "GN"),
    "perception": (),
    "motion": ("ESP", "MW", "JC"),
    "luck": ("JC",),
    "pursuit": (),
    "capture": (),
    "escape": (),
    "operation": ("SF",),
    "tampering": ("ESP", "SF", "GN"),
}
"""The named kinds of purpose check, and the orders that each one favours (3.14-6)."""

_PARTNERS: dict[Purpose, Order] = {"attack": "AI", "evade": "DI", "craft": "SF"}
"""The order that joins a check whenever a skill is used in it, if the roller owns that order."""


def orders_used(owned: Sequence[Order], purpose: Purpose, skills: Sequence[Skill]) -> list[Order]:
    """Return those of the owned orders that a check with these skills uses."""
    if purpose in ("speed", "purpose"):
        return list(owned)
    if not skills:
        if purpose == "craft" and "SF" in owned:
            return ["SF"]
        return []

    skill_orders = [skill.order for skill in skills if skill.order]
    mains = main_orders(skill_orders)
    if not mains:
        mains = main_orders(owned)[:1]  # The default Main.
    if purpose == "romance":
        return [order for order in owned if order in mains]
    used = [*skill_orders, *mains, _PARTNERS[purpose]]
    return [order for order in owned if order in used]
