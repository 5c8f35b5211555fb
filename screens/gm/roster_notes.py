"""The notes that the roster lists, and the commands that change them."""

from itertools import islice

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.value_types import LINES
from aoe_tui.session.history import Entry, Store
from aoe_tui.session.notes import standing_notes

_MAX_RECENT_NOTES = 8
_RECENT_ENTRIES = 200


class OlderNotes:
    """The row that stands for the notes which are not listed."""


def listed_notes(store: Store, *, everything: bool) -> list[Entry | OlderNotes]:
    """Return the notes, newest first. Unless all are wanted, only the end of the log is read."""
    if everything:
        return list(standing_notes(store))
    notes = list(islice(standing_notes(store, within=_RECENT_ENTRIES), _MAX_RECENT_NOTES + 1))
    if len(notes) > _MAX_RECENT_NOTES or store.head.count > _RECENT_ENTRIES:
        return [*notes[:_MAX_RECENT_NOTES], OlderNotes()]
    return list(notes)


def note_command(verb: str, note: Entry) -> Command:
    """Return what the key of `set` or of `remove` starts with while a note is selected."""
    if verb == "remove":
        return Command("drop-note", {"number": note.number})
    return Command("edit-note", {"number": note.number, "text": LINES.write(note.note or "")})
