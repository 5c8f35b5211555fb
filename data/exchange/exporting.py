"""Writing characters in each format.

Whatever a cell would not give back unchanged is written as a command line instead.
"""

from collections.abc import Iterator, Mapping, Sequence

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP, STATE
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.verbs.roster import all_fields
from aoe_tui.forms.sheet_text import sheet_text
from aoe_tui.session.table import Table
from data.exchange.columns import MAX_PREFIX, NAME, Columns, columns_of
from data.exchange.formats import ccfolia, delimited, roster, udonarium
from data.exchange.records import (
    LINES_MARKER,
    Cell,
    Record,
    maximum_heading,
    one_line,
    plain_number,
)


def export_characters(table: Table, characters: Sequence[Character], file_format: str) -> bytes:
    """Return a file of the characters, as `lines`, `ccfolia`, `udonarium`, `csv` or `xlsx`."""
    if file_format == "lines":
        return "\n".join(sheet_text(table, who) for who in characters).encode()
    japanese = file_format in ("ccfolia", "udonarium")
    records = [_record(table, who, japanese=japanese) for who in characters]
    if file_format == "ccfolia":
        return ccfolia.write(records)
    if file_format == "udonarium":
        return udonarium.write(records)
    rows = roster.to_rows(columns_of(table.game), records)
    if file_format == "csv":
        return delimited.write(rows)
    from data.exchange.formats import workbook

    return workbook.write(rows)


def _record(table: Table, who: Character, *, japanese: bool) -> Record:
    """Return a character's record, with Japanese headings or with the fields' keys."""
    columns = columns_of(table.game)
    record = Record(Cell(NAME, who.name))
    add_command, *later_commands = commands_to_build(table, who)
    carried = []

    for key, value in _field_values(table, who, add_command).items():
        text = columns.arguments[key].value_type.write(value)
        if _is_one_clean_line(text):
            record.cells += _field_cells(columns, key, value, japanese=japanese)
        else:
            carried.append(Command("set", {key: value}))

    extras_in_cells = set()
    for label, text in who.extras.items():
        if _extra_fits_a_cell(columns, label, text):
            record.cells.append(Cell(label, text))
            extras_in_cells.add(label)

    if all(_is_one_clean_line(line) for line in who.palette):
        record.palette = who.palette

    for command in later_commands:
        if not _is_in_record(command, record, extras_in_cells):
            values = {key: value for key, value in command.values.items() if key != "who"}
            carried.append(Command(command.verb, values))
    record.lines = [table.format_command(command) for command in carried]
    return record


def _is_in_record(command: Command, record: Record, extras_in_cells: set[str]) -> bool:
    """Return whether a record's cells or palette already say what a command does."""
    if command.verb == "set":
        # HP and the state have cells, but no cell revives someone whose wounds would be fatal.
        return command.get(STATE) != "up"
    if command.verb == "extra":
        return command.values.get("label") in extras_in_cells
    if command.verb == "palette":
        return bool(record.palette)
    return False


def _field_values(table: Table, who: Character, add_command: Command) -> dict[str, object]:
    """Return the values of the fields that are worth writing, in the sheet's order.

    These are the kind and HP, the fields that differ from a new sheet's, those that go with a
    maximum that differs, and those that the palette refers to.
    """
    keys = {KIND.key, HP.key, MAX_HP.key, *add_command.values}
    if not who.up:
        keys.add(STATE.key)
    keys |= {key.removeprefix(MAX_PREFIX) for key in keys}
    columns = columns_of(table.game)
    palette = "".join(who.palette)
    for key in columns.arguments:
        if "{" + columns.japanese_heading(key) + "}" in palette:
            keys.add(key)
    keys.discard(NAME)

    values = {}
    for field in all_fields(table.game):
        if field.argument.key in keys:
            values[field.argument.key] = field.get(who)
    values[MAX_HP.key] = max(1, who.max_hp)  # No command can give a maximum of 0.
    return values


def _field_cells(columns: Columns, key: str, value: object, *, japanese: bool) -> Iterator[Cell]:
    """Yield a field's cell, or a cell for each of its parts if all of them have headings."""
    parts = {}
    if isinstance(value, Mapping):
        parts = {f"{key}.{part}": str(amount) for part, amount in value.items()}
    if parts and all(columns.has_heading(column_key) for column_key in parts):
        texts = parts
    else:
        texts = {key: columns.arguments[key].value_type.write(value)}
    for column_key, text in texts.items():
        heading = _heading_for_tools(columns, column_key) if japanese else column_key
        yield Cell(heading, text)


def _heading_for_tools(columns: Columns, key: str) -> str:
    """Return a column's Japanese heading. That of a maximum pairs with its value's, as a gauge."""
    if key.startswith(MAX_PREFIX):
        return maximum_heading(columns.japanese_heading(key.removeprefix(MAX_PREFIX)))
    return columns.japanese_heading(key)


def _is_one_clean_line(text: str) -> bool:
    """Return whether an import would leave the text as it is, and not skip it as empty."""
    return bool(text) and one_line(text) == text


def _extra_fits_a_cell(columns: Columns, label: str, text: str) -> bool:
    """Return whether an extra that is written as a cell would be imported as the same extra."""
    if label == LINES_MARKER or columns.key_of(label) is not None:
        return False
    return _is_one_clean_line(label) and _is_one_clean_line(text) and plain_number(text) == text
