"""Whom an attack is aimed at."""

from collections.abc import Callable, Sequence

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.grammar.common import WHO, name_choices
from aoe_tui.core.grammar.value_types import NAMES
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.health import require_alive
from aoe_tui.core.text import fold


def opponents(view: View, who: Character) -> list[Character]:
    return view.state.standing(other_side(who.side))


def likely_target(view: View, by: Character) -> Character | None:
    """The mark, else the last target, else the first opponent."""
    standing = opponents(view, by)
    last = [who for who in standing if who.id == by.last_target]
    return counterattack.marked(view, by) or next(iter(last + standing), None)


def plain_attack(
    view: View, by: Character, pick: Callable[[Sequence[Character]], Character]
) -> Command:
    """In a forecast a foe goes for its mark or for anyone, and the party for the foe with the least HP."""
    target = counterattack.marked(view, by)
    if target is None:
        standing = opponents(view, by)
        target = pick(standing) if by.side == "foes" else min(standing, key=lambda who: who.hp)
    return Command("attack", {WHO.key: by.name, TARGETS.key: (target.name,), "declare": False})


def _prefill_targets(view: View, command: Command) -> Prefill:
    by = view.who(command[WHO])
    choices, likely = name_choices(opponents(view, by)), likely_target(view, by)
    if view.game.covers_area(view, by, command):
        return Prefill(tuple(choice.text for choice in choices), choices)
    return Prefill(likely and (likely.name,), choices)


TARGETS = Argument("targets", NAMES, "slot", prefill=_prefill_targets)


def targets_of(view: View, by: Character, command: Command) -> list[Character]:
    if names := command.get(TARGETS):
        named = view.several(names)
        return (
            [who for who in named if who.up] if {"party", "foes"} & set(map(fold, names)) else named
        )
    standing = opponents(view, by)
    if standing and view.game.covers_area(view, by, command):
        return standing
    if mark := counterattack.marked(view, by):
        return [mark]
    if len(standing) > 1:
        raise Refusal("attack.whom", who=by, names=standing)
    return standing


def validate_targets(
    ctx: ActionContext, by: Character, targets: Sequence[Character], command: Command
) -> None:
    if not targets:
        raise Refusal("attack.nobody", who=by)
    for target in targets:
        require_alive(target)
        actions.require_present(ctx, target)
        if target is by:
            raise Refusal("attack.self", who=by)
        if not target.up:
            raise Refusal("attack.downed", who=target)
    if (
        len(targets) == 1
        and by.mark not in (None, targets[0].id)
        and not ctx.game.covers_area(ctx, by, command)
    ):
        counterattack.respect_mark(ctx, by, targets[0])
