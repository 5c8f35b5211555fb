"""Whom a player may aim at from their seat. The GM is held to none of this."""

from collections.abc import Sequence

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight.targets import TARGETS, opponents, targets_of


def require_opponent(view: View, pc: Character) -> None:
    """Refuse unless a fight is on, and an opponent of theirs is up."""
    if not view.state.running:
        raise Refusal("seat.no-fight")
    if not opponents(view, pc):
        raise Refusal("attack.nobody", who=pc)


def require_fair_aim(
    view: View, pc: Character, targets: Sequence[Character], *, harms: bool, is_area: bool
) -> None:
    """Refuse harm to anyone but an opponent in a fight, and several targets without an area."""
    if harms:
        require_opponent(view, pc)
        for target in targets:
            if target.side == pc.side:
                raise Refusal("seat.not-opponent", who=target)
    if len(targets) > 1 and not is_area:
        raise Refusal("seat.one-target")


def aimed_attack(view: View, pc: Character, command: Command) -> Command:
    """Return an attack that names its targets. One on the whole area names none.

    So an area attack also reaches any foe whom the players have not seen, as the GM's does.
    """
    targets = targets_of(view, pc, command)
    is_area = view.game.covers_area(view, pc, command)
    require_fair_aim(view, pc, targets, harms=True, is_area=is_area)
    if is_area and targets == opponents(view, pc):
        return command.without(TARGETS.key)
    return command.with_values(targets=tuple(target.name for target in targets))
