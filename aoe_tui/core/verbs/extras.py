"""What a sheet keeps that no rule reads: a chat palette, and values that have no field."""

from collections.abc import Iterable, Mapping

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.bcdice.palette import Expansion, Value, definitions
from aoe_tui.core.events.roster import ExtrasChanged, PaletteChanged
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Verb
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import FLAG, TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.sheets.column_aliases import column_aliases
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.roster import all_fields

MAX_LINES = 2000


def expand_references(view: View, who: Character, text: str) -> str:
    """A text with its `{references}` filled in from a character."""
    fields = {
        field.argument.key: field.get(who) for field in all_fields(view.game)
    } | view.game.report(who)
    inner = [
        (name, each)
        for key, field in fields.items()
        if isinstance(field, Mapping)
        for part, each in field.items()
        for name in (part, f"{key}.{part}")
    ]
    levels = [
        (thing.name, getattr(thing, "level", None))
        for collection in view.game.collections
        for thing in collection.of(who)
    ]
    extras = [Value(*pair) for pair in who.extras.items()]
    known = fields | dict(inner)
    renamed = [
        (name, known.get(key))
        for key, names in column_aliases(view.game.package, "columns").items()
        for name in names
    ]
    sources = [
        definitions(who.palette),
        *map(_values, (fields.items(), inner, levels)),
        extras,
        _values(renamed),
    ]
    return Expansion(who.ref, sources)(text)


def _values(pairs: Iterable[tuple[str, object]]) -> list[Value]:
    """An empty field is left out, so that an extra value of its name can stand in."""
    return [Value(name, text, literal=True) for name, value in pairs if (text := _written(value))]


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_written, value))
    if isinstance(value, int):
        return str(int(value))
    return value if isinstance(value, str) else ""


def _prefill_labels(view: View, command: Command) -> Prefill:
    return Prefill(
        choices=[Choice(name, value) for name, value in view.sheet(command[WHO]).extras.items()]
    )


def _prefill_lines(view: View, command: Command) -> Prefill:
    return Prefill(choices=[*map(Choice, view.sheet(command[WHO]).palette)])


LABEL = Argument("label", TEXT, "slot", required=True, prefill=_prefill_labels)
VALUE = Argument("value", TEXT, "slot", topic="extra-value")
LINE = Argument("line", TEXT, "slot", topic="palette-line", prefill=_prefill_lines)
CLEAR = Argument("clear", FLAG, topic="clear-palette")


def _extra(ctx: ActionContext, command: Command) -> None:
    who = ctx.sheet(command[WHO])
    name = next((each for each in who.extras if fold(each) == fold(command[LABEL])), command[LABEL])
    if command.get(DROP) and name not in who.extras:
        raise Refusal("extras.lacks", who=who, text=name)
    if command.get(DROP):
        del who.extras[name]
    else:
        who.extras[name] = command.get(VALUE, "")
    _tell(ctx, command)


def _palette(ctx: ActionContext, command: Command) -> None:
    who = ctx.sheet(command[WHO])
    if command.get(CLEAR):
        who.palette.clear()
    elif not command.get(DROP):
        who.palette.append(command[LINE])
    elif command[LINE] in who.palette:
        who.palette.remove(command[LINE])
    else:
        raise Refusal("extras.lacks", who=who, text=command[LINE])
    _tell(ctx, command)


def _tell(ctx: ActionContext, command: Command) -> None:
    who = ctx.sheet(command[WHO])
    if max(len(who.palette), len(who.extras)) > MAX_LINES:
        raise Refusal("extras.full", most=MAX_LINES)
    told = PaletteChanged(who.ref) if command.verb == PALETTE.name else ExtrasChanged(who.ref)
    if told not in ctx.events:
        ctx.events.append(told)


PALETTE = Verb("palette", (WHO, LINE, DROP, CLEAR), _palette)
VERBS = (PALETTE, Verb("extra", (WHO, LABEL, VALUE, DROP), _extra))
