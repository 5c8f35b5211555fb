"""What a spell does once it is rolled: its degree, the target's resistance, and damage (3-3)."""

from aoe_tui.api import (
    DEGREES,
    DICE,
    ActionContext,
    Command,
    Damaged,
    Degree,
    Result,
    Step,
    Term,
    degree_result,
    effects,
    lose_hp,
    resource_pools,
    resume_for,
    set_condition,
    succeeds,
)
from aoe_tui.games.verse.arguments import HERO_POINTS
from aoe_tui.games.verse.board import Casting, Entrant
from aoe_tui.games.verse.events import BacklashSuffered, CastingGraded, SpellResisted
from aoe_tui.games.verse.rolls import degree_of, judge_roll, lifted, roll_check
from aoe_tui.games.verse.sheet import Hero, Sheet, Skill

SENKI_BONUS = Step("senki", add=5)
"""A senki art's casting counts this much higher against a resistance."""


def settle_casting(ctx: ActionContext[Sheet], casting: Casting, target_command: Command) -> Result:
    """Judge a casting, let its target resist, and deal its damage and effects.

    It is called again whenever hero points are spent on the casting or on the resistance.
    `target_command` holds the `def-` arguments, without their prefix.
    """
    spell = casting.spell
    rolled_degree = judge_roll(ctx, casting.caster.roll, casting.vs)
    degree = lifted(rolled_degree, casting.caster.spent)
    caster = ctx.state.characters[casting.caster.who]
    ctx.emit(CastingGraded(who=caster.ref, degree=degree))
    result: Result = {"total": casting.caster.roll.total, **degree_result(degree)}
    if not succeeds(degree):
        return {**result, "resistance": None, "damage": 0}

    power = _power(spell, degree)
    target = ctx.state.characters.get(casting.target) if casting.target else None
    if target is None:
        return {**result, "resistance": None, "damage": power}

    # The hero points that it took to reach a success do not count against the resistance.
    baseline = rolled_degree if succeeds(rolled_degree) else "success"
    caster_points = DEGREES.index(degree) - DEGREES.index(baseline)
    resistance = _resist(ctx, casting, target, target_command, caster_points)
    damage = _damage(power, target.sheet.protection, resistance, relentless=spell.relentless)
    _deal_damage(ctx, casting, target, damage)
    if not succeeds(resistance) and not casting.took_effect:
        casting.took_effect = True
        effects.apply(ctx, spell, target, caster)
    if resistance == "overcritical":
        ctx.emit(BacklashSuffered(who=caster.ref))
    return {
        **result,
        "resistance": resistance,
        "damage": damage,
        "target": target.name,
        "hp": target.hp,
    }


def _power(spell: Skill, degree: Degree) -> int:
    """Return a spell's damage at this degree, or at the next one down that it has a value for."""
    if degree == "overcritical" and spell.overcritical is not None:
        return spell.overcritical
    if degree in ("critical", "overcritical") and spell.critical is not None:
        return spell.critical
    return spell.damage


def _resist(
    ctx: ActionContext[Sheet],
    casting: Casting,
    target: Hero,
    target_command: Command,
    caster_points: int,
) -> Degree:
    """Return the degree of the target's resistance, an opposed check with the target passive.

    It is rolled only once. `caster_points` is the caster's hero points beyond a success, and each
    cancels one of the target's. A target who does not resist counts as failing.
    """
    if casting.resists_with is None:
        return "failure"
    if casting.resistance is None:
        casting.resistance = _roll_resistance(ctx, target, casting.resists_with, target_command)
    resister = casting.resistance

    # Ask only for the critical and the fumble, or the odds would branch on every total.
    outcome = ctx.resolver.judge(resister.roll, lambda outcome: outcome._replace(total=0))
    bonus = SENKI_BONUS if casting.spell.senki else None
    wins = ctx.resolver.compare(resister.roll, casting.caster.roll, bonus) >= 0
    degree = degree_of(outcome, reached=wins)

    spare_points = resister.spent - caster_points
    if degree == "fumble" and resister.spent:
        degree = "failure"
        spare_points -= 1
    if spare_points >= 0:
        degree = lifted(degree, spare_points)
    elif succeeds(degree):
        degree = "failure"
    ctx.emit(SpellResisted(who=target.ref, roll=resister.roll, degree=degree))
    return degree


def _roll_resistance(
    ctx: ActionContext[Sheet], target: Hero, terms: tuple[Term, ...], target_command: Command
) -> Entrant:
    """Roll the target's resistance, and spend the hero points that the line gives for it."""
    with ctx.resolver.using_faces(target_command.get(DICE)):
        roll = roll_check(ctx, target, terms, target_command)
    hero_points = target_command.get(HERO_POINTS, 0)
    resource_pools.spend(ctx, target, "hep", hero_points)
    target.sheet.last = "casting"
    return Entrant(target.id, roll, spent=hero_points)


def _damage(power: int, protection: int, resistance: Degree, *, relentless: bool) -> int:
    """Return what a spell deals after the target's magic protection and resistance."""
    if resistance == "fumble":
        return power
    past_protection = max(0, power - protection)
    if resistance == "failure":
        return past_protection
    if resistance == "success" or (resistance == "critical" and relentless):
        return past_protection // 2
    return 0


def _deal_damage(ctx: ActionContext[Sheet], casting: Casting, target: Hero, damage: int) -> None:
    """Take the damage off the target's HP, after giving back what this casting took before."""
    target.hp = min(target.max_hp, target.hp + casting.hp_taken)
    if casting.hp_taken and target.hp > damage:
        resume_for(ctx, target)
        set_condition(ctx, target, "up")
    casting.hp_taken = min(damage, target.hp)
    if casting.spell.damage:
        ctx.emit(Damaged(who=target.ref, amount=damage))
    lose_hp(ctx, target, damage, by=ctx.state.characters[casting.caster.who])
