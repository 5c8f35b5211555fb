"""Scenes and narrative points (3.8, 3.14-11)."""

from dataclasses import replace

from aoe_tui.api import (
    FLAG,
    GROUP,
    NAME,
    NAMES,
    NUMBER,
    SUCCESS_ODDS,
    TABLE,
    TEXT,
    WHO,
    ActionContext,
    Argument,
    Command,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    name_choices,
    prefill_roster,
    refs,
    require_alive,
    require_attending,
    rolls_table,
    run_for_each,
    run_table,
)
from aoe_tui.games.aoe.board import Scene, board
from aoe_tui.games.aoe.campaign.scene_events import (
    BondGiftDue,
    NarrativePointsChanged,
    SceneCast,
    SceneClosed,
    SceneLeft,
    SceneOpened,
    SceneSealed,
    UntitledSceneOpened,
)
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.checks.arguments import check_arguments
from aoe_tui.games.aoe.checks.attempt import judged, make, plan
from aoe_tui.games.aoe.checks.narrative import charge


def _usual_cast(view: View[Sheet]) -> list[Actor]:
    return [who for who in view.state.roster if who.side == "party" and not (who.gone or who.away)]


def _prefill_cast(view: View[Sheet], command: Command) -> Prefill:
    others = [who for who in view.state.roster if who.kind in ("npc", "boss") and not who.gone]
    usual = _usual_cast(view)
    return Prefill(tuple(who.name for who in usual), name_choices(usual + others), ticks=True)


TITLE = Argument(
    "title", TEXT, topic="scene-title", prefill=lambda view, command: Prefill(asks=True)
)
CAST = Argument("members", NAMES, "slots", topic="cast", prefill=_prefill_cast)
SEALED = Argument("sealed", FLAG)
CLOSE = Argument(
    "close", FLAG, prefill=lambda view, command: Prefill() if board(view).scene else None
)
CHANGE = Argument(
    "change", NUMBER, "slot", required=True, prefill=lambda view, command: Prefill(-1, asks=True)
)
VS = Argument("vs", NUMBER, topic="obstacle", prefill=lambda view, command: Prefill(asks=True))
BY = Argument("by", NAME, topic="table-roller", prefill=prefill_roster)


def _scene(ctx: ActionContext[Sheet], command: Command) -> None:
    for who in ctx.state.roster:
        who.sheet.tonight.narrative = 0
    if command.get(CLOSE):
        _open_scene(ctx)
        board(ctx).scene = None
        ctx.emit(SceneClosed())
        return
    cast = ctx.several(command[CAST]) if command.get(CAST) else _usual_cast(ctx)
    for who in cast:
        require_alive(who)
        require_attending(who)
    board(ctx).scene = scene = Scene(
        [who.id for who in cast], command.get(TITLE, ""), command.get(SEALED, False)
    )
    ctx.meet(*cast)
    if scene.title:
        ctx.emit(SceneOpened(title=scene.title))
    else:
        ctx.emit(UntitledSceneOpened())
    ctx.emit(SceneCast(people=refs(cast)))
    if scene.sealed:
        ctx.emit(SceneSealed())
    for who in cast:
        who.sheet.tonight.narrative = max(0, 1 + stat(who, "narrative")) if who.kind == "pc" else 0
        for partner in who.sheet.gifts_due:
            ctx.emit(BondGiftDue(who.ref, partner))
        who.sheet.gifts_due = ()


def _open_scene(view: View[Sheet]) -> Scene:
    if (scene := board(view).scene) is None:
        raise Refusal("scene.none")
    return scene


def _narrative(ctx: ActionContext[Sheet], command: Command) -> Result:
    def change(who: Actor) -> Result:
        tonight = who.sheet.tonight
        if tonight.narrative + command[CHANGE] < 0:
            raise Refusal("narrative.short", who=who, has=tonight.narrative)
        tonight.narrative += command[CHANGE]
        ctx.emit(NarrativePointsChanged(who.ref, change=command[CHANGE], left=tonight.narrative))
        return {"narrative": tonight.narrative}

    return run_for_each(ctx, command, change)


def _leave(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Free if nothing stands in the way, and otherwise a speed check against the GM's number."""
    scene, who = _open_scene(ctx), ctx.who(command[WHO])
    if who.id not in scene.members:
        raise Refusal("scene.outsider", who=who)
    if scene.sealed:
        raise Refusal("scene.no-way-out")
    if ctx.state.running and ctx.state.is_present(who):
        raise Refusal("scene.fighting", who=who)
    result: Result = {"success": True}
    if VS in command:
        result = judged(
            ctx, attempt := plan(ctx, who, "speed", command), make(ctx, attempt), command[VS]
        )
    if result["success"]:
        scene.members.remove(who.id)
        who.sheet.tonight.narrative = 0
        ctx.emit(SceneLeft(who.ref))
    return result


def _table(ctx: ActionContext[Sheet], command: Command) -> Result:
    if BY in command and rolls_table(command):
        charge(ctx, ctx.who(command[BY]))
    return run_table(ctx, command)


_LEAVING = check_arguments(
    lambda view, command: (
        plan(view, view.who(command[WHO]), "speed", command) if VS in command else None
    )
)
VERBS = (
    Verb("scene", (TITLE, SEALED, CLOSE, CAST), _scene),
    Verb("narrative", (GROUP, CHANGE), _narrative),
    Verb("leave", (WHO, VS, *_LEAVING), _leave, _open_scene, rolls=True, odds_measure=SUCCESS_ODDS),
    replace(TABLE.adding(BY), run=_table),
)
