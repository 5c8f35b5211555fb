"""`table`: saving, rolling and dropping the GM's own tables."""

import re
from collections.abc import Callable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.random_tables import read_table, roll_on, table_lines
from aoe_tui.core.events.rolls import TableDropped, TableRolled, TableSaved
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    Prefill,
    Result,
    Verb,
    not_on_form,
)
from aoe_tui.core.grammar.value_types import NAME, TEXT
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.library import Library, RandomTable
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold


def _prefill_tables(view: View, command: Command) -> Prefill:
    library = view.state.library
    choices = [Choice(name, library.table(name).title) for name in library.table_names]
    return Prefill(choices[0].text if choices else None, choices)


TABLE_NAME = Argument(
    "name", NAME, "slot", required=True, topic="table-name", prefill=_prefill_tables
)
FILE = Argument("file", TEXT, topic="table-file")
TITLE = Argument("title", TEXT, topic="table-title", prefill=not_on_form)
DIE = Argument("roll", TEXT, topic="table-dice", new_row=True)
ROWS = Argument("rows", TEXT)


def save_table_command(name: str, text: str) -> Command:
    """The command that saves a table given as BCDice's text."""
    title, dice, rows = table_lines(text)
    joined = "|".join(row.replace("|", r"\|") for row in rows)
    return Command(
        "table", {TABLE_NAME.key: name, TITLE.key: title, DIE.key: dice, ROWS.key: joined}
    )


def table_text(table: RandomTable) -> str:
    return "\n".join([table.title, table.dice.upper(), table.rows, ""])


def _from_file(command: Command, read: Callable[[str], str]) -> Command:
    """The log holds the rows themselves, so that an amendment never needs the file again."""
    if FILE not in command:
        return command
    others = {key: value for key, value in command.values.items() if key != FILE.key}
    return Command(
        command.verb,
        {**save_table_command(command[TABLE_NAME], read(command[FILE])).values, **others},
    )


def rolls_table(command: Command) -> bool:
    return not (DIE in command or ROWS in command or FILE in command or command.get(DROP))


def _find_table(library: Library, name: str) -> RandomTable:
    if library.has_table(name):
        return library.table(name)
    try:
        return library.table(find(name, ((each, each) for each in library.table_names), "table"))
    except Refusal as refusal:
        raise Refusal("table.unknown", reason=refusal.message) from None


def run_table(ctx: ActionContext, command: Command) -> Result:
    name, library = command[TABLE_NAME], ctx.state.library
    if FILE in command:
        return {}
    if DIE in command or ROWS in command:
        rows = [
            row.replace(r"\|", "|") for row in re.split(r"(?<!\\)[|｜](?=\s*\d)", command[ROWS])
        ]
        table = read_table(name, command.get(TITLE, name), command[DIE], rows)
        for taken in library.table_names:
            if fold(taken) == fold(name):
                library.drop_table(taken)
        library.add_table(table)
        ctx.emit(TableSaved(name, dice=table.dice.upper(), rows=len(rows)))
        return {}
    table = _find_table(library, name)
    if command.get(DROP):
        library.drop_table(table.name)
        ctx.emit(TableDropped(name=table.name))
        return {}
    roll, result, text = roll_on(table, ctx.roll)
    ctx.emit(TableRolled(title=table.title, dice=roll, result=result, text=text))
    return {"total": result, "text": text}


TABLE = Verb(
    "table", (TABLE_NAME, DROP, FILE, TITLE, DIE, ROWS), run_table, rolls=True, expand=_from_file
)
