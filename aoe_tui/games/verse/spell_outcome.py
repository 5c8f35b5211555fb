"""What a spell does once it is rolled: its degree, each target's resistance, and damage (3-3)."""

from aoe_tui.api import (
    DEGREES,
    DICE,
    ActionContext,
    Command,
    Degree,
    Effects,
    HpChanged,
    Result,
    Roll,
    Step,
    Term,
    combine_results,
    degree_result,
    effects,
    lose_hp,
    resource_pools,
    resume_for,
    set_condition,
    statuses,
    succeeds,
)
from aoe_tui.games.verse.arguments import HERO_POINTS
from aoe_tui.games.verse.board import Casting, Entrant, Target
from aoe_tui.games.verse.events import (
    BacklashSuffered,
    CastingGraded,
    CastingJudged,
    CastingLifted,
    DamageRule,
    DamageTakenBack,
    ResistanceShifted,
    SenkiCounted,
    SpellDamaged,
    SpellResisted,
    TieBroken,
)
from aoe_tui.games.verse.rolls import degree_of, judge_roll, lifted, roll_check
from aoe_tui.games.verse.sheet import Hero, Sheet, Skill

SENKI_BONUS = Step("senki", add=5)
"""A senki art's casting counts this much higher against a resistance."""


def settle_casting(
    ctx: ActionContext[Sheet], casting: Casting, targets: list[Target], target_command: Command
) -> Result:
    """Judge a casting, let these of its targets resist, and deal its damage and effects.

    It is called again whenever hero points are spent on the casting or on a resistance.
    `target_command` holds the `def-` arguments, without their prefix.
    """
    rolled_degree = judge_roll(ctx, casting.caster.roll, casting.vs)
    degree = lifted(rolled_degree, casting.caster.spent)
    _log_casting(ctx, casting, rolled_degree, degree)
    result: Result = {"total": casting.caster.roll.total, **degree_result(degree)}
    power = _power(casting.spell, degree) if succeeds(degree) else 0
    if not targets:
        return {**result, "resistance": None, "damage": power}
    if not succeeds(degree):
        people = [ctx.state.characters[target.who] for target in targets]
        return {**result, **combine_results([_target_result(who, None, 0) for who in people])}

    anyone_resists = any(target.resists_with is not None for target in targets)
    if casting.spell.senki and anyone_resists:
        _log_senki(ctx, casting.caster)
    # The hero points that it took to reach a success do not count against the resistance.
    baseline = rolled_degree if succeeds(rolled_degree) else "success"
    caster_points = DEGREES.index(degree) - DEGREES.index(baseline)
    results = []
    with ctx.resolver.using_faces(target_command.get(DICE) if anyone_resists else None):
        for target in targets:
            resistance = _resist(ctx, casting, target, target_command, caster_points)
            results.append(_land_spell(ctx, casting, target, power, resistance))
    return {**result, **combine_results(results)}


def _log_casting(
    ctx: ActionContext[Sheet], casting: Casting, rolled_degree: Degree, degree: Degree
) -> None:
    """Log a casting's degree, with the difficulty and the hero points that decided it."""
    caster = ctx.state.characters[casting.caster.who]
    if casting.caster.spent:
        ctx.emit(CastingLifted(caster.ref, rolled=rolled_degree, points=casting.caster.spent))
    if casting.vs is None:
        ctx.emit(CastingGraded(caster.ref, degree))
    else:
        ctx.emit(CastingJudged(caster.ref, target=casting.vs, degree=degree))


def _log_senki(ctx: ActionContext[Sheet], caster: Entrant) -> None:
    """Log the total that a resistance to a senki art has to reach."""
    total = SENKI_BONUS.apply(caster.roll.total)
    who = ctx.state.characters[caster.who]
    ctx.emit(SenkiCounted(who.ref, bonus=SENKI_BONUS.add, roll=Roll(total, total)))


def _land_spell(
    ctx: ActionContext[Sheet], casting: Casting, target: Target, power: int, resistance: Degree
) -> Result:
    """Deal a spell's damage and effects to one target, as their resistance allows."""
    spell = casting.spell
    caster = ctx.state.characters[casting.caster.who]
    who = ctx.state.characters[target.who]
    rule = _damage_rule(resistance, relentless=spell.relentless)
    damage = _damage(power, who.sheet.protection, rule)
    _take_back_damage(ctx, target, damage)
    if power:
        ctx.emit(SpellDamaged(who.ref, damage, power, who.sheet.protection, rule))
    target.hp_taken = min(damage, who.hp)
    lose_hp(ctx, who, damage, by=caster)
    if succeeds(resistance):
        _take_back_statuses(ctx, target)
    elif not target.statuses_given:
        _apply_effects(ctx, casting, target)
    if resistance == "overcritical":
        ctx.emit(BacklashSuffered(who=caster.ref))
    return _target_result(who, resistance, damage)


