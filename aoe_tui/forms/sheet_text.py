"""Editing a sheet as the lines that build it."""

from typing import Any

from msgspec import convert

from aoe_tui.core.catalogues import Language
from aoe_tui.core.execute import load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import saved_character
from aoe_tui.core.sheets.to_commands import commands_to_build, commands_to_revise
from aoe_tui.core.stored import to_json
from aoe_tui.forms.merging import merged
from aoe_tui.session.history import Head, MemoryStore
from aoe_tui.session.table import Table


def sheet_text(table: Table, who: Character, language: Language = "en") -> str:
    """Return the lines that would build a character as they are, in a language's labels."""
    commands = commands_to_build(table, who)
    return "".join(f"{table.shown_command(command, language)}\n" for command in commands)


def commands_from_text(table: Table, who: Character, text: str) -> list[Command]:
    """Return the commands that turn a character into the one whom the text builds.

    They are changed and not replaced, so they keep their place in a fight and in the log. `who` is
    as the text was made from. What others have changed since stays, unless the text changes it too.
    """
    saved = saved_character(table.store.head.state, who.id)
    if saved is None or saved["name"] != who.name:
        raise Refusal("others.sheet-gone", name=who.name)
    now = table.state.characters[who.id]
    edited = _built_by(table, who, text)
    if now != who:
        unedited = _built_by(table, who, sheet_text(table, who))
        both = merged(to_json(unedited), to_json(edited), to_json(now))
        generic: Any = Character
        edited = convert(both, generic[table.game.sheet])
    return commands_to_revise(table, now, edited)


def _built_by(table: Table, who: Character, text: str) -> Character:
    """Return the one character whom a text builds, in the place of `who`."""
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
    built = state.characters[new_ids.pop()]
    state.remove(built)
    rest = state.saved()
    if any(rest[part] != start[part] for part in ("library", "definitions")):
        raise Refusal("carrying.others-changed")
    return built


def _table_without_roster(table: Table, who: Character) -> Table:
    """Return a table with only what their skills can name: the statuses, and the other entries."""
    real = load_state(table.game, table.store.head.state)
    state = table.game.new_state()
    state.library.saved = real.library.saved
    state.library.drop_entry(who.id)
    state.definitions = real.definitions
    state.next_id = real.next_id
    return Table(MemoryStore(Head(table.game.name, state.saved())))
