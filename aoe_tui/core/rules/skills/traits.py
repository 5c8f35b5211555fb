"""Describing a skill's effects in a few words each, for forms and panels."""

from collections.abc import Iterator

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, label, message
from aoe_tui.core.model.abilities import Effects
from aoe_tui.core.rules import statuses


def describe_effects(view: View, effects: Effects) -> Iterator[Displayable]:
    """Yield a short description of each effect."""
    if effects.heal:
        yield message("trait.heal", amount=effects.heal)
    for status, count in effects.gives.items():
        yield statuses.counted_label(view, status, count)
    for status in effects.cures:
        yield message("trait.cures", status=statuses.status_label(view, status))
    for stat, amount in effects.boost.items():
        yield message("trait.boost", stat=label("stat", stat), amount=amount)
