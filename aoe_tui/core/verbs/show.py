"""Asking how things stand."""

from collections.abc import Callable

import msgspec

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import name_choices
from aoe_tui.core.grammar.value_types import FLAG, NAME
from aoe_tui.core.messages import Displayable, label
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight, Turn
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.attack import awaited_defenders
from aoe_tui.core.verbs.roster import all_fields
from aoe_tui.core.verbs.session import rule_words


def turn_name(view: View, turn: Turn) -> str:
    return view.state.characters[turn].name if isinstance(turn, int) else turn


def turn_label(view: View, turn: Turn) -> Displayable:
    return view.state.characters[turn].ref if isinstance(turn, int) else label("side", turn)


def _character(ctx: ActionContext, who: Character) -> Result:
    ctx.answer(
        "show.who",
        who=who,
        kind=label("kind", who.kind),
        state=label("state", ctx.state.condition(who)),
    )
    for panel in ctx.game.panels.sheet(ctx, who):
        for row in panel.rows:
            ctx.answer("show.row", cells=[cell for cell in row.cells if cell != ""])
    mark = counterattack.marked(ctx, who)
    return {
        **{field.argument.key: field.get(who) for field in all_fields(ctx.game)},
        **{collection.attribute: collection.report(who) for collection in ctx.game.collections},
        **ctx.game.report(who),
        "state": ctx.state.condition(who),
        "statuses": sorted(who.statuses),
        "palette": who.palette,
        "extras": who.extras,
        "counts": who.statuses,
        "counter": mark and mark.name,
    }


def _fight(ctx: ActionContext) -> Result:
    fight, holder = ctx.state.fight or Fight(individual=False), one_more.holder(ctx)
    if not ctx.state.running:
        ctx.answer("fight.none")
    elif fight.turn is None:
        ctx.answer("show.prep", who=ctx.state.present())
    else:
        ctx.answer(
            "show.turn",
            round=fight.round,
            turn=turn_label(ctx, fight.turn),
            waiting=order.waiting(ctx),
        )
    if ctx.state.attack:
        ctx.answer(
            "attack.declared",
            total=ctx.state.attack.strike.roll.total,
            targets=awaited_defenders(ctx),
        )
    return {
        "phase": ctx.state.fight and fight.phase,
        "round": fight.round,
        "turn": fight.turn and turn_name(ctx, fight.turn),
        "waiting": [who.name for who in order.waiting(ctx)],
        "order": [turn_name(ctx, turn) for turn in fight.order],
        "one-more": holder and holder.name,
        "winner": fight.winner,
        "open": next((who.name for who in awaited_defenders(ctx)), None),
    }


def _table(ctx: ActionContext) -> Result:
    state = ctx.state
    ctx.answer(
        "show.table",
        game=ctx.game.title,
        session=state.session,
        rules=rule_words(state.rules),
    )
    if state.ids:
        ctx.answer("show.names", who=state.roster)
    return {
        "game": ctx.game.name,
        "session": state.session,
        "rules": msgspec.to_builtins(state.rules),
        "names": [who.name for who in state.roster],
        **ctx.game.table_report(ctx),
        "tables": state.library.table_names,
        "bestiary": [who.name for who in state.bestiary],
        "encounters": [encounter.name for encounter in state.encounters],
    }


SHOW = "show"
_TOPICS = {"fight": _fight, "table": _table}
NOTES = "notes"
"""Those are in the log, so the table shows them itself."""


def _prefill(view: View, command: Command) -> Prefill:
    return Prefill(choices=[*map(Choice, (*_TOPICS, NOTES)), *name_choices(view.state.everyone)])


WHAT = Argument("what", NAME, "slot", required=True, prefill=_prefill)
LINES = Argument("lines", FLAG)


def show_verb(format_line: Callable[[Command], str]) -> Verb:
    """Return `show`. It needs the game's finished grammar to write a sheet as lines."""

    def show(ctx: ActionContext, command: Command) -> Result:
        if topic := _TOPICS.get(keyword(command[WHAT])):
            return topic(ctx)
        who = ctx.sheet(command[WHAT])
        if not command.get(LINES):
            return _character(ctx, who)
        lines = [format_line(step) for step in commands_to_build(ctx, who)]
        for line in lines:
            ctx.answer("show.row", cells=[line])
        return {"lines": lines}

    return Verb(SHOW, (WHAT, LINES), show, query=True)
