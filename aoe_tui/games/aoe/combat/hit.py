"""The sum that gives a hit's damage: power, less protection (3.9-1, 3.10)."""

from aoe_tui.api import (
    GUARD_STAT,
    ActionContext,
    Boost,
    Hit,
    Term,
    View,
    boosted,
    boosts_against,
    nonzero_terms,
    scope_of,
    sum_terms,
    work_out,
)
from aoe_tui.games.aoe.character import damage
from aoe_tui.games.aoe.character.kit import Item
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status

_MIN_DEFENCE_AFTER_ABSORBING = 1


def damage_terms(view: View[Sheet], hit: Hit) -> tuple[Term, ...]:
    """Return a hit's sum: power, the sheet's protection, what skills add to that, and guard."""
    power = [Term(hit.power, "power")]
    added_power = hit.added_power + _power_against_target(view, hit)
    power += added_power
    if added_power and hit.by.has(Status.MADNESS):
        power += nonzero_terms(Term(sum_terms(added_power), "madness"))

    protection = sum_terms(damage.protection(boosted(view, hit.target, hit.by)) + hit.armour)
    ranged = hit.strike.pierce + hit.bore
    reductions = [Term(-protection, "protection"), Term(ranged, "pierce")]
    if hit.pierces:
        reductions.append(Term(max(0, protection - ranged), "pierced"))
    for term in hit.added_protection:
        reductions.append(Term(-term.value, term.label, term.name))
    reductions.append(Term(-hit.target.boost(GUARD_STAT), "guard"))
    return (*power, *nonzero_terms(*reductions))


def _power_against_target(view: View[Sheet], hit: Hit) -> tuple[Term, ...]:
    """Return the power of those of the attacker's boosts that hold only against this target."""
    boosts = boosts_against(view, hit.by, hit.target)
    if not boosts:
        return ()
    weapon = _weapon(hit)
    stats = ["attack"] if weapon and weapon.category == "ranged" else ["attack", "unarmed"]
    amount = sum(boost.amount for boost in boosts if boost.stat in stats)
    return nonzero_terms(Term(amount, "boost"))


def _weapon(hit: Hit) -> Item | None:
    items: list[Item] = hit.by.sheet.items
    return next((item for item in items if item.name == hit.strike.weapon), None)


def work_out_gear(ctx: ActionContext[Sheet], hit: Hit) -> None:
    """Work out the value of the weapon, and of the target's armour, where it is an expression."""
    if "varying" not in ctx.skills:
        return
    weapon = _weapon(hit)
    if weapon and isinstance(weapon.value, str) and not hit.covered:
        value = work_out(ctx, weapon.value, scope_of(hit.by, hit.target), weapon.name)
        hit.added_power += nonzero_terms(Term(value, name=weapon.name))
        if weapon.category == "ranged":
            hit.bore = value
    hit.armour = ()
    for item in hit.target.sheet.equipped_items:
        if item.category == "armour" and isinstance(item.value, str):
            value = work_out(ctx, item.value, scope_of(hit.target, hit.by), item.name)
            hit.armour += (Term(value, name=item.name),)


def absorb(ctx: ActionContext[Sheet], who: Actor, incoming: int) -> tuple[Term, ...]:
    """Give up defence to cancel damage point for point, and return the term for it (3.10).

    They give up as much as helps, but keep at least 1. It returns when the fight ends.
    """
    spare_defence = stat(boosted(ctx, who), "defence") - _MIN_DEFENCE_AFTER_ABSORBING
    given_up = min(incoming, spare_defence)
    if given_up <= 0:
        return ()
    who.boosts.append(Boost("defence", -given_up))
    return (Term(-given_up, "absorbed"),)
