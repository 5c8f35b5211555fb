"""Paying a narrative point for a check in a scene (3.14-11)."""

from aoe_tui.api import ActionContext
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks.events import NarrativePointSpent


def charge(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Take a narrative point from a PC, for a craft, a romance check, a table or a retry.

    It is free while no scene is open. A PC with no point left is refused, unless that is forced.
    """
    if ctx.state.scene is None or who.kind != "pc":
        return
    tonight = who.sheet.tonight
    if not tonight.narrative:
        ctx.refuse_unless_forced("narrative.none", who=who)
        return
    tonight.narrative -= 1
    ctx.emit(NarrativePointSpent(who.ref, left=tonight.narrative))
