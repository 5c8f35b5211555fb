"""Counting a check's convergences against those that a session allows (3.14-2)."""

from aoe_tui.api import ActionContext, Command, Refusal
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, converges_left, may_converge
from aoe_tui.games.aoe.checks.dice import CONVERGE, GRAND
from aoe_tui.games.aoe.checks.events import Converged, GrandConverged


def spend_convergences(ctx: ActionContext[Sheet], who: Actor, command: Command) -> None:
    """Record the convergences of someone `boosted`. More than they have left need `force`."""
    count = command.get(CONVERGE, 0)
    grand = command.get(GRAND, False)
    if not count and not grand:
        return
    if not may_converge(who):
        raise Refusal("converge.foe", who=who)
    tonight = who.sheet.tonight
    if count > converges_left(who):
        ctx.refuse_unless_forced("converge.used-up", who=who, left=converges_left(who))
    if grand and tonight.grand:
        ctx.refuse_unless_forced("converge.grand-used", who=who)

    if grand:
        tonight.grand = True
        ctx.emit(GrandConverged(who.ref))
    if count:
        tonight.converged += count
        ctx.emit(Converged(who.ref, count, left=converges_left(who)))
