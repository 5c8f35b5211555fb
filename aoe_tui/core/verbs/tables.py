"""`table`: saving, rolling and dropping the GM's own random tables."""

from collections.abc import Callable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.random_tables import read_table, roll_on
from aoe_tui.core.dice.table_text import join_rows, split_rows, split_table_text
from aoe_tui.core.events.rolls import TableDropped, TableRolled, TableSaved
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.value_types import NAME, TEXT
from aoe_tui.core.grammar.verb import Verb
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
TABLE_DICE = Argument("roll", TEXT, topic="table-dice", new_row=True)
ROWS = Argument("rows", TEXT)


def save_table_command(name: str, text: str) -> Command:
    """Return the command that saves a table which is given in BCDice's text format."""
    title, dice, rows = split_table_text(text)
    joined = join_rows(rows)
    values = {TABLE_NAME.key: name, TITLE.key: title, TABLE_DICE.key: dice, ROWS.key: joined}
    return Command("table", values)


def table_text(table: RandomTable) -> str:
    """Return a table in BCDice's text format."""
    return f"{table.title}\n{table.dice.upper()}\n{table.rows}\n"


def _inline_file(command: Command, read_file: Callable[[str], str]) -> Command:
    """Replace `file=` with what the file holds. Any values that were typed beside it win.

    The log then has the rows themselves, so that an amendment never needs the file again.
    """
    if FILE not in command:
        return command
    from_file = save_table_command(command[TABLE_NAME], read_file(command[FILE]))
    return from_file.with_values(**command.without(FILE.key).values)


def rolls_table(command: Command) -> bool:
    """Return whether a `table` command rolls on its table, and does not save or drop it."""
    saves = TABLE_DICE in command or ROWS in command or FILE in command
    return not saves and not command.get(DROP)


def run_table(ctx: ActionContext, command: Command) -> Result:
    """Save, drop or roll on the table that the command names."""
    name = command[TABLE_NAME]
    if FILE in command:  # The file has not been read, as when a form tries the command out.
        return {}
    if TABLE_DICE in command or ROWS in command:
        _save_table(ctx, name, command)
        return {}
    table = _find_table(ctx.state.library, name)
    if command.get(DROP):
        ctx.state.library.drop_table(table.name)
        ctx.emit(TableDropped(name=table.name))
        return {}
    roll, result, text = roll_on(table, ctx.roll)
    ctx.emit(TableRolled(title=table.title, dice=roll, result=result, text=text))
    return {"total": result, "text": text}


def _save_table(ctx: ActionContext, name: str, command: Command) -> None:
    """Save a table in place of any that has its name, in whatever case or width."""
    rows = split_rows(command[ROWS])
    table = read_table(name, command.get(TITLE, name), command[TABLE_DICE], rows)
    library = ctx.state.library
    for taken in library.table_names:
        if fold(taken) == fold(name):
            library.drop_table(taken)
    library.add_table(table)
    ctx.emit(TableSaved(name, dice=table.dice.upper(), rows=len(rows)))


def _find_table(library: Library, typed: str) -> RandomTable:
    """Return the table with this name or a unique prefix of it, or refuse."""
    if library.has_table(typed):
        return library.table(typed)
    try:
        found = find(typed, [(name, name) for name in library.table_names], "table")
    except Refusal as refusal:
        raise Refusal("table.unknown", reason=refusal.message) from None
    return library.table(found)


TABLE = Verb(
    "table",
    (TABLE_NAME, DROP, FILE, TITLE, TABLE_DICE, ROWS),
    run_table,
    rolls=True,
    expand=_inline_file,
)
