"""This game's `attack`, `defend`, `guard`, `finish` and `flee`, built on the common verbs."""

from typing import Any

from msgspec.structs import replace

from aoe_tui.api import (
    FINISH,
    FLEE,
    GUARD,
    NONE,
    VICTIM,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    Prefill,
    Refusal,
    View,
    attack_verbs,
    deal_finishing_blow,
    defender_in,
    finisher_and_victim,
    message,
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.sheet import Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.arguments import (
    USUAL_CHECK_KEYS,
    check_arguments,
    main_action_planner,
)
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import WEAPON
from aoe_tui.games.aoe.combat.attack import ABSORB, likely_targets
from aoe_tui.games.aoe.combat.flee import fastest_opponent


def _prefill_weapon(view: View[Sheet], command: Command) -> Prefill | None:
    """List the attacker's weapons. Start on the equipped one or, if it is spent, on none."""
    sheet = view.who(command[WHO]).sheet
    weapons = [item for item in sheet.items if item.weapon and item.count]
    if not weapons:
        return None
    ready = [item for item in weapons if item.when or item.uses_left != 0]
    choices = [*(Choice(item.name) for item in ready), Choice(NONE)]
    equipped = sheet.weapon
    if equipped is None:
        return Prefill(None, choices)
    if equipped in ready:
        return Prefill(equipped.name, choices)
    return Prefill(
        NONE, choices, implied=False, note=message("no-effect.spent", name=equipped.name)
    )


def _prefill_absorb(view: View[Sheet], command: Command) -> Prefill | None:
    """Show `absorb` only for a defender who has that status."""
    defender = defender_in(view, command)
    if defender and defender.has(Status.ABSORB):
        return Prefill(False)
    return None


def _defender_arguments(prefix: str) -> list[Argument[Any]]:
    """Return the arguments of an evasion. They have a prefix in `attack`, and none in `defend`."""

    def plan_evasion(view: View[Sheet], command: Command) -> Attempt | None:
        defender = defender_in(view, command)
        if defender is None or statuses.bar_to_evading(defender):
            return None
        attack = view.state.attack
        if prefix or attack is None:
            attacker = view.who(command[WHO])
        else:
            attacker = view.state.characters[attack.strike.by]
        return plan_check(view, defender, "evade", command.part(prefix), others=[attacker])

    absorb = ABSORB.prefixed(prefix).with_prefill(_prefill_absorb)
    return [*check_arguments(plan_evasion, prefix), absorb]


def _finish(ctx: ActionContext[Sheet], command: Command) -> None:
    """Deal a finishing blow, which takes no main action.

    Each character may deal one a turn (3.12), and never to a PC (3.13).
    """
    victim = ctx.who(command[VICTIM])
    if victim.kind == "pc":
        raise Refusal("finish.pc", who=victim)
    finisher, victim = finisher_and_victim(ctx, command)
    if fight := ctx.state.running:
        if finisher.id in fight.finishers:
            ctx.refuse_unless_forced("finish.once", who=finisher)
        fight.finishers.append(finisher.id)
    deal_finishing_blow(ctx, finisher, victim)


_ATTACKER_ARGUMENTS: list[Argument[Any]] = [
    WEAPON.with_prefill(_prefill_weapon),
    *check_arguments(main_action_planner("attack", likely_targets)),
]

VERBS = (
    GUARD,
    replace(FINISH, run=_finish),
    *attack_verbs(
        _ATTACKER_ARGUMENTS, _defender_arguments, (*USUAL_CHECK_KEYS, "absorb", "weapon", "mod")
    ),
    replace(
        FLEE.adding(*check_arguments(main_action_planner("speed", fastest_opponent))),
        usual=("carry", *USUAL_CHECK_KEYS, "mod"),
    ),
)
