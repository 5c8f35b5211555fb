"""`show notes`, which reads the log and not the state."""

from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import Message, message
from aoe_tui.session.history import Store, newest_first


def list_notes(store: Store) -> tuple[Result, list[Message]]:
    """Return every session's standing notes, oldest first, as a result and as lines."""
    texts = []
    lines = []
    for item in newest_first(store):
        entry = item.entry
        if item.stands and entry.note is not None:
            key = "note.secret" if entry.secret else "note.listed"
            texts.append(entry.note)
            lines.append(message(key, number=entry.number, session=entry.session, text=entry.note))
    return {"notes": texts[::-1], "dice": []}, lines[::-1] or [message("note.none")]
