"""The second half of an attack: defences, damage, and closing it once every target has answered."""

from collections.abc import Sequence

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import (
    AttackDrawn,
    AttackHit,
    AttackMissed,
)
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import (
    combine_results,
)
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Term, sum_terms
from aoe_tui.core.rules import effects
from aoe_tui.core.rules.fight import actions, one_more
from aoe_tui.core.rules.fight.blows import Blow
from aoe_tui.core.rules.health import fall_if_at_zero, lose_hp


def require_open_attack(view: View) -> Attack:
    """Return the attack that waits for a defence, or refuse if there is none."""
    if view.state.attack is None:
        raise Refusal("attack.none-open")
    return view.state.attack


def resolve_defences(
    ctx: ActionContext,
    attack: Attack,
    targets: Sequence[Character],
    defence: Command,
    faces: Sequence[int] | None,
) -> Result:
    """Roll these targets' defences, land the blows, and close the attack if nobody else is left.

    `attack` is the open attack with any overrides of the GM's, which hold for these targets only.
    `faces` are the defenders' typed dice. Every defence is rolled before any blow lands, so that
    the dice of whatever a hit sets off come last.
    """
    open_attack = require_open_attack(ctx)
    with ctx.resolver.using_faces(faces):
        blows = [ctx.game.answer(ctx, attack.strike, target, defence) for target in targets]
    results = []
    for target, blow in zip(targets, blows, strict=True):
        result = {**_land_blow(ctx, attack, target, blow), **blow.extra_result}
        results.append(result)
        if blow.weak and result["damage"]:
            open_attack.hurt_the_weak = True
    answered = {target.id for target in targets}
    open_attack.waiting = [number for number in open_attack.waiting if number not in answered]
    open_attack.outcomes = open_attack.outcomes + [blow.outcome for blow in blows]
    earned_one_more = close_attack_if_answered(ctx)
    awaited = awaited_defenders(ctx)
    return {
        **combine_results(results),
        **roll_result(attack),
        "def-total": blows[0].defence,
        "one-more": earned_one_more,
        "open": awaited[0].name if awaited else None,
    }


def _land_blow(ctx: ActionContext, attack: Attack, target: Character, blow: Blow) -> Result:
    """Log how one target fared and, on a hit, deal the damage and the strike's effects."""
    terms = blow.damage if attack.damage is None else (Term(attack.damage, "ruled"),)
    damage = max(0, sum_terms(terms))
    if damage >= target.hp:
        ctx.hint("hint.fells", who=target, damage=damage, hp=target.hp)
    else:
        ctx.hint("hint.hit", who=target, damage=damage, hp=target.hp)
    if blow.answer:
        ctx.emit(blow.answer)

    if blow.outcome == "blocked":
        return target_result(target, hit=True, damage=0)
    if blow.outcome == "draw":
        ctx.emit(AttackDrawn(who=target.ref))
        return target_result(target, hit=False, damage=0)
    if blow.outcome != "hit":
        ctx.emit(AttackMissed(who=target.ref))
        return target_result(target, hit=False, damage=0)

    ctx.emit(AttackHit(who=target.ref, sum=list(terms), damage=damage))
    by = ctx.state.characters[attack.strike.by]
    lose_hp(ctx, target, damage, by=by)
    for effect in attack.strike.effects:
        effects.apply(ctx, effects.on_target(effect), target, by)
    fall_if_at_zero(ctx, target)
    return target_result(target, hit=True, damage=damage)


def roll_result(attack: Attack) -> Result:
    """Return what an attack's result says about the attacker's roll."""
    roll = attack.strike.roll
    return {"total": roll.total, "critical": roll.critical, "fumble": roll.fumble}


def target_result(target: Character, *, hit: bool, damage: int) -> Result:
    """Return what an attack's result says about one target."""
    return {"target": target.name, "hit": hit, "damage": damage, "hp": target.hp}


def awaited_defenders(view: View) -> list[Character]:
    """Return those who have yet to answer the open attack."""
    if view.state.attack is None:
        return []
    return [view.state.characters[number] for number in view.state.attack.waiting]


def close_attack_if_answered(ctx: ActionContext) -> bool:
    """Close the open attack if nobody is left to answer it. Return whether it earned a One More.

    Targets who are no longer standing need not answer. If the attacker has been removed, the
    attack is dropped.
    """
    attack = ctx.state.attack
    if attack is None:
        return False
    by = ctx.state.characters.get(attack.strike.by)
    if by is None:
        ctx.state.attack = None
        return False
    if attack.waiting:
        standing = {who.id for who in ctx.state.standing()}
        attack.waiting = [number for number in attack.waiting if number in standing]
        if attack.waiting:
            return False
    ctx.state.attack = None
    if "hit" in attack.outcomes:
        for effect in attack.strike.effects:
            effects.apply(ctx, effects.on_attacker(effect), by)
    actions.end(ctx, by)
    return one_more.award(ctx, attack)
