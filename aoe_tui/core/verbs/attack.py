"""An attack, from choosing its targets to the One More that it may earn, in one step or in two."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as altered

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import (
    AttackDeclared,
    AttackDrawn,
    AttackHit,
    AttackMade,
    AttackMadeWith,
    AttackMissed,
)
from aoe_tui.core.grammar.arguments import Argument, Command, OddsMeasure, Prefill, Result, Verb
from aoe_tui.core.grammar.common import (
    AUTO,
    DEFENDER,
    DEFENDER_DICE,
    WHO,
    combine_results,
    name_choices,
)
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NUMBER
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.model.roll import Term, sum_terms
from aoe_tui.core.rules import effects
from aoe_tui.core.rules.fight import actions, one_more
from aoe_tui.core.rules.fight.blows import Blow
from aoe_tui.core.rules.fight.targets import TARGETS, targets_of, validate_targets
from aoe_tui.core.rules.health import fall_if_at_zero, lose_hp, require_up


def _aims_at_the_table(view: View, command: Command) -> bool:
    return any(
        target.rolls == "table" for target in targets_of(view, view.who(command[WHO]), command)
    )


def awaited_defenders(view: View) -> list[Character]:
    """Those who have yet to answer the open attack."""
    waiting = view.state.attack.waiting if view.state.attack else []
    return [view.state.characters[each] for each in waiting]


def _prefill_declare(view: View, command: Command) -> Prefill:
    return Prefill(_aims_at_the_table(view, command), implied=not _aims_at_the_table(view, command))


def _prefill_defender(view: View, command: Command) -> Prefill:
    return Prefill(_answerer(view, Command("defend")).name, name_choices(awaited_defenders(view)))


DECLARE = Argument("declare", FLAG, prefill=_prefill_declare)
POWER = Argument("power", NUMBER, topic="gm-power")
PROTECTION = Argument("protection", NUMBER, topic="gm-protection")
DAMAGE = Argument("damage", AMOUNT, topic="gm-damage")
ANSWERER = replace(WHO, required=False, topic="defender", prefill=_prefill_defender)


def _attack(ctx: ActionContext, command: Command) -> Result:
    by = ctx.who(command[WHO])
    require_up(by)
    targets = targets_of(ctx, by, command)
    slot = actions.begin(ctx, by)
    validate_targets(ctx, by, targets, command)
    if slot is None:
        unharmed = [_outcome(target, hit=False, damage=0) for target in targets]
        return {**combine_results(unharmed), "total": None, "def-total": None, "one-more": False}
    ctx.meet(by, *targets)
    by.last_target = targets[0].id
    rolled = ctx.game.strike(ctx, by, command, slot)
    strike = rolled.strike
    if means := [*strike.skills, *filter(None, [strike.weapon])]:
        ctx.emit(AttackMadeWith(who=by.ref, targets=refs(targets), means=means, roll=strike.roll))
    else:
        ctx.emit(AttackMade(who=by.ref, targets=refs(targets), roll=strike.roll))
    if rolled.verdict:
        ctx.emit(rolled.verdict)
    attack = ctx.state.attack = Attack(
        strike, [target.id for target in targets], slot.source != "one-more"
    )
    answer = command.part(DEFENDER)
    answered = bool(answer.values) or command.get(AUTO) or ctx.resolver.has_typed
    if strike.failed or not command.get(
        DECLARE, not answered and any(target.rolls == "table" for target in targets)
    ):
        return _settle(
            ctx, _overruled(attack, command), targets, answer, command.get(DEFENDER_DICE)
        )
    if early := list(answer.values):
        raise Refusal("attack.answered-early", key=DEFENDER + early[0])
    ctx.state.attack = _overruled(attack, command)
    ctx.emit(AttackDeclared(total=strike.roll.total, targets=refs(targets)))
    return {**_rolled(attack), "open": targets[0].name}


def _open(view: View) -> Attack:
    if view.state.attack is None:
        raise Refusal("attack.none-open")
    return view.state.attack


def _answerer(view: View, command: Command) -> Character:
    _open(view)
    return view.who(command[ANSWERER]) if ANSWERER in command else awaited_defenders(view)[0]


def _defend(ctx: ActionContext, command: Command) -> Result:
    attack = _open(ctx)
    target = _answerer(ctx, command)
    if target.id not in attack.waiting:
        raise Refusal("attack.not-awaited", who=target, others=awaited_defenders(ctx))
    by = ctx.state.characters[attack.strike.by]
    ctx.announce("hint.declared", by=by, total=attack.strike.roll.total)
    return _settle(ctx, _overruled(attack, command), [target], command, None)


def _overruled(attack: Attack, command: Command) -> Attack:
    """Return the attack with the GM's word on power, protection and damage, if there is any."""
    if command.values.keys().isdisjoint((POWER.key, PROTECTION.key, DAMAGE.key)):
        return attack
    strike = attack.strike
    power, pierce = strike.power + command.get(POWER, 0), strike.pierce - command.get(PROTECTION, 0)
    return altered(
        attack,
        strike=altered(strike, power=power, pierce=pierce),
        damage=command.get(DAMAGE, attack.damage),
    )


