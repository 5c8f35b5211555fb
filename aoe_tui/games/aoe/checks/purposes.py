"""The named purpose checks, and the orders that each one favours (3.14-6)."""

from aoe_tui.games.aoe.character.orders import Order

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
