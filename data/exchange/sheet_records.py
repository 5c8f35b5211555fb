"""A character's sheet as a record, for a roster or for another tool.

Whatever a cell would not give back unchanged is written as a command line instead.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP, STATE
from aoe_tui.core.sheets.needs import needs_of
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.session.table import Table
from data.exchange import additions
from data.exchange.columns import HIDDEN, MAX_PREFIX, NAME, Columns, columns_of, field_key_of
from data.exchange.definitions import define_commands
from data.exchange.formats import ccfolia
from data.exchange.palettes import ToolPalette
from data.exchange.records import (
    LINES_MARKER,
    Cell,
    Record,
    is_one_clean_line,
    maximum_heading,
    plain_number,
)


def roster_record(
    table: Table, who: Character, definitions: Sequence[NamedEffects] | None = None
) -> Record:
    """Return a character's record for a spreadsheet, whose headings are the fields' keys.

    It carries these definitions of statuses, or else those that the character needs.
    """
    record = Record(Cell(NAME, who.name))
    columns = columns_of(table.game)
    values = _field_values(table, who)
    record.cells += [Cell(key, text) for key, text in _field_texts(columns, values)]
    extras = _extra_cells(columns, who)
    record.cells += extras
    if all(map(is_one_clean_line, who.palette)):
        record.palette = who.palette
    record.lines = _define_lines(table, table, who, definitions)
    record.lines += _carried_lines(table, table, who, values, {cell.heading for cell in extras})
    return record


def piece_record(
    table: Table, view: View, who: Character, *, for_udonarium: bool, secret: bool = False
) -> Record:
    """Return the record of a piece for CCFOLIA or Udonarium. `view` is the state that has them.

    Unless that is the table itself, the piece tells nothing of the definitions and the bestiary.
    """
    record = Record(Cell(NAME, who.name), secret=secret, hidden=who.ref.seen == "unseen")
    columns = columns_of(table.game)
    as_shown = replace(who, name=who.known_as or who.name)
    palette = ToolPalette(view, as_shown, for_udonarium=for_udonarium)

    labels = palette.labels + _labels_with_maximum(who)
    wanted = {field_key_of(columns.key_of(label) or "") for label in labels}
    if secret:
        wanted.add(HIDDEN)  # Or else an import would take every secret piece for a hidden one.
    values = _field_values(table, who, wanted)
    if who.known_as:
        del values[additions.KNOWN_AS]
        additions.disguise(record, who.known_as)
    record.cells += _labelled_fields(columns, dict(_field_texts(columns, values)), labels, palette)

    placed = set() if for_udonarium else ccfolia.place_own_values(record, who.extras)
    for cell in _extra_cells(columns, who):
        if cell.heading not in placed and palette.allows(cell.heading, cell.text):
            record.cells.append(cell)
            placed.add(cell.heading)
    palette.add_to(record)
    campaign = table if view is table else View(table.game, table.game.new_state())
    record.lines = _define_lines(table, campaign, who)
    record.lines += _carried_lines(table, campaign, who, values, placed)
    return record


def _field_values(table: Table, who: Character, wanted: Collection[str] = ()) -> dict[str, object]:
    """Return the values of the fields that are worth writing, in the sheet's order.

    These are the kind, HP, the wanted fields and those that differ from a new sheet's. A pool
    always goes with its maximum.
    """
    add_command = commands_to_build(table, who)[0]
    keys = {KIND.key, HP.key, *add_command.values, *wanted}
    if not who.up:
        keys.add(STATE.key)
    for key in columns_of(table.game).keys_with_maximum:
        if key in keys or MAX_PREFIX + key in keys:
            keys |= {key, MAX_PREFIX + key}
    keys.discard(NAME)

    values = {}
    for field in table.game.all_fields:
        if field.argument.key in keys:
            values[field.argument.key] = field.get(who)
    values[MAX_HP.key] = max(1, who.max_hp)  # No command can give a maximum of 0.
    return values


def _field_texts(columns: Columns, values: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Yield each column's key and text. A field is split if all of its parts have headings."""
    for key, value in values.items():
        if not _field_fits_a_cell(columns, key, value):
            continue
        parts = {}
        if isinstance(value, Mapping):
            parts = {f"{key}.{part}": str(amount) for part, amount in value.items()}
        if parts and all(columns.has_heading(column_key) for column_key in parts):
            yield from parts.items()
        else:
            yield key, columns.arguments[key].value_type.write(value)


