"""Attack and defence (combat rules 2)."""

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
    Effects,
    HitOutcome,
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
    message,
    nonzero_terms,
    one_more,
    prefill_total,
    succeeds,
    typed_total,
)
from aoe_tui.games.psychic.checks import ACTOR_TOTAL, D100, roll_percent
from aoe_tui.games.psychic.events import AttackSummed, Defence, DefenceSummed, TargetImmune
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
    choices += [Choice(skill.name, skill_traits(view, skill)) for skill in skills]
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
    ctx: ActionContext[Sheet], by: Psychic, command: Command, slot: ActionSlot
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
        rolled.effects = [Effects(heal=skill.heal, gives=skill.gives, cures=skill.cures)]
    return RolledStrike(rolled, AttackSummed(terms, degree))


def answer(ctx: ActionContext[Sheet], strike: Strike, target: Psychic, command: Command) -> Blow:
    """Roll one target's defence. They roll nothing if the attack failed or they are immune."""
    element = cast(Element, strike.element)
    damage = _damage_terms(strike, target)
    if strike.failed:
        return Blow("missed", None, damage, extra_result={"defence": None})
    if element in target.sheet.immune:
        return Blow("blocked", TargetImmune(who=target.ref), (), extra_result={"defence": "immune"})

    stat = stat_for(element)
    modifier = command.get(MOD, 0)
    terms = [Term(target.sheet.stat(stat), stat)]
    value = terms[0].value + modifier
    if modifier:
        terms.append(Term(modifier, "mod"))

    def defence_of(outcome: RollOutcome) -> Defence:
        if outcome.total <= MAX_EVASION_FACE:
            return "evaded"
        return "reduced" if outcome.total <= value else "full"

    roll = ctx.roll(Check((D100,), given=typed_total(command), bare=True), target)
    defence = ctx.resolver.judge(roll, defence_of)
    if defence == "reduced":
        damage += (Term(REDUCED_DAMAGE, "reduced"),)
    outcome: HitOutcome = "blocked" if defence == "evaded" else "hit"
    event = DefenceSummed(who=target.ref, roll=roll, terms=terms, defence=defence)
    is_weak = element in target.sheet.weak
    return Blow(outcome, event, damage, roll.total, is_weak, extra_result={"defence": defence})


def _damage_terms(strike: Strike, target: Psychic) -> tuple[Term, ...]:
    """Return the sum that a strike deals to this target, before their defence roll."""
    terms: tuple[Term, ...] = (Term(strike.power, "power"),)
    if strike.roll.critical:  # The strike's power has the bonus in it.
        terms = (Term(strike.power - CRITICAL_DAMAGE, "power"), Term(CRITICAL_DAMAGE, "critical"))
    if strike.element in target.sheet.weak:
        terms += (Term(WEAK_DAMAGE, "weak"),)
    if strike.element in target.sheet.resist:
        terms += (Term(RESISTED_DAMAGE, "resistant"),)
    pierce = Term(strike.pierce, "protection")
    guard = Term(-target.boost(GUARD_STAT), "guard")
    return terms + nonzero_terms(pierce, guard)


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
