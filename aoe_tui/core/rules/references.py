"""What the `{references}` of a dice command or an amount stand for on a character's sheet."""

from collections.abc import Iterable, Iterator, Mapping

from aoe_tui.core.context import View
from aoe_tui.core.dice.bcdice.palette import Expansion, NamedText, definitions
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import fold


def expand_references(view: View, who: Character, text: str) -> str:
    """Return the text with each `{reference}` replaced by the character's value of that name.

    The values have whatever boosts `who` has.
    """
    return Expansion(who.ref, _sources(view, who))(text)


def names_a_value(view: View, who: Character, name: str) -> bool:
    """Return whether a reference names something on their sheet, even if that is empty now."""
    fields = _fields(view, who)
    pairs = [*fields.items(), *_parts_of(fields), *_levels(view, who), *_by_alias(view, fields)]
    known = [key for key, value in pairs if value is not None or key in fields]
    known += [value.name for source in _sources(view, who) for value in source]
    return fold(name) in map(fold, [*known, *who.extras])


def _sources(view: View, who: Character) -> Iterator[list[NamedText]]:
    """Yield the named values, a source at a time. Where two have one name, the earlier wins."""
    yield definitions(who.palette)
    fields = _fields(view, who)
    yield _literal_values(fields.items())
    parts = _parts_of(fields)
    yield _literal_values(parts)
    yield _literal_values(_levels(view, who))
    yield [NamedText(name, value) for name, value in who.extras.items()]
    yield _literal_values(_by_alias(view, fields | dict(parts)))


def _fields(view: View, who: Character) -> dict[str, object]:
    """Return their fields by key, as `show` gives them."""
    fields = {field.argument.key: field.get(who) for field in view.game.all_fields}
    return fields | view.game.report(who)


def _parts_of(fields: Mapping[str, object]) -> list[tuple[str, object]]:
    """Return each entry of the fields that are mappings, both as `part` and as `field.part`."""
    parts: list[tuple[str, object]] = []
    for key, field in fields.items():
        if isinstance(field, Mapping):
            for part, value in field.items():
                parts += [(part, value), (f"{key}.{part}", value)]
    return parts


def _levels(view: View, who: Character) -> Iterable[tuple[str, object]]:
    """Yield the name of each skill and item with its level, or with None if it has none."""
    for collection in view.game.collections:
        for thing in collection.of(who):
            yield thing.name, getattr(thing, "level", None)


def _by_alias(view: View, values: Mapping[str, object]) -> Iterable[tuple[str, object]]:
    """Yield the values under their Japanese labels, and the names that other tools have."""
    for key, aliases in view.game.field_names.items():
        for alias in aliases:
            yield alias, values.get(key)


def _literal_values(pairs: Iterable[tuple[str, object]]) -> list[NamedText]:
    """Return the values as text. An empty one is left out, so that a later source can stand in."""
    values = []
    for name, value in pairs:
        if text := _as_text(value):
            values.append(NamedText(name, text, literal=True))
    return values


def _as_text(value: object) -> str:
    """Return a value as a dice command would hold it, or nothing if it has no such form."""
    if isinstance(value, list | tuple):
        return ",".join(map(_as_text, value))
    if isinstance(value, int):
        return str(int(value))  # A flag is 1 or 0.
    return value if isinstance(value, str) else ""
