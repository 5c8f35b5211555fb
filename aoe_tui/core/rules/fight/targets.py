"""Choosing and checking the targets of an attack."""

from collections.abc import Callable, Sequence

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.grammar.common import WHO, name_choices
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.seat_words import KNOWN_PEOPLE
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.health import require_alive
from aoe_tui.core.text import fold


def opponents(view: View, who: Character) -> list[Character]:
    """Return those of the other side who are present and up."""
    return view.state.standing(other_side(who.side))


def likely_target(view: View, by: Character) -> Character | None:
    """Return their mark, or else their last target, or else their first opponent."""
    if mark := counterattack.mark_of(view, by):
        return mark
    standing = opponents(view, by)
    for who in standing:
        if who.id == by.last_target:
            return who
    return standing[0] if standing else None


def plain_attack(
    view: View, by: Character, pick: Callable[[Sequence[Character]], Character]
) -> Command:
    """Return the attack that someone makes in a forecast.

    A foe goes for its mark, or else for whomever `pick` chooses. The party goes for the foe with
    the least HP.
    """
    if mark := counterattack.mark_of(view, by):
        target = mark
    elif by.side == "foes":
        target = pick(opponents(view, by))
    else:
        target = min(opponents(view, by), key=lambda who: who.hp)
    return Command("attack", {WHO.key: by.name, TARGETS.key: (target.name,), "declare": False})


def _prefill_targets(view: View, command: Command) -> Prefill:
    by = view.who(command[WHO])
    choices = name_choices(opponents(view, by))
    if view.game.covers_area(view, by, command):
        return Prefill(tuple(choice.text for choice in choices), choices)
    likely = likely_target(view, by)
    return Prefill((likely.name,) if likely else None, choices)


TARGETS = Argument("targets", PEOPLE, "slot", prefill=_prefill_targets, seat=KNOWN_PEOPLE)


def targets_of(view: View, by: Character, command: Command) -> list[Character]:
    """Return an attack's targets. If it names a whole side, the downed are left out.

    If it names nobody, they are every opponent for an area attack, or else the attacker's mark, or
    else the only opponent. Refuse if that leaves a choice.
    """
    if names := command.get(TARGETS):
        named = view.find_group(names)
        if {"party", "foes"} & set(map(fold, names)):
            return [who for who in named if who.up]
        return named
    standing = opponents(view, by)
    if standing and view.game.covers_area(view, by, command):
        return standing
    if mark := counterattack.mark_of(view, by):
        return [mark]
    if len(standing) > 1:
        raise Refusal("attack.whom", who=by, names=standing)
    return standing


def validate_targets(
    ctx: ActionContext, by: Character, targets: Sequence[Character], command: Command
) -> None:
    """Refuse targets who cannot be attacked, and a single target who is not the attacker's mark."""
    if not targets:
        raise Refusal("attack.nobody", who=by)
    for target in targets:
        require_alive(target)
        actions.require_present(ctx, target)
        if target is by:
            raise Refusal("attack.self", who=by)
        if not target.up:
            raise Refusal("attack.downed", who=target)
    ignores_mark = by.mark is not None and len(targets) == 1 and targets[0].id != by.mark
    if ignores_mark and not ctx.game.covers_area(ctx, by, command):
        counterattack.respect_mark(ctx, by, targets[0])
