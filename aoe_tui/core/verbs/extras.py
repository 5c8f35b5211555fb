"""`palette` and `extra`: a sheet's chat palette, and values that its game has no field for."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import ExtrasChanged, PaletteChanged
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import HOLDER
from aoe_tui.core.grammar.value_types import FLAG, NUMBER, TEXT
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.sheet_numbers import extra_number

MAX_EXTRAS = 2000
"""The most palette lines that one sheet may have, and the most extra values."""


def _prefill_labels(view: View, command: Command) -> Prefill:
    extras = view.sheet(command[HOLDER]).extras
    return Prefill(choices=[Choice(name, value) for name, value in extras.items()])


def _prefill_lines(view: View, command: Command) -> Prefill:
    palette = view.sheet(command[HOLDER]).palette
    return Prefill(choices=[Choice(line) for line in palette])


def _prefill_amount(view: View, command: Command) -> Prefill | None:
    """Show the fields that add and take off only for an extra value that is a number."""
    who = view.sheet(command[HOLDER])
    name = _label_as_saved(who, command.get(LABEL, ""))
    if name in who.extras and isinstance(extra_number(who, name).value, int):
        return Prefill()
    return None


LABEL = Argument("label", TEXT, "slot", required=True, prefill=_prefill_labels)
VALUE = Argument("value", TEXT, "slot", topic="extra-value")
ADD = Argument("+", NUMBER, topic="extra-add", prefill=_prefill_amount, new_row=True)
TAKE_OFF = Argument("-", NUMBER, topic="extra-take-off", prefill=_prefill_amount)
LINE = Argument("line", TEXT, "slot", topic="palette-line", prefill=_prefill_lines)
CLEAR = Argument("clear", FLAG, topic="clear-palette")


def _extra(ctx: ActionContext, command: Command) -> Result:
    """Set, change or drop one extra value."""
    who = ctx.sheet(command[HOLDER])
    name = _label_as_saved(who, command[LABEL])
    if ADD in command or TAKE_OFF in command:
        return {"value": _add_to_extra(ctx, who, name, command)}
    if not command.get(DROP):
        who.extras[name] = command.get(VALUE, "")
    elif name in who.extras:
        del who.extras[name]
    else:
        raise Refusal("extras.lacks", who=who, text=name)
    _require_within_limit(who)
    _emit_once(ctx, ExtrasChanged(who.ref))
    return {}


def _add_to_extra(ctx: ActionContext, who: Character, name: str, command: Command) -> int:
    """Carry out `+=` and `-=`, and return the new value."""
    if VALUE in command or command.get(DROP):
        raise Refusal("change.one-way")
    if name not in who.extras:
        raise Refusal("change.unknown-extra", who=who, label=name)
    number = extra_number(who, name)
    amount = command.get(ADD, 0) - command.get(TAKE_OFF, 0)
    return number.change_to(ctx, number.plus(amount))


def _label_as_saved(who: Character, typed: str) -> str:
    """Return their label that differs from this one only in case or width, or else this one."""
    for name in who.extras:
        if fold(name) == fold(typed):
            return name
    return typed


def _palette(ctx: ActionContext, command: Command) -> None:
    """Add or drop one line of a palette, or clear it."""
    who = ctx.sheet(command[HOLDER])
    if command.get(CLEAR):
        who.palette.clear()
    elif not command.get(DROP):
        who.palette.append(command[LINE])
    elif command[LINE] in who.palette:
        who.palette.remove(command[LINE])
    else:
        raise Refusal("extras.lacks", who=who, text=command[LINE])
    _require_within_limit(who)
    _emit_once(ctx, PaletteChanged(who.ref))


def _require_within_limit(who: Character) -> None:
    if len(who.palette) > MAX_EXTRAS or len(who.extras) > MAX_EXTRAS:
        raise Refusal("extras.full", most=MAX_EXTRAS)


def _emit_once(ctx: ActionContext, event: PaletteChanged | ExtrasChanged) -> None:
    """Log a change once, however many commands of this action make one."""
    if event not in ctx.events:
        ctx.emit(event)


VERBS = (
    Verb("palette", (HOLDER, LINE, DROP, CLEAR), _palette),
    Verb("extra", (HOLDER, LABEL, VALUE, ADD, TAKE_OFF, DROP), _extra),
)
