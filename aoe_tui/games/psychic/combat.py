"""Attack and defence (combat rules 2)."""

from collections.abc import Sequence
from typing import cast

from aoe_tui.api import (
    NAME,
    OWN_ABILITIES,
    AbilityTextRead,
    ActionContext,
    ActionSlot,
    Argument,
    Blow,
    Check,
    Command,
    Defence,
    Maybe,
    Refusal,
    RolledStrike,
    RollOutcome,
    Strike,
    Term,
    View,
    boosted,
    fixed,
    one_more,
    opponents,
    plain_skills,
    second_chances,
    succeeds,
    sum_terms,
    typed_total,
)
from aoe_tui.games.psychic import riders
from aoe_tui.games.psychic.affinities import affinity_notes
from aoe_tui.games.psychic.checks import D100, roll_percent, stat_terms
from aoe_tui.games.psychic.events import (
    AttackSummed,
    DefenceDegree,
    DefenceSummed,
    TargetUnaffected,
)
from aoe_tui.games.psychic.hit import CRITICAL_DAMAGE, immunity
from aoe_tui.games.psychic.sheet import (
    SKILLS,
    Element,
    Psychic,
    Sheet,
    Skill,
    normal_damage,
    stat_for,
)

MAX_EVASION_FACE = 10

REDUCED_DAMAGE = -2
"""What a defence that succeeds adds to an attack's damage."""


def usable_attacks(view: View[Sheet], who: Psychic) -> list[Skill]:
    """Return the attack skills that they can choose now, against at least one opponent."""
    barred = one_more.barred(view, who)
    usable = []
    for skill in who.sheet.skills:
        if skill.name in barred or not skill.is_attack:
            continue
        is_free = skill.uses is None and not skill.if_
        if is_free or plain_skills.can_choose(view, who, skill, opponents(view, who)):
            usable.append(skill)
    return usable


SKILL = Argument("skill", Maybe(NAME), spends=True, seat=OWN_ABILITIES)


def chosen_skill(attacker: Psychic, command: Command) -> Skill | None:
    """Return the attack skill that the command names, or None for the normal attack."""
    name = command.get(SKILL)
    if name is None:
        return None
    skill = SKILLS.find(attacker, name)
    if not skill.is_attack:
        plain_skills.require_active(skill)
        raise Refusal("psychic.no-attack", skill=skill.name)
    return skill


def covers_area(view: View[Sheet], by: Psychic, command: Command) -> bool:
    """Return whether the attack is made with an area skill."""
    skill = chosen_skill(by, command)
    return skill is not None and skill.area


def strike(
    ctx: ActionContext[Sheet],
    by: Psychic,
    targets: Sequence[Psychic],
    command: Command,
    slot: ActionSlot,
    earlier: Strike | None = None,
) -> RolledStrike:
    """Pay for an attack, and roll it against the stat of its element, once for all its targets."""
    if earlier:
        with second_chances.repeating():
            skill = chosen_skill(by, command.with_values(skill=next(iter(earlier.skills), None)))
    elif skill := chosen_skill(by, command):
        _pay_for(ctx, by, skill, targets, slot)
    element: Element = skill.attack_element if skill else "physical"
    _hint_affinities(ctx, by, element, targets)
    terms = stat_terms(ctx, by, stat_for(element), command, targets[0])
    roll, degree = roll_percent(ctx, by, sum_terms(terms), command)

    if skill:
        power = fixed(skill.damage)
    elif by.boosts or "standing" in ctx.skills:
        power = normal_damage(boosted(ctx, by, targets[0]))
    else:
        power = by.sheet.damage
    if degree == "critical":
        power += CRITICAL_DAMAGE
    rolled = Strike(by.id, roll, power, element=element, failed=not succeeds(degree))
    hits = 1
    if skill:
        condition = ""
        if earlier:
            condition = riders.condition_of(earlier)
        elif skill.if_:
            condition = riders.condition_on_targets(ctx, by, skill, targets)
        rolled.skills = [skill.name]
        rolled.effects = riders.skill_riders(by, skill, condition)
        hits = skill.hits
    for passive in riders.joining_passives(ctx, by, "attack", targets):
        rolled.effects = [*rolled.effects, riders.passive_rider(ctx, by, passive)]
        hits = max(hits, passive.hits)
    return RolledStrike(rolled, AttackSummed(terms, degree), hits)


def _hint_affinities(
    ctx: ActionContext[Sheet], by: Psychic, chosen: Element, targets: Sequence[Psychic]
) -> None:
    """Tell the form how the chosen element meets the targets, and then how their others do."""
    if ctx.hints is None:
        return
    elements: list[Element] = [chosen, "physical"]
    elements += [skill.attack_element for skill in usable_attacks(ctx, by)]
    notes = [
        note for element in dict.fromkeys(elements) for note in affinity_notes(element, targets)
    ]
    if notes:
        ctx.hint("list.sentences", items=notes)


def _pay_for(
    ctx: ActionContext[Sheet],
    by: Psychic,
    skill: Skill,
    targets: Sequence[Psychic],
    slot: ActionSlot,
) -> None:
    """Count a use of an attack skill, and log its text. Refuse one that cannot be chosen now."""
    if skill.name in slot.barred:
        ctx.refuse_unless_forced("one-more.barred", skill=skill.name)
    if skill.if_:
        plain_skills.require_condition(ctx, by, skill, targets)
    if skill.uses is not None:
        ctx.game.pay(ctx, by, skill)
    if skill.text:
        ctx.emit(AbilityTextRead(by.ref, name=skill.name, text=skill.text))


def defend(
    ctx: ActionContext[Sheet],
    strike: Strike,
    target: Psychic,
    command: Command,
    earlier: Defence | None = None,
) -> Defence:
    """Roll one target's defence. They roll nothing if the attack failed or cannot touch them."""
    element = cast(Element, strike.element)
    if strike.failed or element in target.sheet.immune:
        return Defence(target.id)
    if strike.effects and not (earlier or riders.reaches(ctx, strike, target)):
        return Defence(target.id)
    by = ctx.state.characters[strike.by]
    terms = stat_terms(ctx, target, stat_for(element), command, by)
    roll = ctx.roll(Check((D100,), given=typed_total(command), bare=True), target)
    brought = []
    for passive in riders.joining_passives(ctx, target, "evade", [by]):
        brought.append(riders.passive_rider(ctx, target, passive))
    return Defence(target.id, roll, tuple(terms), brought)


def blow(ctx: ActionContext[Sheet], strike: Strike, defence: Defence) -> Blow:
    """Return how a strike fares against a defence, which may evade it or reduce its damage."""
    target = ctx.state.characters[defence.who]
    if strike.failed:
        return Blow("missed", None, extra_result={"defence": None})
    if defence.roll is None:
        reason = immunity(target, strike) or TargetUnaffected(target.ref)
        return Blow("blocked", reason, extra_result={"defence": "immune"})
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
