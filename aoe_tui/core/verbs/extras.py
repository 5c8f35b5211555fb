"""What a sheet keeps that no rule reads: a chat palette, and values that have no field."""

from collections.abc import Iterable, Mapping

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.bcdice.palette import Expansion, Value, definitions
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Verb, Word
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import FLAG, TEXT
from aoe_tui.core.messages import Refusal, say
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.sheets.column_aliases import other_names
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.roster import all_fields

MOST_LINES = 2000


def expanded(view: View, who: Character, text: str) -> str:
    """A text with its `{references}` filled in from a character."""
    fields = {field.word.key: field.get(who) for field in all_fields(view.game)} | view.game.report(who)
    inner = [
        (name, each)
        for key, field in fields.items()
        if isinstance(field, Mapping)
        for part, each in field.items()
        for name in (part, f"{key}.{part}")
    ]
    levels = [
        (thing.name, getattr(thing, "level", None)) for shelf in view.game.shelves for thing in shelf.of(who)
    ]
    extras = [Value(*pair) for pair in who.extras.items()]
    known = fields | dict(inner)
    renamed = [
        (name, known.get(key))
        for key, names in other_names(view.game.package, "columns").items()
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


def _offer_labels(view: View, command: Command) -> Offer:
    return Offer(choices=[Choice(name, value) for name, value in view.sheet(command[WHO]).extras.items()])


def _offer_lines(view: View, command: Command) -> Offer:
    return Offer(choices=[*map(Choice, view.sheet(command[WHO]).palette)])


LABEL = Word("label", TEXT, "slot", required=True, offer=_offer_labels)
VALUE = Word("value", TEXT, "slot", topic="extra-value")
LINE = Word("line", TEXT, "slot", topic="palette-line", offer=_offer_lines)
CLEAR = Word("clear", FLAG, topic="clear-palette")


def _extra(p: Play, command: Command) -> None:
    who = p.sheet(command[WHO])
    name = next((each for each in who.extras if fold(each) == fold(command[LABEL])), command[LABEL])
    if command.get(DROP) and name not in who.extras:
        raise Refusal("extras.lacks", who=who, text=name)
    if command.get(DROP):
        del who.extras[name]
    else:
        who.extras[name] = command.either(VALUE, "")
    _tell(p, command)


def _palette(p: Play, command: Command) -> None:
    who = p.sheet(command[WHO])
    if command.get(CLEAR):
        who.palette.clear()
    elif not command.get(DROP):
        who.palette.append(command[LINE])
    elif command[LINE] in who.palette:
        who.palette.remove(command[LINE])
    else:
        raise Refusal("extras.lacks", who=who, text=command[LINE])
    _tell(p, command)


def _tell(p: Play, command: Command) -> None:
    who = p.sheet(command[WHO])
    if max(len(who.palette), len(who.extras)) > MOST_LINES:
        raise Refusal("extras.full", most=MOST_LINES)
    told = say("extras.palette" if command.verb == PALETTE.name else "extras.values", who=who)
    if told not in p.events:
        p.events.append(told)


PALETTE = Verb("palette", (WHO, LINE, DROP, CLEAR), _palette)
VERBS = (PALETTE, Verb("extra", (WHO, LABEL, VALUE, DROP), _extra))
