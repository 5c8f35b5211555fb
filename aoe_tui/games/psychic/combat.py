"""Attack and defence, and what becomes of the fallen (combat rules 2)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from aoe_tui.api import (
    CRITICAL_AND_FUMBLE,
    FIGHT,
    FLAG,
    GUARD,
    GUARD_VERB,
    MOD,
    NAME,
    NONE,
    TARGETS,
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
    HpChanged,
    Maybe,
    Pool,
    Prefill,
    Refusal,
    Result,
    RolledStrike,
    Side,
    Strike,
    Term,
    Verb,
    View,
    attack_verbs,
    course,
    defender_in,
    message,
    name_choices,
    nonzero_terms,
    one_more,
    open_fight,
    opponents,
    plain_attack,
    prefill_total,
    set_condition,
    succeeds,
    typed_total,
)
from aoe_tui.games.psychic.checks import OWN_TOTAL, percent
from aoe_tui.games.psychic.events import (
    AttackJudged,
    Captured,
    Defence,
    DefenceRolled,
    Marked,
    Rescued,
    TargetImmune,
)
from aoe_tui.games.psychic.panels import skill_traits
from aoe_tui.games.psychic.sheet import SKILLS, Board, Element, Psychic, Sheet, Skill, stat_for

EVASION = 10
REVIVED_LIFE = 15


def _attacks(view: View[Sheet], who: Psychic) -> list[Skill]:
    barred = one_more.barred(view, who)
    return [skill for skill in who.sheet.skills if skill.attacks and skill.name not in barred]


def _prefill_skill(view: View[Sheet], command: Command) -> Prefill | None:
    skills = _attacks(view, view.who(command[WHO]))
    choices = [
        Choice(NONE, message("psychic.normal")),
        *(Choice(each.name, skill_traits(view, each)) for each in skills),
    ]
    return Prefill(None, choices) if skills else None


SKILL = Argument("skill", Maybe(NAME), prefill=_prefill_skill, spends=True)
CHAIN = Argument("chain", FLAG)


def _skill(by: Psychic, command: Command) -> Skill | None:
    if (name := command.get(SKILL)) is None:
        return None
    if not (skill := SKILLS.find(by, name)).attacks:
        raise Refusal("psychic.no-attack", skill=skill.name)
    return skill


def covers_area(view: View[Sheet], by: Psychic, command: Command) -> bool:
    return bool((skill := _skill(by, command)) and skill.area)


def strike(
    ctx: ActionContext[Sheet], by: Psychic, command: Command, slot: ActionSlot
) -> RolledStrike:
    """One roll serves all the targets."""
    skill = _skill(by, command)
    if skill and skill.name in slot.barred:
        ctx.refuse_unless_forced("one-more.barred", skill=skill.name)
    element = (skill and skill.element) or "physical"
    value = by.sheet.stat(stat_for(element)) + command.get(MOD, 0)
    roll, degree = percent(ctx, by, value, command)
    strike = Strike(
        by.id,
        roll,
        (skill or by.sheet).damage + (degree == "critical"),
        skills=[skill.name] if skill else [],
        effects=[Effects(heal=skill.heal, gives=skill.gives, cures=skill.cures)] if skill else [],
        element=element,
        failed=not succeeds(degree),
    )
    return RolledStrike(strike, AttackJudged(value, degree))


def answer(ctx: ActionContext[Sheet], strike: Strike, target: Psychic, command: Command) -> Blow:
    element, sheet = cast(Element, strike.element), target.sheet
    weak = element in sheet.weak
    damage = (
        Term(strike.power, "power"),
        *nonzero_terms(
            Term(2 * weak, "weak"),
            Term(-2 * (element in sheet.resist), "resistant"),
            Term(strike.pierce, "protection"),
            Term(-target.boost(GUARD), "guard"),
        ),
    )
    if strike.failed:
        return Blow("missed", None, damage, told={"defence": None})
    if element in sheet.immune:
        return Blow("blocked", TargetImmune(who=target.ref), (), told={"defence": "immune"})
    value = sheet.stat(stat_for(element)) + command.get(MOD, 0)
    roll = ctx.roll(Check((Pool(1, 100),), given=typed_total(command), bare=True), target)
    defence: Defence = ctx.resolver.judge(
        roll,
        lambda outcome: (
            "evaded"
            if outcome.total <= EVASION
            else "reduced"
            if outcome.total <= value
            else "full"
        ),
    )
    told = DefenceRolled(who=target.ref, roll=roll, value=value, defence=defence)
    damage += nonzero_terms(Term(-2 * (defence == "reduced"), "reduced"))
    return Blow(
        "blocked" if defence == "evaded" else "hit",
        told,
        damage,
        roll.total,
        weak,
        {"defence": defence},
    )


def choose(
    view: View[Sheet], who: Psychic, pick: Callable[[Sequence[Psychic]], Psychic]
) -> Command:
    """The attack with the most damage times stat, against all whom it reaches."""
    command = plain_attack(view, who, pick)
    target = view.who(command[TARGETS][0])

    def reach(skill: Skill) -> list[Psychic]:
        return opponents(view, who) if skill.area else [target]

    def worth(skill: Skill) -> int:
        element = skill.element or "physical"
        sheets = [each.sheet for each in reach(skill) if element not in each.sheet.immune]
        damage = sum(
            max(0, skill.damage + 2 * (element in each.weak) - 2 * (element in each.resist))
            for each in sheets
        )
        return damage * who.sheet.stat(stat_for(element))

    best = max([Skill(name="", damage=who.sheet.damage), *_attacks(view, who)], key=worth)
    return command.but(skill=best.name or None, targets=tuple(each.name for each in reach(best)))


def require_healable(who: Psychic) -> None:
    if not who.up:
        raise Refusal("psychic.no-healing", who=who)


def harmed(ctx: ActionContext[Sheet], who: Psychic, damage: int) -> None:
    if who.kind == "enemy" and not who.hp:
        ctx.emit(Captured(who.ref))


def fight_ends(ctx: ActionContext[Sheet], winner: Side | None) -> None:
    """After a win the downed come back. With nobody up, the PCs left behind are lost."""
    members = [
        who
        for who in ctx.state.roster
        if who.id in course.require_fight(ctx).members and who.side == "party"
    ]
    if not ctx.state.standing("party"):
        for who in ctx.state.present("party"):
            if who.kind == "pc" and not who.gone:
                who.sheet.marks += 1
                set_condition(ctx, who, "lost")
                ctx.emit(Marked(who.ref, marks=who.sheet.marks))
    elif winner == "party" and not cast(Board, ctx.state.board).chained:
        for who in members:
            if who.condition == "down":
                _revive(ctx, who)


def _revive(ctx: ActionContext[Sheet], who: Psychic) -> None:
    who.hp = max(who.hp, min(REVIVED_LIFE, who.max_hp))
    set_condition(ctx, who, "up")
    ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))


def _fight(ctx: ActionContext[Sheet], command: Command) -> None:
    cast(Board, ctx.state.board).chained = command.get(CHAIN, False)
    open_fight(ctx, command)


def _rescue(ctx: ActionContext[Sheet], command: Command) -> Result:
    who = ctx.who(command[WHO])
    if who.condition != "lost":
        raise Refusal("psychic.not-lost", who=who)
    ctx.emit(Rescued(who.ref))
    _revive(ctx, who)
    return {"hp": who.hp}


def _defending(prefix: str) -> list[Argument[Any]]:
    def prefill(view: View[Sheet], command: Command) -> Prefill | None:
        who = defender_in(view, command)
        return prefill_total(who) if who else None

    return [
        MOD.prefixed(prefix).with_prefill(
            lambda view, command: prefill(view, command) and Prefill()
        ),
        TOTAL.prefixed(prefix).with_prefill(prefill),
    ]


def _prefill_lost(view: View[Sheet], command: Command) -> Prefill:
    lost = name_choices(who for who in view.state.roster if who.condition == "lost")
    return Prefill(lost[0].text if lost else None, lost)


VERBS = (
    *attack_verbs([SKILL, MOD, OWN_TOTAL, *CRITICAL_AND_FUMBLE], _defending),
    GUARD_VERB,
    replace(FIGHT.adding(CHAIN), run=_fight),
    Verb("rescue", (WHO.with_prefill(_prefill_lost),), _rescue),
)
