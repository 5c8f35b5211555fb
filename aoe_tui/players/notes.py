"""Notes as the players now read them."""

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import NoteChanged, NoteDropped, NoteMade, ReasonGiven
from aoe_tui.session.history import Entry, Store, newest_first
from aoe_tui.session.notes import NoteRevisions


class OpenRevisions:
    """The changes to notes that players may know of. The log is read only as far as is needed.

    A secret change counts once it is revealed, or if the note itself was revealed after it.
    """

    def __init__(self, store: Store) -> None:
        self._unread = newest_first(store)
        self._oldest_read = store.head.count + 1
        self._revealed_since: set[int] = set()
        self._revisions = NoteRevisions()

    def applied_to(self, events: list[Event], entry: Entry) -> list[Event]:
        """Return what players see of an entry, with its note as it now reads or without it."""
        if not any(isinstance(event, NoteMade) for event in events):
            return events
        number = entry.target if entry.kind == "reveal" else entry.number
        self._read_back_to(number)
        seen = Entry(number, entry.session, entry.time, "", events)
        revised = self._revisions.applied_to(seen, number).events
        return [] if all(isinstance(event, ReasonGiven) for event in revised) else revised

    def _read_back_to(self, number: int) -> None:
        while self._oldest_read > number and (item := next(self._unread, None)):
            entry = item.entry
            self._oldest_read = entry.number
            if entry.kind == "reveal" and not item.undone:
                self._revealed_since.add(entry.target)
            if item.stands:
                changes = [event for event in entry.events if self._counts(event, entry)]
                self._revisions.learn(Entry(entry.number, entry.session, entry.time, "", changes))

    def _counts(self, event: Event, entry: Entry) -> bool:
        if not isinstance(event, NoteChanged | NoteDropped):
            return False
        return not entry.secret or event.number in self._revealed_since
