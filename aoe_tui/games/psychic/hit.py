"""The sum that gives a hit's damage: power, affinities and protection (combat rules 2)."""

from msgspec.structs import replace

from aoe_tui.api import (
    GUARD_STAT,
    ActionContext,
    Event,
    Hit,
    NamedEffects,
    Strike,
    Term,
    View,
    fixed,
    nonzero_terms,
    plain_skills,
    standing_scope,
    sum_terms,
    work_out,
)
from aoe_tui.games.psychic.events import TargetImmune
from aoe_tui.games.psychic.sheet import Psychic, Sheet, may_have_passives

# What each of these adds to an attack's damage.
CRITICAL_DAMAGE = 1
WEAK_DAMAGE = 2
RESISTED_DAMAGE = -2


def is_weak_to(who: Psychic, strike: Strike) -> bool:
    """Return whether a strike is of an element that they are weak to."""
    return strike.element in who.sheet.weak


def immunity(who: Psychic, strike: Strike) -> Event | None:
    """Return the event that they are immune to a strike's element, if they are."""
    return TargetImmune(who=who.ref) if strike.element in who.sheet.immune else None


def damage_terms(view: View[Sheet], hit: Hit) -> tuple[Term, ...]:
    """Return the sum that a hit deals, by its target's affinities and defence."""
    strike = hit.strike
    target = hit.target
    power = hit.power
    added_power = hit.added_power
    if added_power:  # The term with no name is the attack skill's own `damage`, worked out.
        power += max(0, sum_terms(term for term in added_power if not term.name))
        added_power = tuple(term for term in added_power if term.name)
    terms: tuple[Term, ...] = (Term(power, "power"),)
    if strike.roll.critical:  # The strike's power has the bonus in it.
        terms = (Term(power - CRITICAL_DAMAGE, "power"), Term(CRITICAL_DAMAGE, "critical"))
    terms += added_power
    if strike.element in target.sheet.weak:
        terms += (Term(WEAK_DAMAGE, "weak"),)
    if strike.element in target.sheet.resist:
        terms += (Term(RESISTED_DAMAGE, "resistant"),)
    protection = [*hit.armour, *hit.added_protection]
    if may_have_passives(target):
        for ability in _own_protection(view, hit):
            protection.append(Term(fixed(ability.protection), name=ability.name))
    pierce = Term(strike.pierce, "protection")
    reductions = [Term(-term.value, term.label, term.name) for term in protection]
    guard = Term(-target.boost(GUARD_STAT), "guard")
    return terms + nonzero_terms(pierce, *reductions, guard) + hit.reductions


def work_out_protection(ctx: ActionContext[Sheet], hit: Hit) -> None:
    """Work out the protection of the target's passives, where it is an expression."""
    if "varying" not in ctx.skills:
        return
    hit.armour = ()
    for ability in _own_protection(ctx, hit):
        if isinstance(ability.protection, str):
            damage = max(0, sum_terms(damage_terms(ctx, hit)))
            scope = replace(standing_scope(hit.target, hit.by), amount=damage)
            value = work_out(ctx, ability.protection, scope, ability.name)
            hit.armour += (Term(value, name=ability.name),)


def _own_protection(view: View[Sheet], hit: Hit) -> list[NamedEffects]:
    """Return the target's passives that protect them against any hit: those with no `for`."""
    passives = plain_skills.passives(view, hit.target, hit.by)
    return [ability for ability in passives if ability.protection and not ability.for_]
