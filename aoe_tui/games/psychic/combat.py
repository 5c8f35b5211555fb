"""Attack and defence (combat rules 2)."""

from collections.abc import Sequence
from typing import Any, cast

from aoe_tui.api import (
    CRITICAL_AND_FUMBLE,
    GUARD_STAT,
    MOD,
    NAME,
    NONE,
    TOTAL,
    WHO,
    ActionContext,
    ActionSlot,
    Argument,
    Blow,
    Check,
    Choice,
    Command,
    Defence,
    Hit,
    Maybe,
    Prefill,
    Refusal,
    RolledStrike,
    RollOutcome,
    Strike,
    Term,
    View,
    attack_verbs,
    defender_in,
    effects,
    message,
    nonzero_terms,
    one_more,
    prefill_total,
    succeeds,
    sum_terms,
    typed_total,
)
from aoe_tui.games.psychic.checks import ACTOR_TOTAL, D100, roll_percent
from aoe_tui.games.psychic.events import AttackSummed, DefenceDegree, DefenceSummed, TargetImmune
from aoe_tui.games.psychic.panels import skill_traits
from aoe_tui.games.psychic.sheet import SKILLS, Element, Psychic, Sheet, Skill, stat_for

MAX_EVASION_FACE = 10

# What each of these adds to an attack's damage.
CRITICAL_DAMAGE = 1
WEAK_DAMAGE = 2
RESISTED_DAMAGE = -2
REDUCED_DAMAGE = -2


def usable_attacks(view: View[Sheet], who: Psychic) -> list[Skill]:
    """Return their attack skills, without any that a One More bars."""
    barred = one_more.barred(view, who)
    return [skill for skill in who.sheet.skills if skill.is_attack and skill.name not in barred]


def _prefill_skill(view: View[Sheet], command: Command) -> Prefill | None:
    skills = usable_attacks(view, view.who(command[WHO]))
    if not skills:
        return None
    choices = [Choice(NONE, message("psychic.normal"))]
    choices += [Choice(skill.name, skill_traits(view, skill), skill.text) for skill in skills]
    return Prefill(None, choices)


SKILL = Argument("skill", Maybe(NAME), prefill=_prefill_skill, spends=True)


def _chosen_skill(attacker: Psychic, command: Command) -> Skill | None:
    """Return the attack skill that the command names, or None for the normal attack."""
    name = command.get(SKILL)
    if name is None:
        return None
    skill = SKILLS.find(attacker, name)
    if not skill.is_attack:
        raise Refusal("psychic.no-attack", skill=skill.name)
    return skill


def covers_area(view: View[Sheet], by: Psychic, command: Command) -> bool:
    """Return whether the attack is made with an area skill."""
    skill = _chosen_skill(by, command)
    return skill is not None and skill.area


def strike(
    ctx: ActionContext[Sheet],
    by: Psychic,
    targets: Sequence[Psychic],
    command: Command,
    slot: ActionSlot,
    earlier: Strike | None = None,
) -> RolledStrike:
    """Roll an attack against the stat of its element. One roll serves all of its targets."""
    skill = _chosen_skill(by, command)
    if skill and skill.name in slot.barred:
        ctx.refuse_unless_forced("one-more.barred", skill=skill.name)
    element: Element = skill.attack_element if skill else "physical"
    stat = stat_for(element)
    modifier = command.get(MOD, 0)
    terms = [Term(by.sheet.stat(stat), stat)]
    value = terms[0].value + modifier
    if modifier:
        terms.append(Term(modifier, "mod"))
    roll, degree = roll_percent(ctx, by, value, command)

    power = skill.damage if skill else by.sheet.damage
    if degree == "critical":
        power += CRITICAL_DAMAGE
    rolled = Strike(by.id, roll, power, element=element, failed=not succeeds(degree))
    if skill:
        rolled.skills = [skill.name]
        rolled.effects = [effects.rider_of(skill, by)]
    return RolledStrike(rolled, AttackSummed(terms, degree))


def defend(
    ctx: ActionContext[Sheet],
    strike: Strike,
    target: Psychic,
    command: Command,
    earlier: Defence | None = None,
) -> Defence:
    """Roll one target's defence. They roll nothing if the attack failed or they are immune."""
    element = cast(Element, strike.element)
    if strike.failed or element in target.sheet.immune:
        return Defence(target.id)
    stat = stat_for(element)
    terms = (Term(target.sheet.stat(stat), stat), *nonzero_terms(Term(command.get(MOD, 0), "mod")))
    roll = ctx.roll(Check((D100,), given=typed_total(command), bare=True), target)
    return Defence(target.id, roll, terms)


def blow(ctx: ActionContext[Sheet], strike: Strike, defence: Defence) -> Blow:
    """Return how a strike fares against a defence, which may evade it or reduce its damage."""
    target = ctx.state.characters[defence.who]
    if strike.failed:
        return Blow("missed", None, extra_result={"defence": None})
    if defence.roll is None:
        return Blow("blocked", TargetImmune(who=target.ref), extra_result={"defence": "immune"})
    value = sum_terms(defence.terms)

    def degree_of(outcome: RollOutcome) -> DefenceDegree:
        if outcome.total <= MAX_EVASION_FACE:
            return "evaded"
        return "reduced" if outcome.total <= value else "full"

    degree = ctx.resolver.judge(defence.roll, degree_of)
    return Blow(
        "blocked" if degree == "evaded" else "hit",
        DefenceSummed(who=target.ref, roll=defence.roll, terms=list(defence.terms), defence=degree),
        evaded=degree == "evaded",
        failed=degree == "full",
        reductions=(Term(REDUCED_DAMAGE, "reduced"),) if degree == "reduced" else (),
        extra_result={"defence": degree},
    )


def is_weak_to(who: Psychic, strike: Strike) -> bool:
    """Return whether a strike is of an element that they are weak to."""
    return strike.element in who.sheet.weak


def damage_terms(view: View[Sheet], hit: Hit) -> tuple[Term, ...]:
    """Return the sum that a hit deals, by its target's affinities and defence."""
    strike = hit.strike
    target = hit.target
    terms: tuple[Term, ...] = (Term(hit.power, "power"),)
    if strike.roll.critical:  # The strike's power has the bonus in it.
        terms = (Term(hit.power - CRITICAL_DAMAGE, "power"), Term(CRITICAL_DAMAGE, "critical"))
    terms += hit.added_power
    if strike.element in target.sheet.weak:
        terms += (Term(WEAK_DAMAGE, "weak"),)
    if strike.element in target.sheet.resist:
        terms += (Term(RESISTED_DAMAGE, "resistant"),)
    pierce = Term(strike.pierce, "protection")
    added = [Term(-term.value, term.label, term.name) for term in hit.added_protection]
    guard = Term(-target.boost(GUARD_STAT), "guard")
    return terms + nonzero_terms(pierce, *added, guard) + hit.reductions


def _prefill_defence_mod(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if defender_in(view, command) else None


def _prefill_defence_total(view: View[Sheet], command: Command) -> Prefill | None:
    defender = defender_in(view, command)
    return prefill_total(defender) if defender else None


def _defence_arguments(prefix: str) -> list[Argument[Any]]:
    return [
        MOD.prefixed(prefix).with_prefill(_prefill_defence_mod),
        TOTAL.prefixed(prefix).with_prefill(_prefill_defence_total),
    ]


VERBS = attack_verbs([SKILL, MOD, ACTOR_TOTAL, *CRITICAL_AND_FUMBLE], _defence_arguments)
