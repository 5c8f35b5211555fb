"""`attack` and `defend`: an attack that is settled at once, or declared now and answered later."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import (
    AttackDeclared,
    AttackHit,
    AttackMade,
    AttackMadeWith,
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
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.blows import RolledStrike
from aoe_tui.core.rules.fight.targets import TARGETS, targets_of, validate_targets
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.verbs.open_attack import (
    awaited_defenders,
    require_open_attack,
    resolve_defences,
    roll_result,
    target_result,
)


def _a_target_rolls_own_dice(view: View, command: Command) -> bool:
    targets = targets_of(view, view.who(command[WHO]), command)
    return any(target.rolls == "table" for target in targets)


def _prefill_declare(view: View, command: Command) -> Prefill:
    declares = _a_target_rolls_own_dice(view, command)
    return Prefill(declares, implied=not declares)


def _prefill_defender(view: View, command: Command) -> Prefill:
    require_open_attack(view)
    awaited = awaited_defenders(view)
    return Prefill(awaited[0].name, name_choices(awaited))


DECLARE = Argument("declare", FLAG, prefill=_prefill_declare)
POWER = Argument("power", NUMBER, topic="gm-power")
PROTECTION = Argument("protection", NUMBER, topic="gm-protection")
DAMAGE = Argument("damage", AMOUNT, topic="gm-damage")
WHO_DEFENDS = replace(WHO, required=False, topic="defender", prefill=_prefill_defender)


def _attack(ctx: ActionContext, command: Command) -> Result:
    """Roll an attack, and either settle it or leave it open for `defend`."""
    by = ctx.who(command[WHO])
    require_up(by)
    targets = targets_of(ctx, by, command)
    slot = actions.begin(ctx, by)
    validate_targets(ctx, by, targets, command)
    if slot is None:  # The attacker fell as the action started.
        unharmed = [target_result(target, hit=False, damage=0) for target in targets]
        return {**combine_results(unharmed), "total": None, "def-total": None, "one-more": False}

    ctx.meet(by, *targets)
    by.last_target = targets[0].id
    rolled = ctx.game.strike(ctx, by, command, slot)
    _log_strike(ctx, by, targets, rolled)
    waiting = [target.id for target in targets]
    ctx.state.attack = Attack(rolled.strike, waiting, may_earn=slot.source != "one-more")
    attack = _with_overrides(ctx.state.attack, command)

    # By default, an attack waits for a target who rolls their own dice, unless the line answers it.
    defence = command.part(DEFENDER)
    answered = bool(defence.values) or command.get(AUTO) or ctx.resolver.has_typed
    waits = not answered and any(target.rolls == "table" for target in targets)
    if rolled.strike.failed or not command.get(DECLARE, waits):
        return resolve_defences(ctx, attack, targets, defence, command.get(DEFENDER_DICE))

    if early_keys := list(defence.values):
        raise Refusal("attack.answered-early", key=DEFENDER + early_keys[0])
    ctx.state.attack = attack
    ctx.emit(AttackDeclared(total=rolled.strike.roll.total, targets=refs(targets)))
    return {**roll_result(attack), "open": targets[0].name}


def _log_strike(
    ctx: ActionContext, by: Character, targets: list[Character], rolled: RolledStrike
) -> None:
    strike = rolled.strike
    means = [*strike.skills, strike.weapon] if strike.weapon else list(strike.skills)
    if means:
        ctx.emit(AttackMadeWith(who=by.ref, targets=refs(targets), means=means, roll=strike.roll))
    else:
        ctx.emit(AttackMade(who=by.ref, targets=refs(targets), roll=strike.roll))
    if rolled.verdict:
        ctx.emit(rolled.verdict)


def _defend(ctx: ActionContext, command: Command) -> Result:
    """Answer the open attack for one of its targets."""
    attack = require_open_attack(ctx)
    target = _who_defends(ctx, command)
    if target.id not in attack.waiting:
        raise Refusal("attack.not-awaited", who=target, others=awaited_defenders(ctx))
    by = ctx.state.characters[attack.strike.by]
    ctx.announce("hint.declared", by=by, total=attack.strike.roll.total)
    return resolve_defences(ctx, _with_overrides(attack, command), [target], command, faces=None)


def _who_defends(view: View, command: Command) -> Character:
    """Return whom a `defend` command names, or else the first who has yet to answer."""
    require_open_attack(view)
    if WHO_DEFENDS in command:
        return view.who(command[WHO_DEFENDS])
    return awaited_defenders(view)[0]


def _with_overrides(attack: Attack, command: Command) -> Attack:
    """Return the attack with the GM's changes to its power, protection and damage, if any."""
    if command.values.keys().isdisjoint((POWER.key, PROTECTION.key, DAMAGE.key)):
        return attack
    power = attack.strike.power + command.get(POWER, 0)
    pierce = attack.strike.pierce - command.get(PROTECTION, 0)
    strike = msgspec.structs.replace(attack.strike, power=power, pierce=pierce)
    return msgspec.structs.replace(attack, strike=strike, damage=command.get(DAMAGE, attack.damage))


def defender_in(view: View, command: Command) -> Character | None:
    """Return whose defence a form asks for. An attack that will be declared asks for nobody's."""
    if command.verb == "defend":
        return _who_defends(view, command)
    if command.get(DECLARE, _a_target_rolls_own_dice(view, command)):
        return None
    targets = targets_of(view, view.who(command[WHO]), command)
    return targets[0] if targets else None


def damage_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    """Return what the odds measure of an attack: its damage, and whether its target dropped."""
    dropped = "target" in result and not ctx.who(str(result["target"])).up
    return {"damage": result["damage"], "drop": dropped}


def _landed(ctx: ActionContext) -> bool:
    return AttackHit in map(type, ctx.events)


def _attack_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    """`chance` is of the result's `hit`, which in some games the target can still evade."""
    return {"chance": result["hit"], "lands": _landed(ctx), **damage_measures(ctx, result)}


def _defence_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    return {"chance": not _landed(ctx), **damage_measures(ctx, result)}


def _split_by_target(view: View, command: Command) -> list[tuple[str, Command]]:
    """Return each target's name with an attack on them alone, for the odds."""
    targets = targets_of(view, view.who(command[WHO]), command)
    if not targets:
        return [("", command)]
    settled = command.with_values(declare=False)
    if len(targets) > 1:
        # An attack on several is not held to the attacker's mark, so neither is a part of it.
        settled = settled.with_values(force=True)
    return [(target.name, settled.with_values(targets=(target.name,))) for target in targets]


def attack_verbs(
    attacking: Sequence[Argument[Any]] = (),
    defending: Callable[[str], Sequence[Argument[Any]]] = lambda prefix: (),
) -> tuple[Verb, Verb]:
    """Return `attack` and `defend`, with a game's own arguments.

    `attacking` are the attacker's. `defending` returns the defender's, given the prefix for their
    keys: `def-` in `attack`, and none in `defend`.
    """
    overrides: tuple[Argument[Any], ...] = (POWER, PROTECTION, DAMAGE)
    attack = Verb(
        "attack",
        (WHO, TARGETS, *attacking, *defending(DEFENDER), DEFENDER_DICE, DECLARE, *overrides),
        _attack,
        rolls=True,
        odds_measure=OddsMeasure(_attack_measures, _split_by_target),
    )
    defend = Verb(
        "defend",
        (WHO_DEFENDS, *defending(""), *overrides),
        _defend,
        needs=require_open_attack,
        rolls=True,
        odds_measure=OddsMeasure(_defence_measures),
    )
    return attack, defend
