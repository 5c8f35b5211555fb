"""What this game adds to `attack`, `defend` and `flee`."""

from dataclasses import replace
from typing import Any

from aoe_tui.api import (
    FINISH,
    FLEE,
    GUARD_VERB,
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
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.sheet import Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.arguments import check_arguments, main_action
from aoe_tui.games.aoe.checks.attempt import WEAPON, Attempt, plan
from aoe_tui.games.aoe.combat.attack import ABSORB


def _prefill_weapon(view: View[Sheet], command: Command) -> Prefill | None:
    sheet = view.who(command[WHO]).sheet
    names = [item.name for item in sheet.items if item.weapon and item.count]
    return (
        Prefill(sheet.weapon and sheet.weapon.name, [*map(Choice, (*names, NONE))])
        if names
        else None
    )


def _defending(prefix: str) -> list[Argument[Any]]:
    def evading(view: View[Sheet], command: Command) -> Attempt | None:
        who = defender_in(view, command)
        return (
            plan(view, who, "evade", command.part(prefix))
            if who and not statuses.bar_to_evading(who)
            else None
        )

    def absorbing(view: View[Sheet], command: Command) -> Prefill | None:
        who = defender_in(view, command)
        return Prefill(False) if who and who.has(Status.ABSORB) else None

    return [*check_arguments(evading, prefix), ABSORB.prefixed(prefix).with_prefill(absorbing)]


def _finish(ctx: ActionContext[Sheet], command: Command) -> None:
    """No main action, but once a turn (3.12), and never on a PC (3.13)."""
    if (victim := ctx.who(command[VICTIM])).kind == "pc":
        raise Refusal("finish.pc", who=victim)
    by, victim = finisher_and_victim(ctx, command)
    if fight := ctx.state.running:
        if by.id in fight.finishers:
            ctx.refuse_unless_forced("finish.once", who=by)
        fight.finishers.append(by.id)
    deal_finishing_blow(ctx, by, victim)


VERBS = (
    GUARD_VERB,
    replace(FINISH, run=_finish),
    *attack_verbs(
        [WEAPON.with_prefill(_prefill_weapon), *check_arguments(main_action("attack"))], _defending
    ),
    FLEE.adding(*check_arguments(main_action("speed"))),
)
