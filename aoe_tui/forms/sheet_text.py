"""Editing a sheet as the lines that build it."""

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.to_commands import commands_to_build, commands_to_revise
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table, new_head


def sheet_text(table: Table, who: Character) -> str:
    """Return the lines that would build a character as they are."""
    commands = commands_to_build(table, who)
    return "".join(f"{table.format_command(command)}\n" for command in commands)


def commands_from_text(table: Table, who: Character, text: str) -> list[Command]:
    """Return the commands that turn a character into the one whom the text builds.

    They are changed and not replaced, so they keep their place in a fight and in the log.
    """
    trial_table = Table(MemoryStore(new_head(table.game)))
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if not is_blank(line):
                trial_table.run(line)
        except Refusal as refusal:
            raise Refusal("cli.refused", line=number, reason=refusal.message) from None
    if len(trial_table.state.ids) != 1:
        raise Refusal("sheet.not-one")
    [edited] = trial_table.state.everyone
    return commands_to_revise(table, who, edited)
