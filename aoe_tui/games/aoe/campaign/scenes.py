"""Sealed scenes, leaving one, and the narrative points that a scene gives (3.8, 3.14-11)."""

from collections.abc import Sequence

from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    GROUP,
    NAME,
    NUMBER,
    SCENE,
    SUCCESS_ODDS,
    TABLE,
    WHO,
    ActionContext,
    Argument,
    Command,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    boosted,
    change_scene,
    prefill_roster,
    require_scene,
    rolls_table,
    run_for_each,
    run_table,
)
from aoe_tui.games.aoe.campaign.scene_events import (
    BondGiftDue,
    NarrativePointsChanged,
    SceneLeft,
    SceneSealed,
)
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.checks.arguments import USUAL_CHECK_KEYS, check_arguments
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.making import judge_check, pay_and_roll, plan_check
from aoe_tui.games.aoe.checks.narrative import charge
from aoe_tui.games.aoe.checks.results import check_result

NARRATIVE_POINTS_PER_SCENE = 1


def _prefill_change(view: View[Sheet], command: Command) -> Prefill:
    return Prefill(-1, focused=True)


SEALED = Argument("sealed", FLAG)
CHANGE = Argument("change", NUMBER, "slot", required=True, prefill=_prefill_change)
OBSTACLE = Argument(
    "vs", NUMBER, topic="obstacle", prefill=lambda view, command: Prefill(focused=True)
)
ROLLER = Argument("by", NAME, topic="table-roller", prefill=prefill_roster)


def _change_scene(ctx: ActionContext[Sheet], command: Command) -> Result:
    return change_scene(ctx, command, sealed=command.get(SEALED, False))


def scene_changed(ctx: ActionContext[Sheet], cast: Sequence[Actor]) -> None:
    """Let a new scene's cast enter it. No narrative points carry over."""
    for who in ctx.state.roster:
        who.sheet.tonight.narrative = 0
    if ctx.state.scene and ctx.state.scene.sealed:
        ctx.emit(SceneSealed())
    for who in cast:
        _enter_scene(ctx, who)


def _enter_scene(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Give a PC their narrative points, and remind the GM of any gifts due from bonds."""
    who.sheet.tonight.sits_out = False
    if who.kind == "pc":
        bonus = stat(boosted(ctx, who), "narrative")
        who.sheet.tonight.narrative = max(0, NARRATIVE_POINTS_PER_SCENE + bonus)
    for partner in who.sheet.gifts_due:
        ctx.emit(BondGiftDue(who.ref, partner.name))
    who.sheet.gifts_due = ()


def _change_narrative_points(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Give or take narrative points from everyone named. Nobody can go below 0."""

    def change_points(who: Actor) -> Result:
        tonight = who.sheet.tonight
        change = command[CHANGE]
        if tonight.narrative + change < 0:
            raise Refusal("narrative.short", who=who, has=tonight.narrative)
        tonight.narrative += change
        ctx.emit(NarrativePointsChanged(who.ref, change=change, left=tonight.narrative))
        return {"narrative": tonight.narrative}

    return run_for_each(ctx, command, change_points)


def _plan_leaving(view: View[Sheet], command: Command) -> Attempt | None:
    """Return the speed check to leave a scene, or None if nothing stands in the way."""
    if OBSTACLE not in command:
        return None
    return plan_check(view, view.who(command[WHO]), "speed", command)


def _leave(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Take someone out of the scene. If the GM gives a number, that needs a speed check."""
    scene = require_scene(ctx)
    who = ctx.who(command[WHO])
    if who.id not in scene.members:
        raise Refusal("scene.outsider", who=who)
    if scene.sealed:
        raise Refusal("scene.no-way-out")
    if ctx.state.running and ctx.state.is_present(who):
        raise Refusal("scene.fighting", who=who)
    result: Result = {"success": True}
    if attempt := _plan_leaving(ctx, command):
        roll = pay_and_roll(ctx, attempt).roll
        result = check_result(*judge_check(ctx, attempt, roll, command[OBSTACLE]))
    if result["success"]:
        scene.members.remove(who.id)
        who.sheet.tonight.narrative = 0
        ctx.emit(SceneLeft(who.ref))
    return result


def _run_table(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Run `table`, and charge a narrative point if it is a roll made by someone named."""
    if ROLLER in command and rolls_table(command):
        charge(ctx, ctx.who(command[ROLLER]))
    return run_table(ctx, command)


VERBS = (
    replace(SCENE.adding(SEALED), run=_change_scene),
    Verb("narrative", (GROUP, CHANGE), _change_narrative_points),
    Verb(
        "leave",
        (WHO, OBSTACLE, *check_arguments(_plan_leaving)),
        _leave,
        needs=require_scene,
        rolls=True,
        odds_measure=SUCCESS_ODDS,
        usual=("vs", *USUAL_CHECK_KEYS, "mod"),
    ),
    replace(TABLE.adding(ROLLER), run=_run_table),
)
