"""Filling in the `{references}` of a dice command from a character's sheet."""

from collections.abc import Iterable, Mapping

from aoe_tui.core.context import View
from aoe_tui.core.dice.bcdice.palette import Expansion, NamedText, definitions
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.column_aliases import column_aliases
from aoe_tui.core.verbs.roster import all_fields


def expand_references(view: View, who: Character, text: str) -> str:
    """Return the text with each `{reference}` replaced by the character's value of that name."""
    fields = {field.argument.key: field.get(who) for field in all_fields(view.game)}
    fields |= view.game.report(who)
    parts = _parts_of(fields)
    # Where two sources have the same name, the earlier one wins.
    sources = [
        definitions(who.palette),
        _literal_values(fields.items()),
        _literal_values(parts),
        _literal_values(_levels(view, who)),
        [NamedText(name, value) for name, value in who.extras.items()],
        _literal_values(_by_alias(view, fields | dict(parts))),
    ]
    return Expansion(who.ref, sources)(text)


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
    """Yield the values under the names that spreadsheets and other tools have for them."""
    for key, aliases in column_aliases(view.game.package, "columns").items():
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
