"""Whom a skill or an item is probably meant for. The form of `use` starts on them."""

from collections.abc import Sequence

from aoe_tui.core.context import View
from aoe_tui.core.model.abilities import NamedEffects, is_penalty
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.amounts import applies, needs_other
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.fight.targets import likely_target, opponents
from aoe_tui.core.rules.health import in_need_of_healing
from aoe_tui.core.rules.skills.effects import is_harmful


def candidates(view: View, user: Character, thing: NamedEffects) -> list[Character]:
    """Return everyone whom it can be used on, the likeliest first.

    The downed are left out, unless it can heal or cure them.
    """
    allies = [user, *(who for who in view.state.present(user.side) if who is not user)]
    in_need = [*in_need_of_healing(view, allies)] if thing.heal else []
    in_need += [who for who in allies if any(map(who.has, thing.cures))]
    foes = opponents(view, user)
    if first_foe := likely_target(view, user):
        foes.insert(0, first_foe)

    if is_for_opponents(view, thing):
        ordered = [*foes, *allies]
    elif is_harmful(view, thing):  # Its user takes the harm for the sake of the help.
        ordered = [*allies, *foes]
    elif thing.on == "other" and not in_need:
        ordered = [*allies[1:], user, *foes]
    else:
        ordered = [*in_need, *allies, *foes]

    reaches_downed = thing.on is None and bool(thing.heal or thing.cures)
    reachable = {who.id: who for who in ordered if who.up or (reaches_downed and not who.gone)}
    return list(reachable.values())


def likely_receiver(view: View, user: Character, thing: NamedEffects) -> Character | None:
    """Return the likeliest of the right side against whom its condition holds, if there is one."""
    wants_opponent = is_for_opponents(view, thing)
    for who in candidates(view, user, thing):
        is_opponent = who.side != user.side
        if is_opponent == wants_opponent and applies(view, thing, scope_of(user, who)):
            return who
    return None


def is_for_opponents(view: View, thing: NamedEffects) -> bool:
    """Return whether it is aimed at the other side, rather than at its user or an ally."""
    if thing.on in ("self", "allies"):
        return needs_other(thing)
    if thing.on == "opponents" or thing.deals:
        return True
    raises_a_stat = not all(map(is_penalty, thing.boost.values()))
    if is_harmful(view, thing):
        return thing.on == "other" or not (thing.heal or raises_a_stat)
    return not thing.reaches_someone and (thing.on == "other" or needs_other(thing))


def is_hostile(
    view: View, user: Character, thing: NamedEffects, targets: Sequence[Character]
) -> bool:
    """Return whether it is meant for opponents, or is a mixed blessing that is aimed at one."""
    aims_at_opponent = any(target.side != user.side for target in targets)
    return is_for_opponents(view, thing) or (aims_at_opponent and is_harmful(view, thing))


def is_wasted_on(who: Character, thing: NamedEffects) -> bool:
    """Return whether it only heals or cures, and they need neither."""
    does_more = thing.deals or thing.gives or thing.boost or thing.release
    if does_more or thing.summon or thing.becomes or not (thing.heal or thing.cures):
        return False
    needs_healing = who.hp < who.max_hp or not who.up
    return not (thing.heal and needs_healing) and not any(map(who.has, thing.cures))
