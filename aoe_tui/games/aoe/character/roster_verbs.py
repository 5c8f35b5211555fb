"""`add`, `set` and `remove`, with what follows from them in this game."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from aoe_tui.api import GROUP, REMOVE, ActionContext, Command, Game, Result, Verb, roster_verbs
from aoe_tui.games.aoe.character import ties
from aoe_tui.games.aoe.character.events import AllotmentChanged
from aoe_tui.games.aoe.character.rd_fields import RD, allotment
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

Run = Callable[[ActionContext[Sheet], Command], Result | None]


def verbs(game: Game[Sheet]) -> list[Verb]:
    """Return the three common verbs, each run through this game's function for it."""
    common = {verb.name: verb for verb in roster_verbs(game)}
    return [
        _run_through(_add, common["add"]),
        _run_through(_set, common["set"]),
        _run_through(_remove, REMOVE),
    ]


def _run_through(extension: Callable[..., Result | None], verb: Verb) -> Verb:
    """Return a verb that calls `extension` with its own function, the context and the command."""
    return replace(verb, run=partial(extension, verb.run))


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
    is_untouched_form = list(command.values) == [GROUP.key]
    if is_untouched_form and budgets[0]:
        _hint_budget(ctx, people[0], budgets[0])
    result = run(ctx, command)

    for who, budget in zip(people, budgets, strict=True):
        total = _rd_in_all(who)
        if RD in command or total != budget:
            _hint_budget(ctx, who, budget)
        if total != budget:
            ctx.emit(AllotmentChanged(who.ref, was=budget, now=total))
    if names != [who.name for who in people]:
        ties.follow_names(ctx, ctx.state.everyone)
    return result


def _hint_budget(ctx: ActionContext[Sheet], who: Actor, budget: int) -> None:
    """Tell the form how their allotment stands against the RD that they had to share out."""
    total = _rd_in_all(who)
    if total > budget:
        ctx.hint("rd.over-budget", who=who, total=total, budget=budget, over=total - budget)
    else:
        ctx.hint("rd.budget", who=who, total=total, budget=budget, left=budget - total)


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
