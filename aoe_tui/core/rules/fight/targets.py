"""Whom an attack is aimed at."""

from collections.abc import Callable, Sequence

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Word
from aoe_tui.core.grammar.common import WHO, naming
from aoe_tui.core.grammar.value_types import NAMES
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, other
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.health import require_alive
from aoe_tui.core.text import fold


def opponents(view: View, who: Character) -> list[Character]:
    return view.state.standing(other(who.side))


def likely_target(view: View, by: Character) -> Character | None:
    """The mark, else the last target, else the first opponent."""
    standing = opponents(view, by)
    last = [who for who in standing if who.id == by.last_target]
    return counterattack.marked(view, by) or next(iter(last + standing), None)


def plain_attack(view: View, by: Character, pick: Callable[[Sequence[Character]], Character]) -> Command:
    """In a forecast a foe goes for its mark or for anyone, and the party for the foe with the least HP."""
    target = counterattack.marked(view, by)
    if target is None:
        standing = opponents(view, by)
        target = pick(standing) if by.side == "foes" else min(standing, key=lambda who: who.hp)
    return Command("attack", {WHO.key: by.name, TARGETS.key: (target.name,), "declare": False})


def _offer_targets(view: View, command: Command) -> Offer:
    by = view.who(command[WHO])
    choices, likely = naming(opponents(view, by)), likely_target(view, by)
    if view.game.covers_area(view, by, command):
        return Offer(tuple(choice.text for choice in choices), choices)
    return Offer(likely and (likely.name,), choices)


TARGETS = Word("targets", NAMES, "slot", offer=_offer_targets)


def targets_of(view: View, by: Character, command: Command) -> list[Character]:
    if names := command.get(TARGETS):
        named = view.several(names)
        return [who for who in named if who.up] if {"party", "foes"} & set(map(fold, names)) else named
    standing = opponents(view, by)
    if standing and view.game.covers_area(view, by, command):
        return standing
    if mark := counterattack.marked(view, by):
        return [mark]
    if len(standing) > 1:
        raise Refusal("attack.whom", who=by, names=standing)
    return standing


def vet_targets(p: Play, by: Character, targets: Sequence[Character], command: Command) -> None:
    if not targets:
        raise Refusal("attack.nobody", who=by)
    for target in targets:
        require_alive(target)
        actions.require_present(p, target)
        if target is by:
            raise Refusal("attack.self", who=by)
        if not target.up:
            raise Refusal("attack.downed", who=target)
    if len(targets) == 1 and by.mark not in (None, targets[0].id) and not p.game.covers_area(p, by, command):
        counterattack.respect_mark(p, by, targets[0])
