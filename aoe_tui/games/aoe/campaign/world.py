"""World HP, and the choice that follows a god's fall (3.14-12)."""

from dataclasses import replace

from aoe_tui.api import (
    AMOUNT,
    RULE,
    RULES,
    ActionContext,
    Argument,
    Command,
    Maybe,
    Number,
    OneOf,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    set_rules,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.campaign.closing_events import (
    Retired,
    WorldExtended,
    WorldHpGrew,
    WorldHpSet,
    WorldHpTurnedOff,
    WorldLimitNear,
    WorldLimitReached,
)
from aoe_tui.games.aoe.campaign.last_check import at_step, face_the_table, whose_step
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

_BOOK_START = (1600, 3500, 6000)
_BOOK_STEP = 2500

LIMIT = Argument(
    "world-hp",
    Maybe(Number(1)),
    prefill=lambda view, command: Prefill(board(view).world_limit),
    new_row=True,
)
SUM = Argument(
    "world",
    AMOUNT,
    prefill=lambda view, command: Prefill(board(view).world) if board(view).world_limit else None,
)
CHOICE = Argument("choice", OneOf(("retire", "extend"), "setting"), "slot", required=True)


def book_average(session: int) -> int:
    """The running sum that the book expects of four PCs."""
    return _BOOK_START[min(session, 3) - 1] + _BOOK_STEP * max(0, session - 3)


def tonights_pcs(view: View[Sheet]) -> list[Actor]:
    """Those who play in this session, a PC who was lost in it too."""
    return [
        who
        for who in view.state.roster
        if who.kind == "pc" and not (who.away or (who.gone and who.sheet.departed))
    ]


def tonights_sum(view: View[Sheet]) -> int:
    return sum(who.sheet.release for who in tonights_pcs(view))


def looks_like_the_last(view: View[Sheet], *, after_tonight: bool) -> bool:
    """Whether one more session like this one would reach the limit."""
    limit, step = board(view).world_limit, tonights_sum(view)
    return limit is not None and board(view).world + step * (1 + after_tonight) >= limit


def session_ends(ctx: ActionContext[Sheet]) -> None:
    own, added = board(ctx), tonights_sum(ctx)
    own.world += added
    own.world_after.append(own.world)
    nearly = looks_like_the_last(ctx, after_tonight=False)
    for who in tonights_pcs(ctx):
        sheet = who.sheet
        sheet.sessions += 1
        sheet.release_after[ctx.state.session] = sheet.release
        sheet.departed = who.gone
        sheet.gifts_due += sheet.tonight.bonded
    own.scene, own.god_fell = None, False
    if own.world_limit is None:
        return
    ctx.emit(
        WorldHpGrew(
            added, world=own.world, limit=own.world_limit, book=book_average(ctx.state.session)
        )
    )
    if own.world >= own.world_limit:
        ctx.emit(WorldLimitReached())
    elif nearly:
        ctx.emit(WorldLimitNear())


def report(view: View[Sheet]) -> Result:
    own, scene = board(view), board(view).scene
    return {
        "world": None if own.world_limit is None else own.world,
        "world-hp": own.world_limit,
        "scene": scene and {"title": scene.title, "sealed": scene.sealed},
    }


def _rule(ctx: ActionContext[Sheet], command: Command) -> None:
    own = board(ctx)
    if LIMIT in command or SUM in command:
        own.world_limit, own.world = (
            command.get(LIMIT, own.world_limit),
            command.get(SUM, own.world),
        )
        if own.world_limit is None:
            ctx.emit(WorldHpTurnedOff())
        else:
            ctx.emit(WorldHpSet(world=own.world, limit=own.world_limit))
    if any(argument in command for argument in RULES) or not (LIMIT in command or SUM in command):
        set_rules(ctx, command)


def _choose(ctx: ActionContext[Sheet], command: Command) -> Result:
    own = board(ctx)
    if not own.god_fell or own.world_limit is None:
        raise Refusal("world.no-choice")
    who = at_step(ctx, command, "choose")
    sheet = who.sheet
    sheet.tonight.choosing = False
    if command[CHOICE] == "retire":
        own.world += sheet.release
        ctx.emit(Retired(who.ref, release=sheet.release, world=own.world))
        sheet.release, sheet.retired, who.away = 0, True, True
    else:
        own.world_limit += sheet.release
        ctx.emit(WorldExtended(who.ref, release=sheet.release, limit=own.world_limit))
        face_the_table(ctx, who)
    return {
        "world": own.world,
        "world-hp": own.world_limit,
        "state": who.condition,
        "tier": sheet.tier,
    }


VERBS = (
    replace(RULE.adding(LIMIT, SUM), run=_rule),
    Verb("choose", (whose_step("choose"), CHOICE), _choose),
)
