"""World HP, what a session's end adds to it, and the choice after a god's fall (3.14-12)."""

from msgspec.structs import replace

from aoe_tui.api import (
    AMOUNT,
    RULE,
    RULE_ARGUMENTS,
    WHO,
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
from aoe_tui.games.aoe.campaign.closing_steps import require_at_step, sits_out, who_at_step
from aoe_tui.games.aoe.campaign.last_check import resolve_table
from aoe_tui.games.aoe.character import ties
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

_BOOK_FIRST_AVERAGES = (1600, 3500, 6000)
_BOOK_LATER_INCREASE = 2500


def _prefill_limit(view: View[Sheet], command: Command) -> Prefill:
    return Prefill(board(view).world_limit)


def _prefill_sum(view: View[Sheet], command: Command) -> Prefill | None:
    """Show the running sum only while World HP is in play."""
    campaign = board(view)
    return Prefill(campaign.world) if campaign.world_limit else None


WORLD_LIMIT = Argument("world-hp", Maybe(Number(1)), prefill=_prefill_limit, new_row=True)
WORLD_SUM = Argument("world", AMOUNT, prefill=_prefill_sum)
CHOICE = Argument("choice", OneOf(("retire", "extend"), "setting"), "slot", required=True)


def book_average(session: int) -> int:
    """Return the running sum that the book expects of four PCs at the end of a session."""
    later_sessions = session - len(_BOOK_FIRST_AVERAGES)
    if later_sessions <= 0:
        return _BOOK_FIRST_AVERAGES[session - 1]
    return _BOOK_FIRST_AVERAGES[-1] + later_sessions * _BOOK_LATER_INCREASE


def session_pcs(view: View[Sheet]) -> list[Actor]:
    """Return the PCs who play in this session, including any who were lost in it."""
    pcs = []
    for who in view.state.roster:
        lost_earlier = who.gone and who.sheet.departed
        if who.kind == "pc" and not who.away and not lost_earlier and not sits_out(who):
            pcs.append(who)
    return pcs


def session_release(view: View[Sheet]) -> int:
    """Return what this session adds to the running sum: all its PCs' release totals."""
    return sum(pc.sheet.release for pc in session_pcs(view))


def is_limit_near(running_sum: int, added_per_session: int, limit: int) -> bool:
    """Return whether one more such session would take the running sum to the limit."""
    return running_sum + added_per_session >= limit


def session_ends(ctx: ActionContext[Sheet]) -> None:
    """Add the session to World HP and to each PC's record, and close any scene.

    The running sum is kept even while World HP is not in play, but is not announced.
    """
    campaign = board(ctx)
    added = session_release(ctx)
    campaign.world += added
    campaign.world_after.append(campaign.world)
    for pc in session_pcs(ctx):
        _record_session(pc, ctx.state.session)
    dead_enemies = [who for who in ctx.state.roster if who.kind == "enemy" and who.gone]
    ties.part_with(ctx, dead_enemies)  # They leave the roster with the session.
    campaign.god_fell = False

    limit = campaign.world_limit
    if limit is None:
        return
    book = book_average(ctx.state.session)
    ctx.emit(WorldHpGrew(added, world=campaign.world, limit=limit, book=book))
    if campaign.world >= limit:
        ctx.emit(WorldLimitReached())
    elif is_limit_near(campaign.world, added, limit):
        ctx.emit(WorldLimitNear())


def _record_session(pc: Actor, session: int) -> None:
    """Keep what a PC's sheet has to remember of a session that they played."""
    sheet = pc.sheet
    sheet.sessions += 1
    sheet.release_after[session] = sheet.release
    sheet.departed = pc.gone
    sheet.gifts_due += sheet.tonight.bonded


def report(view: View[Sheet]) -> Result:
    """Return what `show table` says of World HP."""
    campaign = board(view)
    return {
        "world": None if campaign.world_limit is None else campaign.world,
        "world-hp": campaign.world_limit,
    }


def _set_rules(ctx: ActionContext[Sheet], command: Command) -> None:
    """Run `rule`, which in this game sets World HP as well as the common table rules."""
    sets_world_hp = WORLD_LIMIT in command or WORLD_SUM in command
    sets_common_rules = any(argument in command for argument in RULE_ARGUMENTS)
    if sets_world_hp:
        _set_world_hp(ctx, command)
    if sets_common_rules or not sets_world_hp:
        set_rules(ctx, command)


def _set_world_hp(ctx: ActionContext[Sheet], command: Command) -> None:
    campaign = board(ctx)
    campaign.world_limit = command.get(WORLD_LIMIT, campaign.world_limit)
    campaign.world = command.get(WORLD_SUM, campaign.world)
    if campaign.world_limit is None:
        ctx.emit(WorldHpTurnedOff())
    else:
        ctx.emit(WorldHpSet(world=campaign.world, limit=campaign.world_limit))


def _make_final_choice(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Retire a PC after a god's fall, or raise the world's limit by their release total.

    One who retires adds that total to the running sum instead, and is spared their table.
    """
    campaign = board(ctx)
    if not campaign.god_fell or campaign.world_limit is None:
        raise Refusal("world.no-choice")
    who = ctx.who(command[WHO])
    require_at_step(ctx, who, "choose")
    sheet = who.sheet
    sheet.tonight.choosing = False
    if command[CHOICE] == "retire":
        campaign.world += sheet.release
        ctx.emit(Retired(who.ref, release=sheet.release, world=campaign.world))
        sheet.release = 0
        sheet.retired = True
        who.away = True
    else:
        campaign.world_limit += sheet.release
        ctx.emit(WorldExtended(who.ref, release=sheet.release, limit=campaign.world_limit))
        resolve_table(ctx, who)
    return {
        "world": campaign.world,
        "world-hp": campaign.world_limit,
        "state": who.condition,
        "tier": sheet.tier,
    }


VERBS = (
    replace(RULE.adding(WORLD_LIMIT, WORLD_SUM), run=_set_rules),
    Verb("choose", (who_at_step("choose"), CHOICE), _make_final_choice),
)
