"""`add`, `set` and `remove`, with what follows from them in this game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aoe_tui.api import GROUP, ActionContext, Command, Game, Result, Verb, roster_verbs
from aoe_tui.games.aoe.character import ties
from aoe_tui.games.aoe.character.events import AllotmentChanged
from aoe_tui.games.aoe.character.rd_fields import RD, allotment
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

Run = Callable[[ActionContext[Sheet], Command], Result | None]


def verbs(game: Game[Sheet]) -> list[Verb]:
    """Return the three common verbs, each run through this game's function for it."""
    extensions = {"add": _add, "set": _set, "remove": _remove}
    return [
        replace(verb, run=partial(extensions[verb.name], verb.run))
        for verb in roster_verbs(game)
        if verb.run and verb.name in extensions
    ]


def _add(run: Run, ctx: ActionContext[Sheet], command: Command) -> Result | None:
    """Add characters, and attach to them any tie that had only their name."""
    result = run(ctx, command)
    ties.follow_names(ctx, ctx.state.roster)
    return result


def _set(run: Run, ctx: ActionContext[Sheet], command: Command) -> Result | None:
    """Change sheets, say any change to their RD in all, and let ties follow a new name."""
    people = ctx.sheets(command[GROUP])
    names = [who.name for who in people]
    budgets = [_rd_in_all(who) for who in people]
    result = run(ctx, command)

    for who, budget in zip(people, budgets, strict=True):
        total = _rd_in_all(who)
        if RD in command or total != budget:
            ctx.hint("rd.budget", who=who, total=total, budget=budget, left=budget - total)
        if total != budget:
            ctx.emit(AllotmentChanged(who.ref, was=budget, now=total))
    if names != [who.name for who in people]:
        ties.follow_names(ctx, ctx.state.everyone)
    return result


def _rd_in_all(who: Actor) -> int:
    """Return the RD that they may share out among their orders as a session starts (3.7)."""
    return sum(allotment(who).values())


def _remove(run: Run, ctx: ActionContext[Sheet], command: Command) -> Result | None:
    """Remove characters, and leave the ties to them with a name to go by."""
    roster = ctx.state.roster
    result = run(ctx, command)
    remaining = ctx.state.ids
    ties.part_with(ctx, [who for who in roster if who.id not in remaining])
    return result