def _settle(
    ctx: ActionContext,
    attack: Attack,
    targets: Sequence[Character],
    answer: Command,
    faces: Sequence[int] | None,
) -> Result:
    """Every defence is rolled before any blow lands, so that the dice of what a hit sets off come last."""
    kept = _open(ctx)
    with ctx.resolver.typing(faces):
        blows = [ctx.game.answer(ctx, attack.strike, target, answer) for target in targets]
    outcomes = [
        {**_land(ctx, attack, target, blow), **blow.told}
        for target, blow in zip(targets, blows, strict=True)
    ]
    kept.waiting = [each for each in kept.waiting if all(each != target.id for target in targets)]
    kept.outcomes = kept.outcomes + [blow.outcome for blow in blows]
    kept.hurt_the_weak |= any(
        blow.weak and each["damage"] for blow, each in zip(blows, outcomes, strict=True)
    )
    earned = close_attack_if_answered(ctx)
    return {
        **combine_results(outcomes),
        **_rolled(attack),
        "def-total": blows[0].defence,
        "one-more": earned,
        "open": next((who.name for who in awaited_defenders(ctx)), None),
    }


def close_attack_if_answered(ctx: ActionContext) -> bool:
    """Close the open attack once nobody is left to answer it. Gives whether it earned a One More."""
    if (attack := ctx.state.attack) is None:
        return False
    if attack.waiting:
        standing = {who.id for who in ctx.state.standing()}
        attack.waiting = [each for each in attack.waiting if each in standing]
    by = ctx.state.characters.get(attack.strike.by)
    if attack.waiting and by:
        return False
    ctx.state.attack = None
    if by is None:
        return False
    if "hit" in attack.outcomes:
        for each in attack.strike.effects:
            effects.apply(ctx, effects.on_attacker(each), by)
    actions.end(ctx, by)
    return one_more.award(ctx, attack)


def _land(ctx: ActionContext, attack: Attack, target: Character, blow: Blow) -> Result:
    terms = blow.damage if attack.damage is None else (Term(attack.damage, "ruled"),)
    damage = max(0, sum_terms(terms))
    ctx.hint(
        "hint.fells" if damage >= target.hp else "hint.hit", who=target, damage=damage, hp=target.hp
    )
    if blow.answer:
        ctx.emit(blow.answer)
    if blow.outcome == "blocked":
        return _outcome(target, hit=True, damage=0)
    if blow.outcome != "hit":
        if blow.outcome == "draw":
            ctx.emit(AttackDrawn(who=target.ref))
        else:
            ctx.emit(AttackMissed(who=target.ref))
        return _outcome(target, hit=False, damage=0)
    ctx.emit(AttackHit(who=target.ref, sum=list(terms), damage=damage))
    lose_hp(ctx, target, damage, by=ctx.state.characters[attack.strike.by])
    for each in attack.strike.effects:
        effects.apply(ctx, effects.on_target(each), target)
    fall_if_at_zero(ctx, target)
    return _outcome(target, hit=True, damage=damage)


def _rolled(attack: Attack) -> Result:
    roll = attack.strike.roll
    return {"total": roll.total, "critical": roll.critical, "fumble": roll.fumble}


def _outcome(target: Character, *, hit: bool, damage: int) -> Result:
    return {"target": target.name, "hit": hit, "damage": damage, "hp": target.hp}


def damage_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    return {
        "damage": result["damage"],
        "drop": "target" in result and not ctx.who(str(result["target"])).up,
    }


def _hitting(ctx: ActionContext, result: Result) -> dict[str, object]:
    return {"chance": result["hit"], **damage_measures(ctx, result)}


def _escaping(ctx: ActionContext, result: Result) -> dict[str, object]:
    return {
        "chance": not any(isinstance(event, AttackHit) for event in ctx.events),
        **damage_measures(ctx, result),
    }


def _each_target(view: View, command: Command) -> list[tuple[str, Command]]:
    """Weighed alone, one target of several is not held to a mark."""
    targets = targets_of(view, view.who(command[WHO]), command)
    whole = (
        command.but(declare=False, force=True) if len(targets) > 1 else command.but(declare=False)
    )
    return [(who.name, whole.but(targets=(who.name,))) for who in targets] or [("", command)]


def defender_in(view: View, command: Command) -> Character | None:
    """Whose answer a form asks for. The form of an attack that will be declared asks for none."""
    if command.verb == "defend":
        return _answerer(view, command)
    if command.get(DECLARE, _prefill_declare(view, command).value):
        return None
    return next(iter(targets_of(view, view.who(command[WHO]), command)), None)


def attack_verbs(
    attacking: Sequence[Argument[Any]] = (),
    defending: Callable[[str], Sequence[Argument[Any]]] = lambda prefix: (),
) -> tuple[Verb, Verb]:
    """`attack` and `defend`, with a game's words for the attacker and, given their prefix, the defender."""
    overrides: tuple[Argument[Any], ...] = (POWER, PROTECTION, DAMAGE)
    attack: tuple[Argument[Any], ...] = (
        WHO,
        TARGETS,
        *attacking,
        *defending(DEFENDER),
        DEFENDER_DICE,
        DECLARE,
        *overrides,
    )
    defend = (ANSWERER, *defending(""), POWER, PROTECTION, DAMAGE)
    return (
        Verb(
            "attack", attack, _attack, rolls=True, odds_measure=OddsMeasure(_hitting, _each_target)
        ),
        Verb("defend", defend, _defend, _open, rolls=True, odds_measure=OddsMeasure(_escaping)),
    )
