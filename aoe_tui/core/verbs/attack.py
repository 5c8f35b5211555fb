"""`attack` and `defend`: an attack that is settled at once, or declared now and answered later."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result
from aoe_tui.core.grammar.common import (
    ACTOR,
    AUTO,
    DEFENDER,
    DEFENDER_DICE,
    TOTAL,
    WHO,
    combine_results,
    name_choices,
)
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NUMBER
from aoe_tui.core.grammar.verb import OddsMeasure, SeatRule, Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.attack import Attack, Overrides
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.attacks.closing import (
    Waits,
    always_waits,
    awaited_defenders,
    carry_on,
    declare,
    require_open_attack,
)
from aoe_tui.core.rules.attacks.defences import resolve_defences, target_result
from aoe_tui.core.rules.attacks.strikes import open_attack
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.seat_limits import aimed_attack, require_opponent
from aoe_tui.core.rules.fight.targets import TARGETS, targets_of, validate_targets
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.verbs.attack_odds import split_by_target, watch_attack, watch_defence


def _a_player_answers(view: View, command: Command) -> bool:
    targets = targets_of(view, view.who(command[WHO]), command)
    return any(target.rolls != "app" for target in targets)


def _prefill_declare(view: View, command: Command) -> Prefill:
    declares = _a_player_answers(view, command)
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
    attack = open_attack(ctx, by, targets, command, slot)
    attack.overrides = _overrides(attack.overrides, command)

    def waits(defenders: list[Character]) -> bool:
        """By default a strike waits for a seat, and for one's own dice unless the line has them."""
        if DECLARE in command:
            return command[DECLARE]
        awaited = ("seat",) if ctx.resolver.has_typed else ("seat", "table")
        has_player = any(defender.rolls in awaited for defender in defenders)
        return has_player and not command.get(AUTO)

    defence = command.part(DEFENDER)
    is_answered = bool(defence.values) and not command.get(DECLARE)
    if attack.strike.failed or is_answered or not waits(targets):
        faces = command.get(DEFENDER_DICE)
        results = resolve_defences(ctx, attack, targets, defence, faces, attack.overrides)
        return _finish_line(ctx, attack, results, waits)
    if early_keys := list(defence.values):
        raise Refusal("attack.answered-early", key=DEFENDER + early_keys[0])
    declare(ctx, attack)
    return {**_roll_result(attack), "open": targets[0].name}


def _defend(ctx: ActionContext, command: Command) -> Result:
    """Answer the open attack for one of its targets."""
    attack = require_open_attack(ctx)
    target = _who_defends(ctx, command)
    if target.id not in attack.waiting:
        raise Refusal("attack.not-awaited", who=target, others=awaited_defenders(ctx))
    by = ctx.state.characters[attack.strike.by]
    ctx.announce("hint.declared", by=by, total=attack.strike.roll.total)
    overrides = _overrides(attack.overrides, command)
    results = resolve_defences(ctx, attack, [target], command, None, overrides)
    return _finish_line(ctx, attack, results, always_waits)


def _finish_line(ctx: ActionContext, attack: Attack, results: list[Result], waits: Waits) -> Result:
    """Go on with the attack as far as this line can, and return the line's result."""
    whole = _roll_result(attack)
    whole["def-total"] = results[0]["def-total"]
    later_results, earned_one_more = carry_on(ctx, waits)
    if later_results:
        results = _merged(results + later_results)
    for result in results:
        del result["def-total"]
    whole["one-more"] = earned_one_more
    whole["open"] = awaited_defenders(ctx)[0].name if ctx.state.attack else None
    return {**results[0], "targets": results, **whole}


def _merged(results: list[Result]) -> list[Result]:
    """Return one result for each target, with the damage of all their hits added up."""
    merged: dict[tuple[object, object], dict[str, Any]] = {}
    for result in results:
        key = (result["target"], result.get("covered"))
        if earlier := merged.get(key):
            earlier["hit"] = earlier["hit"] or result["hit"]
            earlier["damage"] += result["damage"]
            earlier["hp"] = result["hp"]
        else:
            merged[key] = dict(result)
    return list(merged.values())


def _roll_result(attack: Attack) -> Result:
    """Return what an attack's result says about the attacker's roll."""
    roll = attack.strike.roll
    return {"total": roll.total, "critical": roll.critical, "fumble": roll.fumble}


def _who_defends(view: View, command: Command) -> Character:
    """Return whom a `defend` command names, or else the first who has yet to answer."""
    require_open_attack(view)
    if WHO_DEFENDS in command:
        return view.who(command[WHO_DEFENDS])
    return awaited_defenders(view)[0]


def _overrides(earlier: Overrides, command: Command) -> Overrides:
    """Return the GM's words on an attack's sum, with those of this line added."""
    if command.values.keys().isdisjoint((POWER.key, PROTECTION.key, DAMAGE.key)):
        return earlier
    return Overrides(
        power=earlier.power + command.get(POWER, 0),
        protection=earlier.protection + command.get(PROTECTION, 0),
        damage=command.get(DAMAGE, earlier.damage),
    )


def defender_in(view: View, command: Command) -> Character | None:
    """Return whose defence a form asks for. An attack that will be declared asks for nobody's."""
    if command.verb == "defend":
        return _who_defends(view, command)
    if command.get(DECLARE, _a_player_answers(view, command)):
        return None
    targets = targets_of(view, view.who(command[WHO]), command)
    return targets[0] if targets else None


def _require_attacked(view: View, pc: Character) -> None:
    if pc not in awaited_defenders(view):
        raise Refusal("seat.not-attacked", who=pc)


SEAT_ATTACK = SeatRule(require_opponent, aimed_attack, odds="curve", guess=DEFENDER + TOTAL.key)
"""A seat's attack in a game that rolls over, where the chance to hit would tell a foe's evasion."""


def attack_verbs(
    attacking: Sequence[Argument[Any]] = (),
    defending: Callable[[str], Sequence[Argument[Any]]] = lambda prefix: (),
    usual: Sequence[str] | None = None,
    seat: SeatRule = SEAT_ATTACK,
) -> tuple[Verb, Verb]:
    """Return `attack` and `defend`, with a game's own arguments.

    `attacking` are the attacker's. `defending` returns the defender's, given the prefix for their
    keys: `def-` in `attack`, and none in `defend`. `usual` are the keys that both forms open with:
    by default, the attacker's. `seat` is the rule for a seat's attack.
    """
    if usual is None:
        usual = [argument.key for argument in attacking if argument.key != TOTAL.key]
    overrides: tuple[Argument[Any], ...] = (POWER, PROTECTION, DAMAGE)
    attack = Verb(
        "attack",
        (ACTOR, TARGETS, *attacking, *defending(DEFENDER), DEFENDER_DICE, DECLARE, *overrides),
        _attack,
        rolls=True,
        odds_measure=OddsMeasure(parts=split_by_target, watch=watch_attack),
        usual=usual,
        seat=seat,
    )
    defend = Verb(
        "defend",
        (WHO_DEFENDS, *defending(""), *overrides),
        _defend,
        needs=require_open_attack,
        rolls=True,
        odds_measure=OddsMeasure(watch=watch_defence),
        usual=(*usual, TOTAL.key),
        seat=SeatRule(_require_attacked, odds="chance"),
    )
    return attack, defend
