"""Keeping a foe who is imported during a fight out of it, until their sheet is whole.

`add` would have them join at once, before the skills that fire as they enter or that speed them up.
"""

from collections.abc import Iterable

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.common_fields import KIND, TEMPLATE
from aoe_tui.core.verbs.encounters import JOINERS

AWAY = "away"


def joins_at_once(view: View, add: Command) -> bool:
    """Return whether this `add` puts a foe into a fight that is on."""
    if not view.state.running or add.get(TEMPLATE) or add.values.get(AWAY):
        return False
    return Character(0, "", add.get(KIND, "pc"), view.game.sheet()).side == "foes"


def can_join(who: Character) -> bool:
    """Return whether someone who was kept away is still a foe for the fight."""
    return who.side == "foes" and not (who.template or who.gone)


def arrival_commands(kept_away: Iterable[Character]) -> list[Command]:
    """Return the commands that end their absence, and then bring them into the fight."""
    returns = []
    joins = []
    for who in kept_away:
        returns.append(Command("set", {"who": (who.name,), AWAY: False}))
        if can_join(who):
            joins.append(Command("join", {JOINERS.key: (who.name,)}))
    return returns + joins
