"""The One More: an extra action that an attack can earn."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import OneMoreEarned
from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import OneMore


def award(ctx: ActionContext, attack: Attack) -> bool:
    """Give the attacker a One More if they earned one and can use it. Return whether they did."""
    if not (attack.may_earn and _meets_trigger(ctx, attack)):
        return False
    fight = ctx.state.running
    if not fight or fight.phase != "turns" or holder(ctx):
        return False
    by = ctx.state.characters[attack.strike.by]
    if not ctx.state.is_standing(by):
        return False
    if not (ctx.state.standing("party") and (fight.waves or ctx.state.standing("foes"))):
        return False
    fight.one_more = OneMore(by.id, attack.strike.skills)
    ctx.emit(OneMoreEarned(who=by.ref))
    return True


def _meets_trigger(view: View, attack: Attack) -> bool:
    """Return whether the attack did what earns a One More under the table's rules."""
    match view.state.rules.one_more:
        case "miss":
            return {*attack.earlier_outcomes, *attack.outcomes} == {"missed"}
        case "critical":
            return attack.earlier_critical or attack.strike.roll.critical
        case "weakness":
            return attack.hurt_the_weak
    return False


def holder(view: View) -> Character | None:
    """Return whoever has a One More to take, if they are still standing."""
    fight = view.state.running
    if not (fight and fight.one_more):
        return None
    who = view.state.characters.get(fight.one_more.holder)
    if who and view.state.is_standing(who):
        return who
    return None


def barred(view: View, who: Character) -> list[str]:
    """Return the skills that earned their One More, which they may not use in it."""
    fight = view.state.running
    if fight and fight.one_more and fight.one_more.holder == who.id:
        return fight.one_more.barred
    return []
