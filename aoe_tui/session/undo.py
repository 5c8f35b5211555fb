"""Undo and redo. Each adds an entry to the log, and nothing is ever taken out of it."""

from msgspec.structs import replace

from aoe_tui.core.diff import patched
from aoe_tui.core.events.session import Redone, Undone
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Entry, Head, Store, entry_about


def undo(store: Store, times: int) -> list[Entry]:
    """Take back so many actions, and return the entries that say so."""
    entries = []
    for done in range(times):
        head = store.head
        if not head.undo:
            raise Refusal("undo.only", count=done) if done else Refusal("undo.nothing")
        action = store.entry(head.undo)
        state = _rolled_back(head, action)
        entry = entry_about(head, action, "undo", [Undone(action.number, action.headline)], state)
        entry = replace(entry, kind="undo", previous=head.redo)
        store.commit(Head(head.game, state, entry.number, action.previous, entry.number), [entry])
        entries.append(entry)
    return entries


def redo(store: Store, times: int) -> list[Entry]:
    """Take back so many undos, and return the entries that say so."""
    entries = []
    for done in range(times):
        head = store.head
        if not head.redo:
            raise Refusal("redo.only", count=done) if done else Refusal("redo.nothing")
        undoing = store.entry(head.redo)
        state = _rolled_back(head, undoing)
        action = store.entry(undoing.target)
        entry = entry_about(head, action, "redo", [Redone(action.number, action.headline)], state)
        entry = replace(entry, kind="redo")
        store.commit(Head(head.game, state, entry.number, action.number, undoing.previous), [entry])
        entries.append(entry)
    return entries


def _rolled_back(head: Head, entry: Entry) -> Json:
    if entry.rollback is None:
        raise Refusal("log.past-gap")
    return patched(head.state, entry.rollback)
