"""Editing a sheet as the lines that build it."""

from aoe_tui.core.catalogues import Language
from aoe_tui.core.execute import load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.to_commands import commands_to_build, commands_to_revise
from aoe_tui.session.history import Head, MemoryStore
from aoe_tui.session.table import Table


def sheet_text(table: Table, who: Character, language: Language = "en") -> str:
    """Return the lines that would build a character as they are, in a language's labels."""
    commands = commands_to_build(table, who)
    return "".join(f"{table.shown_command(command, language)}\n" for command in commands)


def commands_from_text(table: Table, who: Character, text: str) -> list[Command]:
    """Return the commands that turn a character into the one whom the text builds.

    They are changed and not replaced, so they keep their place in a fight and in the log.
    """
    trial_table = _table_without_roster(table, who)
    start = trial_table.store.head.state
    old_ids = trial_table.state.ids
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if not is_blank(line):
                trial_table.run(line)
        except Refusal as refusal:
            raise Refusal("cli.refused", line=number, reason=refusal.message) from None
    state = trial_table.state
    new_ids = state.ids - old_ids
    if len(new_ids) != 1:
        raise Refusal("sheet.not-one")
    edited = state.characters[new_ids.pop()]
    state.remove(edited)
    rest = state.saved()
    if any(rest[part] != start[part] for part in ("library", "definitions")):
        raise Refusal("carrying.others-changed")
    return commands_to_revise(table, who, edited)


def _table_without_roster(table: Table, who: Character) -> Table:
    """Return a table with only what their skills can name: the statuses, and the other entries."""
    real = load_state(table.game, table.store.head.state)
    state = table.game.new_state()
    state.library.saved = real.library.saved
    state.library.drop_entry(who.id)
    state.definitions = real.definitions
    state.next_id = real.next_id
    return Table(MemoryStore(Head(table.game.name, state.saved())))
