"""Casting and resisting (3-3)."""

from collections.abc import Sequence

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    DEGREES,
    DICE,
    FLAG,
    MOD,
    NAME,
    NAMES,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    Damaged,
    Degree,
    OddsMeasure,
    Prefill,
    Refusal,
    Result,
    Step,
    Term,
    Verb,
    View,
    damage_measures,
    degree_result,
    effects,
    fold,
    lose_hp,
    name_choices,
    nonzero_terms,
    prefill_roster,
    require_alive,
    require_up,
    resource_pools,
    resume_for,
    set_condition,
    skill_term,
    succeeds,
)
from aoe_tui.games.verse.checks import (
    MECH,
    ROLL_OFFERS,
    SKILL,
    STAT,
    VS,
    basis,
    check_arguments,
    degree_of,
    lifted,
    roll_for,
)
from aoe_tui.games.verse.contest import HERO, hero_word
from aoe_tui.games.verse.events import BacklashSuffered, CastingGraded, SpellCast, SpellResisted
from aoe_tui.games.verse.panels import spell_traits
from aoe_tui.games.verse.sheet import SKILLS, Casting, Entrant, Hero, Sheet, Skill, board

SENKI = Step("senki", add=5)
COMPOUND, MULTILAYER = ("compound", "複合魔法"), ("multilayer", "多層術式")


def _caster(view: View[Sheet], command: Command) -> Hero:
    return view.who(command[WHO])


def _spell(view: View[Sheet], command: Command) -> Skill:
    if not (spell := SKILLS.find(_caster(view, command), command[SPELL])).is_spell:
        raise Refusal("spell.not-one", skill=spell.name)
    return spell


def _resister(view: View[Sheet], command: Command) -> Hero | None:
    spell = _spell(view, command)
    resists = (
        TARGET in command
        and not command.get(WAIVE)
        and (spell.damage or spell.gives or not spell.heal)
    )
    return view.who(command[TARGET]) if resists else None


def _prefill_spell(view: View[Sheet], command: Command) -> Prefill:
    spells = [
        Choice(each.name, spell_traits(view, each))
        for each in _caster(view, command).sheet.skills
        if each.is_spell
    ]
    return Prefill(spells[0].text if spells else None, spells, asks=True)


def _prefill_helpers(view: View[Sheet], command: Command) -> Prefill | None:
    caster = _caster(view, command)
    allies = [
        who
        for who in view.state.standing(caster.side)
        if who is not caster and _level(who, COMPOUND)
    ]
    return (
        Prefill((), name_choices(allies), ticks=True)
        if allies and _spell(view, command).compound
        else None
    )


SPELL = Argument("spell", NAME, "slot", required=True, prefill=_prefill_spell)
TARGET = Argument("target", NAME, "slot", topic="spell-target", prefill=prefill_roster)
HELPERS = Argument("with", NAMES, topic="casters", prefill=_prefill_helpers)
WAIVE = Argument(
    "waive", FLAG, prefill=lambda view, command: Prefill() if TARGET in command else None
)


def _level(who: Hero, names: Sequence[str]) -> int:
    return max((skill.level for skill in who.sheet.skills if fold(skill.name) in names), default=0)


