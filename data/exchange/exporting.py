"""Characters in each format. What a cell would not give back as it is goes into their lines."""

from collections.abc import Iterator, Mapping, Sequence

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP, STATE
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.verbs.roster import all_fields
from aoe_tui.forms.sheet_text import sheet_text
from aoe_tui.session.table import Table
from data.exchange.columns import MOST, NAME, Columns, columns_of
from data.exchange.formats import ccfolia, delimited, roster, udonarium
from data.exchange.records import CARRIER, Cell, Record, maximum_of, one_line, plain_number


def export_characters(table: Table, people: Sequence[Character], form: str) -> bytes:
    if form == "lines":
        return "\n".join(sheet_text(table, who) for who in people).encode()
    tool = {"ccfolia": ccfolia.write, "udonarium": udonarium.write}.get(form)
    records = [_record(table, who, japanese=tool is not None) for who in people]
    if tool:
        return tool(records)
    rows = roster.rows_of(columns_of(table.game), records)
    if form == "csv":
        return delimited.write(rows)
    from data.exchange.formats import workbook

    return workbook.write(rows)


def _record(table: Table, who: Character, *, japanese: bool) -> Record:
    columns, record = columns_of(table.game), Record(Cell(NAME, who.name))
    adding, *others = commands_to_build(table, who)
    carried = []
    for key, value in _fields(table, who, adding).items():
        if _is_tidy(columns.arguments[key].value_type.write(value)):
            record.cells += _cells(columns, key, value, japanese=japanese)
        else:
            carried.append(Command("set", {key: value}))
    plain = {
        label: text for label, text in who.extras.items() if _is_plain_extra(columns, label, text)
    }
    record.cells += [Cell(label, text) for label, text in plain.items()]
    record.palette = who.palette if all(map(_is_tidy, who.palette)) else []
    for command in others:
        in_cells = {
            "set": command.get(STATE) != "up",
            "extra": command.values.get("label") in plain,
            "palette": bool(record.palette),
        }
        if not in_cells.get(command.verb):
            carried.append(
                Command(command.verb, {k: v for k, v in command.values.items() if k != "who"})
            )
    record.lines = [table.format_command(command) for command in carried]
    return record


def _fields(table: Table, who: Character, adding: Command) -> dict[str, object]:
    """Those that a new sheet lacks, those that go with a maximum, and those that the palette refers to."""
    columns, palette = columns_of(table.game), "".join(who.palette)
    wanted = {KIND.key, HP.key, *adding.values, *([] if who.up else [STATE.key])} - {NAME}
    wanted |= {key.removeprefix(MOST) for key in wanted} | {MAX_HP.key}
    wanted |= {
        key for key in columns.arguments if key != NAME and f"{{{columns.heading(key)}}}" in palette
    }
    values = {
        field.argument.key: field.get(who)
        for field in all_fields(table.game)
        if field.argument.key in wanted
    }
    return values | {MAX_HP.key: max(1, who.max_hp)}


def _cells(columns: Columns, key: str, value: object, *, japanese: bool) -> Iterator[Cell]:
    texts = {key: columns.arguments[key].value_type.write(value)}
    if isinstance(value, Mapping) and value and all(columns.has(f"{key}.{part}") for part in value):
        texts = {f"{key}.{part}": str(each) for part, each in value.items()}
    for column, text in texts.items():
        if japanese and column.startswith(MOST):
            yield Cell(maximum_of(columns.heading(column.removeprefix(MOST))), text)
        else:
            yield Cell(columns.heading(column) if japanese else column, text)


def _is_tidy(text: str) -> bool:
    return bool(text) and one_line(text) == text


def _is_plain_extra(columns: Columns, label: str, text: str) -> bool:
    unclaimed = label != CARRIER and columns.key(label) is None
    return unclaimed and _is_tidy(label) and _is_tidy(text) and plain_number(text) == text
