"""The `hero` verb, which spends hero points after a roll, and `scenario`, their refill (3-1)."""

from aoe_tui.api import (
    AS_TYPED,
    DICE,
    NEXT,
    WHO,
    ActionContext,
    Argument,
    Command,
    Degree,
    Number,
    Prefill,
    Refusal,
    Result,
    SeatRule,
    Verb,
    View,
    degree_result,
    resource_pools,
    share_missed,
)
from aoe_tui.games.verse.board import Entrant, board_of
from aoe_tui.games.verse.clash import land_clash
from aoe_tui.games.verse.contest import find_leaders, settle_contest
from aoe_tui.games.verse.events import DegreeLifted, ScenarioStarted
from aoe_tui.games.verse.rolls import lifted
from aoe_tui.games.verse.sheet import Hero, Sheet
from aoe_tui.games.verse.spell_damage import damage_stands
from aoe_tui.games.verse.spell_outcome import judge_casting, land_casting

POINTS = Argument(
    "points",
    Number(1),
    "slot",
    prefill=lambda view, command: Prefill(1, focused=True),
    seat=AS_TYPED,
)


def _run_hero(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Spend hero points on someone's last check, opposed check, casting or resistance."""
    who = ctx.who(command[WHO])
    points = command.get(POINTS, 1)
    last = who.sheet.last
    if last is None:
        raise Refusal("hero.nothing", who=who)
    if last == "contest":
        return _lift_contest(ctx, who, points)
    if last == "casting":
        return _lift_casting(ctx, who, points)
    return _lift_check(ctx, who, points, last)


def _lift_check(ctx: ActionContext[Sheet], who: Hero, points: int, degree: Degree) -> Result:
    resource_pools.spend(ctx, who, "hep", points)
    new_degree = lifted(degree, points)
    who.sheet.last = new_degree
    ctx.emit(DegreeLifted(who.ref, new_degree))
    result = degree_result(new_degree)
    missed_clues = board_of(ctx).missed_clues
    if result["success"] and who.id in missed_clues:
        result["shared"] = share_missed(ctx, missed_clues.pop(who.id))
    return result


def _lift_contest(ctx: ActionContext[Sheet], who: Hero, points: int) -> Result:
    """Settle an opposed check again, and with it the damage if it was a clash."""
    board = board_of(ctx)
    entrants = board.contest
    clash = board.clash
    _spend_on_roll(ctx, who, points, entrants)
    if clash and damage_stands(ctx, clash.target):
        raise Refusal("clash.too-late", who=ctx.state.characters[clash.target.who])
    result = settle_contest(ctx, entrants, find_leaders(ctx, entrants))
    if clash:
        result |= land_clash(ctx, clash, won=bool(result["success"]))
    return result


def _lift_casting(ctx: ActionContext[Sheet], who: Hero, points: int) -> Result:
    """Lift a casting, for all of its targets, or one resistance, for that target alone.

    Someone who resisted their own spell has two rolls, and spends on the later one.
    """
    casting = board_of(ctx).casting
    if casting is None:
        raise Refusal("hero.nothing", who=who)
    roster_ids = {member.id for member in ctx.state.roster}
    targets = [target for target in casting.targets if target.who in roster_ids]
    if casting.targets and not targets:
        raise Refusal("hero.nothing", who=who)
    entrants = [casting.caster]
    for target in targets:
        if target.who == who.id and target.resistance:
            entrants.append(target.resistance)
            targets = [target]
            break
    if targets and all(damage_stands(ctx, target) for target in targets):
        raise Refusal("hero.too-late", who=[ctx.state.characters[target.who] for target in targets])
    _spend_on_roll(ctx, who, points, entrants)
    return land_casting(ctx, casting, judge_casting(ctx, casting), targets, Command("hero"))


def _spend_on_roll(
    ctx: ActionContext[Sheet], who: Hero, points: int, entrants: list[Entrant]
) -> None:
    """Spend hero points on their last roll among these. Refuse if any entrant has left."""
    entrants_by_id = {entrant.who: entrant for entrant in entrants}
    roster_ids = {member.id for member in ctx.state.roster}
    if who.id not in entrants_by_id or not roster_ids.issuperset(entrants_by_id):
        raise Refusal("hero.nothing", who=who)
    resource_pools.spend(ctx, who, "hep", points)
    entrants_by_id[who.id].spent += points


def _run_scenario(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Start the next scenario. Hero points refill, and no earlier check can be lifted."""
    board = board_of(ctx)
    board.scenario += 1
    for who in ctx.state.everyone:
        who.sheet.hep = who.sheet.max_hep
        who.sheet.last = None
    ctx.emit(ScenarioStarted(number=board.scenario))
    return {"scenario": board.scenario}


def _require_points_and_roll(view: View[Sheet], pc: Hero) -> None:
    if pc.sheet.last is None:
        raise Refusal("hero.nothing", who=pc)
    if not pc.sheet.hep:
        raise Refusal("hero.not-so-many", who=pc, count=0)


def _affordable(view: View[Sheet], pc: Hero, command: Command) -> Command:
    """Refuse more points than they have, and faces, which would go to damage or to a resistance."""
    if DICE in command:
        raise Refusal("seat.nothing-to-roll")
    if command.get(POINTS, 1) > pc.sheet.hep:
        raise Refusal("hero.not-so-many", who=pc, count=pc.sheet.hep)
    return command


# A player is not told the other side's roll, so it cannot be tried out on what they know.
_SEAT_RULE = SeatRule(_require_points_and_roll, _affordable, trial=None)

VERBS = (
    Verb("hero", (WHO, POINTS), _run_hero, seat=_SEAT_RULE),
    Verb("scenario", (NEXT,), _run_scenario),
)