def _pay(ctx: ActionContext[Sheet], casters: Sequence[Hero], spell: Skill, *, mech: bool) -> None:
    """MP is paid first and never returns. Together, it is split evenly or by the spell's own parts."""
    levels = [_level(who, COMPOUND) for who in casters]
    if len(casters) == 1:
        if min(levels[0], _level(casters[0], MULTILAYER)) < spell.compound:
            raise Refusal("spell.alone", skill=spell.name, level=spell.compound)
    elif not spell.compound:
        raise Refusal("spell.not-compound", skill=spell.name)
    elif not all(levels) or sum(levels) < spell.compound:
        raise Refusal("spell.together", skill=spell.name, level=spell.compound)
    elif spell.parts and len(spell.parts) != len(casters):
        raise Refusal("spell.casters", skill=spell.name, count=len(spell.parts))
    shares = (
        spell.parts
        if spell.parts and len(casters) > 1
        else [-(-spell.mp // len(casters))] * len(casters)
    )
    for who, share in zip(casters, shares, strict=True):
        require_up(who)
        resource_pools.spend(ctx, who, "mech-mp" if mech and who is casters[0] else "mp", share)


def _cast(ctx: ActionContext[Sheet], command: Command) -> Result:
    who, spell, mech = _caster(ctx, command), _spell(ctx, command), command.get(MECH, False)
    target, theirs = ctx.who(command[TARGET]) if TARGET in command else None, command.part(DEFENDER)
    if mech and not who.sheet.mech:
        raise Refusal("mech.none", who=who)
    _pay(ctx, ctx.several([who.name, *command.get(HELPERS, ())]), spell, mech=mech)
    terms = (
        *([Term(who.sheet.stats.get(spell.stat, 0), spell.stat)] if spell.stat else []),
        *([skill_term(ctx, who, who.sheet.levels, spell.with_)] if spell.with_ else []),
        *nonzero_terms(
            Term(who.sheet.mech_casting * mech, name=who.sheet.mech or ""),
            Term(command.get(MOD, 0), "mod"),
        ),
    )
    ctx.meet(who)
    casting = Casting(Entrant(who.id, roll_for(ctx, who, terms, command)), spell, command.get(VS))
    ctx.emit(SpellCast(who.ref, skill=spell.name, roll=casting.caster.roll))
    if target:
        require_alive(target)
        ctx.meet(target)
        casting.target = target.id
        if _resister(ctx, command) and target.up:
            same = (
                {}
                if STAT in theirs or SKILL in theirs or not spell.stat
                else {STAT.key: spell.stat}
            )
            casting.resists_with = basis(ctx, target, Command("", {**theirs.values, **same}))
    for each in ctx.state.roster:
        each.sheet.last = None if each.sheet.last == "casting" else each.sheet.last
    who.sheet.last, board(ctx).casting = "casting", casting
    resource_pools.spend(ctx, who, "hep", command.get(HERO, 0))
    casting.caster.spent = command.get(HERO, 0)
    return settle_casting(ctx, casting, theirs)


def settle_casting(ctx: ActionContext[Sheet], casting: Casting, theirs: Command) -> Result:
    """Run again after hero points, it gives back the HP that it took before it takes any."""
    spell, caster, vs = casting.spell, casting.caster, casting.vs
    rolled = ctx.resolver.judge(
        caster.roll, lambda each: degree_of(each, reached=vs is None or each.total >= vs)
    )
    degree = lifted(rolled, caster.spent)
    ctx.emit(CastingGraded(who=ctx.state.characters[caster.who].ref, degree=degree))
    result: Result = {
        "total": caster.roll.total,
        **degree_result(degree),
        "resistance": None,
        "damage": 0,
    }
    target = ctx.state.characters.get(casting.target or 0)
    if not succeeds(degree) or target is None:
        return {**result, "damage": _strength(spell, degree) if succeeds(degree) else 0}
    pressing = DEGREES.index(degree) - max(map(DEGREES.index, (rolled, "success")))
    resistance = _resistance(ctx, casting, target, theirs, pressing)
    damage = _damage(
        _strength(spell, degree), target.sheet.protection, resistance, relentless=spell.relentless
    )
    target.hp = min(target.max_hp, target.hp + casting.hp_taken)
    if casting.hp_taken and target.hp > damage:
        resume_for(ctx, target)
        set_condition(ctx, target, "up")
    casting.hp_taken = min(damage, target.hp)
    if spell.damage:
        ctx.emit(Damaged(who=target.ref, amount=damage))
    lose_hp(ctx, target, damage, by=ctx.state.characters[caster.who])
    if not (succeeds(resistance) or casting.took_effect):
        casting.took_effect = True
        effects.apply(ctx, spell, target)
    if resistance == "overcritical":
        ctx.emit(BacklashSuffered(who=ctx.state.characters[caster.who].ref))
    return {
        **result,
        "resistance": resistance,
        "damage": damage,
        "target": target.name,
        "hp": target.hp,
    }


def _strength(spell: Skill, degree: Degree) -> int:
    critical = spell.damage if spell.critical is None else spell.critical
    overcritical = critical if spell.overcritical is None else spell.overcritical
    return {"critical": critical, "overcritical": overcritical}.get(degree, spell.damage)


def _resistance(
    ctx: ActionContext[Sheet], casting: Casting, target: Hero, theirs: Command, pressing: int
) -> Degree:
    """An opposed check with the target passive. `pressing` is the caster's hero points beyond a success."""
    if casting.resists_with is None:
        return "failure"
    if (own := casting.resistance) is None:
        with ctx.resolver.typing(theirs.get(DICE)):
            own = casting.resistance = Entrant(
                target.id, roll_for(ctx, target, casting.resists_with, theirs)
            )
        resource_pools.spend(ctx, target, "hep", theirs.get(HERO, 0))
        own.spent, target.sheet.last = theirs.get(HERO, 0), "casting"
    edges = ctx.resolver.judge(own.roll, lambda each: each._replace(total=0))
    wins = (
        ctx.resolver.compare(own.roll, casting.caster.roll, SENKI if casting.spell.senki else None)
        >= 0
    )
    degree, lead = degree_of(edges, reached=wins), own.spent - pressing
    if degree == "fumble" and own.spent:
        degree, lead = "failure", lead - 1
    degree = lifted(degree, lead) if lead >= 0 else min(degree, "failure", key=DEGREES.index)
    ctx.emit(SpellResisted(who=target.ref, roll=own.roll, degree=degree))
    return degree


def _damage(strength: int, protection: int, resistance: Degree, *, relentless: bool) -> int:
    past = max(0, strength - protection)
    by_degree = {
        "fumble": strength,
        "failure": past,
        "success": past // 2,
        "critical": past // 2 * relentless,
    }
    return by_degree.get(resistance, 0)


_ROLLING = [
    argument
    for argument in check_arguments(_caster)
    if argument.key in (MECH.key, *(each.key for each, _ in ROLL_OFFERS))
]
CAST = Verb(
    "cast",
    (
        WHO,
        SPELL,
        TARGET,
        WAIVE,
        HELPERS,
        VS.with_prefill(lambda view, command: Prefill()),
        *_ROLLING,
        hero_word(_caster),
        *check_arguments(_resister, DEFENDER),
        hero_word(_resister, DEFENDER),
        DEFENDER_DICE,
    ),
    _cast,
    rolls=True,
    odds_measure=OddsMeasure(
        lambda ctx, result: {"chance": result["success"], **damage_measures(ctx, result)}
    ),
)