def _field_fits_a_cell(columns: Columns, key: str, value: object) -> bool:
    return is_one_clean_line(columns.arguments[key].value_type.write(value))


def _labels_with_maximum(who: Character) -> list[str]:
    """Return the labels that an extra gives a maximum to, as it does for another tool's gauge."""
    suffix = maximum_heading("")
    return [label.removesuffix(suffix) for label in who.extras if label.endswith(suffix)]


def _labelled_fields(
    columns: Columns, texts: Mapping[str, str], labels: list[str], palette: ToolPalette
) -> Iterator[Cell]:
    """Yield the fields' cells under Japanese headings, or under the labels that are wanted.

    A maximum pairs with its value, as a gauge. A heading that the palette has for another value,
    such as a stat with its boosts, is put in brackets, which an import ignores.
    """

    def heading_of(key: str) -> str:
        japanese = columns.japanese_heading(key)
        spellings = [label for label in labels if columns.key_of(label) == key]
        choices = [japanese, *spellings] if palette.uses(japanese) else [*spellings, japanese]
        allowed = (label for label in choices if palette.allows(label, texts[key]))
        return next(allowed, f"({japanese})")

    for key, text in texts.items():
        if key.startswith(MAX_PREFIX):
            yield Cell(maximum_heading(heading_of(key.removeprefix(MAX_PREFIX))), text)
        else:
            yield Cell(heading_of(key), text)


def _extra_cells(columns: Columns, who: Character) -> list[Cell]:
    """Return a cell for each extra that would be imported from it as the same extra."""
    cells = []
    for label, text in who.extras.items():
        if label.startswith(LINES_MARKER) or columns.key_of(label) is not None:
            continue
        if is_one_clean_line(label) and is_one_clean_line(text) and plain_number(text) == text:
            cells.append(Cell(label, text))
    return cells


def _define_lines(
    table: Table, view: View, who: Character, definitions: Sequence[NamedEffects] | None = None
) -> list[str]:
    """Return the lines that make these statuses, or else those that the character needs."""
    if definitions is None:
        definitions = needs_of(view, [who], through_entries=False).definitions
    return [table.format_command(command) for command in define_commands(view, definitions)]


def _carried_lines(
    table: Table,
    view: View,
    who: Character,
    values: Mapping[str, object],
    placed_extras: Collection[str],
) -> list[str]:
    """Return the commands for all that has no cell, without the character's name."""
    columns = columns_of(table.game)
    carried = []
    for key, value in values.items():
        if not _field_fits_a_cell(columns, key, value):
            carried.append(Command("set", {key: value}))
    has_clean_palette = all(map(is_one_clean_line, who.palette))
    for command in commands_to_build(view, who)[1:]:
        if not _is_in_record(command, placed_extras, has_palette=has_clean_palette):
            nameless = {key: value for key, value in command.values.items() if key != "who"}
            carried.append(Command(command.verb, nameless))
    return [table.format_command(command) for command in carried]


def _is_in_record(command: Command, placed_extras: Collection[str], *, has_palette: bool) -> bool:
    """Return whether a record's cells or palette already say what a command does."""
    if command.verb == "set":
        # HP and the state have cells, but no cell revives someone whose wounds would be fatal.
        return command.get(STATE) != "up"
    if command.verb == "extra":
        return command.values.get("label") in placed_extras
    return command.verb == "palette" and has_palette
