"""`rule`, `note` and `session`: the table's rules, the GM's notes, and the next session."""

from typing import Any, get_args, get_type_hints

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import (
    NoteChanged,
    NoteDropped,
    NoteMade,
    RulesSet,
    SessionEnded,
    SummaryHeading,
    SummaryRow,
)
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result
from aoe_tui.core.grammar.value_types import AMOUNT, TEXT, Number, OneOf, ValueType
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Displayable, Refusal
from aoe_tui.core.model.abilities import Period
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import TableRules
from aoe_tui.core.rules import counterattack, uses
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.fight.course import remove_character
from aoe_tui.core.sheets.fields import attribute_name


def _rule_argument(attribute: str, type_hint: object) -> Argument[Any]:
    """Return the argument for an attribute of `TableRules`, which is a number or a `Literal`."""

    def prefill(view: View, command: Command) -> Prefill:
        return Prefill(getattr(view.state.rules, attribute))

    value_type: ValueType[Any]
    value_type = AMOUNT if type_hint is int else OneOf(get_args(type_hint), "setting")
    key = attribute.replace("_", "-")
    return Argument(key, value_type, topic=f"rule-{key}", prefill=prefill)


RULE_ARGUMENTS = tuple(
    _rule_argument(name, hint) for name, hint in get_type_hints(TableRules).items()
)
NOTE = Argument("text", TEXT, "rest", required=True, topic="note")
NOTE_NUMBER = Argument("number", Number(1, 10**9), "slot", required=True, topic="note-number")
NEXT = Argument(
    "step",
    OneOf(("next",), "keyword"),
    "slot",
    required=True,
    prefill=lambda view, command: Prefill("next"),
)


def format_rules(rules: TableRules) -> list[str]:
    """Return each table rule as it would be typed, such as `guard=2`."""
    return [
        f"{argument.key}={getattr(rules, attribute_name(argument))}" for argument in RULE_ARGUMENTS
    ]


def set_rules(ctx: ActionContext, command: Command) -> None:
    """Change the table rules that the command gives. Refuse if it gives none."""
    given = [argument for argument in RULE_ARGUMENTS if argument in command]
    if not given:
        raise Refusal("rules.nothing", rules=format_rules(ctx.state.rules))
    for argument in given:
        setattr(ctx.state.rules, attribute_name(argument), command[argument])
    if ctx.state.rules.counterattack == "off":
        counterattack.erase_marks(ctx)
    ctx.emit(RulesSet(rules=format_rules(ctx.state.rules)))


def _note(ctx: ActionContext, command: Command) -> None:
    ctx.emit(NoteMade(text=command[NOTE]))


def _edit_note(ctx: ActionContext, command: Command) -> None:
    """Log a note's new text. Notes are in the log, so the table has checked that there is one."""
    ctx.emit(NoteChanged(command[NOTE_NUMBER], command[NOTE]))


def _drop_note(ctx: ActionContext, command: Command) -> None:
    ctx.emit(NoteDropped(command[NOTE_NUMBER]))


def session_summary(view: View) -> list[Event]:
    """Return the events that record how each PC's session ended, and their sheet."""
    events: list[Event] = []
    closing = view.game.panels.session_end(view).steps
    for who in view.state.roster:
        if who.kind == "pc":
            events.append(SummaryHeading(who.ref, state="away" if who.away else who.condition))
            for row in closing.rows:
                if row.cells[0] == who.name and row.note:
                    events.append(SummaryRow(who.ref, cells=[row.note]))
            events += [SummaryRow(who.ref, cells=cells) for cells in sheet_rows(view, who)]
    return events


def sheet_rows(view: View, who: Character) -> list[list[Displayable]]:
    """Return the filled cells of each row of a sheet, with the text of each skill and item."""
    collections = [collection.name for collection in view.game.collections]
    rows = []
    for panel in view.game.panels.sheet(view, who):
        for row in panel.rows:
            cells = list(row.cells)
            if row.command and row.command.verb in collections:
                cells.append(row.note)
            rows.append([cell for cell in cells if cell != ""])
    return rows


def _next_session(ctx: ActionContext, command: Command) -> Result:
    """Close this session and start the next. Dead enemies leave the roster."""
    if ctx.state.running:
        ctx.refuse_unless_forced("session.fight-on")
        course.conclude(ctx, None)
    if unfinished := ctx.game.unfinished(ctx):
        ctx.refuse_unless_forced("session.unfinished", steps=unfinished)
    ctx.summary = session_summary(ctx)
    ctx.emit(SessionEnded(session=ctx.state.session))
    ctx.game.session_ends(ctx)

    ctx.state.session += 1
    ctx.state.scene = None
    ctx.state.fight = None
    ctx.state.attack = None
    counterattack.erase_marks(ctx)
    for who in ctx.state.roster:
        if who.kind == "enemy" and who.gone:
            remove_character(ctx, who)
        elif not who.gone:
            who.boosts = []
            if who.side == "foes" and not who.up:
                who.beaten = True  # They may have fallen outside a fight, and be about to get up.
            uses.refill(ctx, [who], get_args(Period))
            ctx.game.session_starts(ctx, who)
    return {"session": ctx.state.session}


RULE = Verb("rule", RULE_ARGUMENTS, set_rules)
VERBS = (
    Verb("note", (NOTE,), _note, aside=True),
    Verb("edit-note", (NOTE_NUMBER, NOTE), _edit_note, aside=True),
    Verb("drop-note", (NOTE_NUMBER,), _drop_note, aside=True),
    RULE,
    Verb("session", (NEXT,), _next_session),
)
