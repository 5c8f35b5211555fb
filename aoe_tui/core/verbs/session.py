"""The table's own business: its rules, notes, and the next session."""

from collections.abc import Sequence
from typing import Any, get_args, get_type_hints

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import NoteMade, RulesSet, SessionEnded, SummaryHeading, SummaryRow
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.value_types import AMOUNT, TEXT, OneOf, ValueType
from aoe_tui.core.messages import Displayable, Refusal
from aoe_tui.core.model.state import TableRules
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course
from aoe_tui.core.sheets.fields import attribute_name
from aoe_tui.core.verbs.roster import remove


def _rule_word(name: str, hint: object) -> Argument[Any]:
    kind: ValueType[Any] = AMOUNT if hint is int else OneOf(get_args(hint), "setting")
    key = name.replace("_", "-")
    return Argument(
        key,
        kind,
        topic=f"rule-{key}",
        prefill=lambda view, _: Prefill(getattr(view.state.rules, name)),
    )


RULES = tuple(_rule_word(name, hint) for name, hint in get_type_hints(TableRules).items())
NOTE = Argument("text", TEXT, "rest", required=True, topic="note")
NEXT = Argument("step", OneOf(("next",)), "slot", required=True, prefill=lambda *_: Prefill("next"))


def rule_words(rules: TableRules) -> list[str]:
    return [f"{argument.key}={getattr(rules, attribute_name(argument))}" for argument in RULES]


def set_rules(ctx: ActionContext, command: Command) -> None:
    if not any(argument in command for argument in RULES):
        raise Refusal("rules.nothing", rules=rule_words(ctx.state.rules))
    for argument in RULES:
        if argument in command:
            setattr(ctx.state.rules, attribute_name(argument), command[argument])
    if ctx.state.rules.counterattack == "off":
        counterattack.erase_marks(ctx)
    ctx.emit(RulesSet(rules=rule_words(ctx.state.rules)))


def _note(ctx: ActionContext, command: Command) -> None:
    ctx.emit(NoteMade(text=command[NOTE]))


def session_summary(view: View) -> list[Event]:
    """How each PC's session ended, and their sheet."""
    told: list[Event] = []
    closing = view.game.panels.closing(view).steps
    for who in view.state.roster:
        if who.kind == "pc":
            told.append(SummaryHeading(who.ref, state="away" if who.away else who.condition))
            rows: list[Sequence[Displayable]] = [
                [row.note] for row in closing.rows if row.cells[0] == who.name and row.note
            ]
            rows += [row.cells for panel in view.game.panels.sheet(view, who) for row in panel.rows]
            told += [
                SummaryRow(who.ref, cells=[cell for cell in cells if cell != ""]) for cells in rows
            ]
    return told


def _next_session(ctx: ActionContext, command: Command) -> Result:
    if ctx.state.running:
        ctx.refuse_unless_forced("session.fight-on")
        course.conclude(ctx, None)
    if unfinished := ctx.game.unfinished(ctx):
        ctx.refuse_unless_forced("session.unfinished", steps=unfinished)
    ctx.summary = session_summary(ctx)
    ctx.emit(SessionEnded(session=ctx.state.session))
    ctx.game.session_ends(ctx)
    ctx.state.session += 1
    ctx.state.fight = ctx.state.attack = None
    counterattack.erase_marks(ctx)
    for who in ctx.state.roster:
        if who.kind == "enemy" and who.gone:
            remove(ctx, who)
        elif not who.gone:
            who.boosts = []
            ctx.game.session_starts(ctx, who)
    return {"session": ctx.state.session}


RULE = Verb("rule", RULES, set_rules)
VERBS = (
    Verb("note", (NOTE,), _note),
    RULE,
    Verb("session", (NEXT,), _next_session),
)
