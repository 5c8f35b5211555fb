"""Hero points after the roll, and the scenarios that refill them (3-1)."""

from aoe_tui.api import (
    NEXT,
    WHO,
    ActionContext,
    Argument,
    Command,
    Number,
    Prefill,
    Refusal,
    Result,
    Verb,
    degree_result,
    resource_pools,
)
from aoe_tui.games.verse.checks import lifted
from aoe_tui.games.verse.contest import leaders, settle_contest
from aoe_tui.games.verse.events import DegreeLifted, ScenarioStarted
from aoe_tui.games.verse.magic import settle_casting
from aoe_tui.games.verse.sheet import Sheet, board

POINTS = Argument("points", Number(1), "slot", prefill=lambda view, command: Prefill(1, asks=True))


def _hero(ctx: ActionContext[Sheet], command: Command) -> Result:
    who, count, own = ctx.who(command[WHO]), command.get(POINTS, 1), board(ctx)
    last, casting = who.sheet.last, own.casting
    entrants = (
        own.contest
        if last == "contest"
        else [casting.caster, casting.resistance]
        if casting
        else []
    )
    ids = {each.who for each in entrants if each}
    is_intact = who.id in ids and ids <= {each.id for each in ctx.state.roster}
    if last is None or (last in ("contest", "casting") and not is_intact):
        raise Refusal("hero.nothing", who=who)
    resource_pools.spend(ctx, who, "hep", count)
    if last != "contest" and last != "casting":
        who.sheet.last = degree = lifted(last, count)
        ctx.emit(DegreeLifted(who.ref, degree))
        return degree_result(degree)
    next(each for each in reversed(entrants) if each and each.who == who.id).spent += count
    if last == "casting" and casting:
        return settle_casting(ctx, casting, Command(command.verb))
    return settle_contest(ctx, own.contest, leaders(ctx, own.contest))


def _scenario(ctx: ActionContext[Sheet], command: Command) -> Result:
    board(ctx).scenario += 1
    for who in ctx.state.everyone:
        who.sheet.hep, who.sheet.last = who.sheet.max_hep, None
    ctx.emit(ScenarioStarted(number=board(ctx).scenario))
    return {"scenario": board(ctx).scenario}


VERBS = (Verb("hero", (WHO, POINTS), _hero), Verb("scenario", (NEXT,), _scenario))