def _target_result(who: Hero, resistance: Degree | None, damage: int) -> Result:
    return {"resistance": resistance, "damage": damage, "target": who.name, "hp": who.hp}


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
    target: Target,
    target_command: Command,
    caster_points: int,
) -> Degree:
    """Return the degree of the target's resistance, an opposed check with the target passive.

    It is rolled only once. `caster_points` is the caster's hero points beyond a success, and each
    cancels one of the target's. A target who does not resist counts as failing.
    """
    if target.resists_with is None:
        return "failure"
    who = ctx.state.characters[target.who]
    if target.resistance is None:
        target.resistance = _roll_resistance(ctx, who, target.resists_with, target_command)
    resister = target.resistance

    # Ask only for the critical and the fumble, or the odds would branch on every total.
    outcome = ctx.resolver.judge(resister.roll, lambda outcome: outcome._replace(total=0))
    bonus = SENKI_BONUS if casting.spell.senki else None
    comparison = ctx.resolver.compare(resister.roll, casting.caster.roll, bonus)
    rolled_degree = degree_of(outcome, reached=comparison >= 0)
    degree = _with_hero_points(rolled_degree, resister.spent, caster_points)

    ctx.emit(SpellResisted(who=who.ref, roll=resister.roll, degree=degree))
    if degree != rolled_degree or resister.spent:
        ctx.emit(ResistanceShifted(who.ref, rolled_degree, resister.spent, caster_points))
    elif comparison == 0 and succeeds(degree):
        ctx.emit(TieBroken())
    return degree


def _with_hero_points(degree: Degree, points: int, caster_points: int) -> Degree:
    """Return a resistance's degree after both sides' hero points. The first lifts a fumble."""
    spare_points = points - caster_points
    if degree == "fumble" and points:
        degree = "failure"
        spare_points -= 1
    if spare_points >= 0:
        return lifted(degree, spare_points)
    return "failure" if succeeds(degree) else degree


def _roll_resistance(
    ctx: ActionContext[Sheet], who: Hero, terms: tuple[Term, ...], target_command: Command
) -> Entrant:
    """Roll a target's resistance, and spend the hero points that the line gives for it."""
    roll = roll_check(ctx, who, terms, target_command)
    hero_points = target_command.get(HERO_POINTS, 0)
    resource_pools.spend(ctx, who, "hep", hero_points)
    who.sheet.last = "casting"
    return Entrant(who.id, roll, spent=hero_points)


def _damage_rule(resistance: Degree, *, relentless: bool) -> DamageRule:
    """Return how a resistance of this degree changes a spell's damage."""
    if resistance == "fumble":
        return "direct"
    if resistance == "failure":
        return "protected"
    if resistance == "success":
        return "halved"
    if resistance == "critical" and relentless:
        return "relentless"
    return "stopped"


def _damage(power: int, protection: int, rule: DamageRule) -> int:
    """Return what a spell deals after the target's magic protection and resistance."""
    if rule == "direct":
        return power
    if rule == "stopped":
        return 0
    past_protection = max(0, power - protection)
    return past_protection if rule == "protected" else past_protection // 2


def _take_back_damage(ctx: ActionContext[Sheet], target: Target, new_damage: int) -> None:
    """Give back what the spell took before. The target is up if the new damage will spare them."""
    if not target.hp_taken:
        return
    who = ctx.state.characters[target.who]
    who.hp = min(who.max_hp, who.hp + target.hp_taken)
    ctx.emit(DamageTakenBack(who.ref))
    if not new_damage:
        ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))
    if who.hp > new_damage:
        resume_for(ctx, who)
        set_condition(ctx, who, "up")


def _apply_effects(ctx: ActionContext[Sheet], casting: Casting, target: Target) -> None:
    """Apply a spell's effects. If it lands again, only statuses that are missing come back."""
    who = ctx.state.characters[target.who]
    missing = {name: count for name, count in casting.spell.gives.items() if not who.has(name)}
    due = Effects(gives=missing) if target.took_effect else casting.spell
    effects.apply_used(ctx, due, ctx.state.characters[casting.caster.who], [who])
    target.took_effect = True
    target.statuses_given = list(missing)


def _take_back_statuses(ctx: ActionContext[Sheet], target: Target) -> None:
    """End the statuses that a spell gave before hero points had it resisted."""
    who = ctx.state.characters[target.who]
    for status in target.statuses_given:
        if who.has(status):
            statuses.end(ctx, who, status)
    target.statuses_given = []
