"""`show`: asking how a character, the fight or the table stands."""

from collections.abc import Callable

import msgspec

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import name_choices
from aoe_tui.core.grammar.seat_words import AS_TYPED
from aoe_tui.core.grammar.value_types import FLAG, NameOr
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.messages import Displayable, label, logged_line
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight, Turn
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.attacks.closing import awaited_defenders
from aoe_tui.core.rules.boosts import boosted
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.rules.statuses import defined_names
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.offers import offer_names
from aoe_tui.core.verbs.session import format_rules, sheet_rows
from aoe_tui.core.verbs.story.scenarios import show_scenario

SHOW = "show"
NOTES = "notes"
"""A topic that `Table` answers itself, since the notes are in the log and not in the state."""


def turn_name(view: View, turn: Turn) -> str:
    """Return whose turn this is, for a result: a character's name, `party` or `foes`."""
    return view.state.characters[turn].name if isinstance(turn, int) else turn


def turn_label(view: View, turn: Turn) -> Displayable:
    """Return whose turn this is, for a message."""
    return view.state.characters[turn].ref if isinstance(turn, int) else label("side", turn)


def _show_character(ctx: ActionContext, who: Character) -> Result:
    condition = ctx.state.condition(who)
    ctx.answer("show.who", who=who, kind=label("kind", who.kind), state=label("state", condition))
    for cells in sheet_rows(ctx, who):
        ctx.answer("show.row", cells=cells)
    mark = counterattack.mark_of(ctx, who)
    return {
        **{field.argument.key: field.get(who) for field in ctx.game.all_fields},
        **{collection.attribute: collection.report(who) for collection in ctx.game.collections},
        **ctx.game.report(boosted(ctx, who)),
        "state": condition,
        "statuses": sorted(who.statuses),
        "palette": who.palette,
        "extras": who.extras,
        "counts": who.statuses,
        "counter": mark.name if mark else None,
    }


def _show_fight(ctx: ActionContext) -> Result:
    """Describe the fight that is on. With none on, the result is of the session's last."""
    state = ctx.state
    fight = state.fight if state.fight else Fight(individual=False)
    waiting = order.waiting(ctx)
    defenders = awaited_defenders(ctx)
    holder = one_more.holder(ctx)
    if not state.running:
        ctx.answer("fight.none")
    elif fight.turn is None:
        ctx.answer("show.prep", who=state.present())
    else:
        turn = turn_label(ctx, fight.turn)
        ctx.answer("show.turn", round=fight.round, turn=turn, waiting=waiting)
    if state.attack:
        ctx.answer("attack.declared", total=state.attack.strike.roll.total, targets=defenders)
    if state.pending:
        ctx.answer("offer.waiting", offers=offer_names(ctx))
    return {
        "phase": fight.phase if state.fight else None,
        "round": fight.round,
        "turn": turn_name(ctx, fight.turn) if fight.turn else None,
        "waiting": [who.name for who in waiting],
        "order": [turn_name(ctx, turn) for turn in fight.order],
        "one-more": holder.name if holder else None,
        "winner": fight.winner,
        "open": defenders[0].name if defenders else None,
        "offers": offer_names(ctx),
    }


def _show_table(ctx: ActionContext) -> Result:
    state = ctx.state
    rules = format_rules(state.rules)
    ctx.answer("show.table", game=ctx.game.title, session=state.session, rules=rules)
    if state.ids:
        ctx.answer("show.names", who=state.roster)
    return {
        "game": ctx.game.name,
        "session": state.session,
        "rules": msgspec.to_builtins(state.rules),
        "names": [who.name for who in state.roster],
        "scene": {"title": state.scene.title, "sealed": state.scene.sealed}
        if state.scene
        else None,
        **ctx.game.table_report(ctx),
        "tables": state.library.table_names,
        "bestiary": [who.name for who in state.bestiary],
        "encounters": [encounter.name for encounter in state.encounters],
        "defined": defined_names(ctx),
    }


_TOPICS = {"fight": _show_fight, "table": _show_table, "scenario": show_scenario}


def _prefill_what(view: View, command: Command) -> Prefill:
    topics = [Choice(topic) for topic in (*_TOPICS, NOTES)]
    return Prefill(choices=topics + name_choices(view.state.everyone))


WHAT = Argument(
    "what", NameOr((*_TOPICS, NOTES)), "slot", required=True, prefill=_prefill_what, seat=AS_TYPED
)
LINES = Argument("lines", FLAG)


def show_verb(format_line: Callable[[Command], str]) -> Verb:
    """Return `show`. To write a sheet as lines, it needs `format_line` from the whole grammar."""

    def show(ctx: ActionContext, command: Command) -> Result:
        show_topic = _TOPICS.get(keyword(command[WHAT]))
        if show_topic and not ctx.called(command[WHAT]):
            return show_topic(ctx)
        who = ctx.sheet(command[WHAT])
        if not command.get(LINES):
            return _show_character(ctx, who)
        lines = [format_line(step) for step in commands_to_build(ctx, who)]
        for line in lines:
            ctx.answer("show.row", cells=[logged_line(line)])
        return {"lines": lines}

    return Verb(SHOW, (WHAT, LINES), show, query=True, seat=SeatRule())
