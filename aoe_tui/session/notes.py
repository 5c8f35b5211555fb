"""The GM's notes, which are in the log and not in the state."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import NoteChanged, NoteDropped, NoteMade
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.session.history import Entry, Store, newest_first


class NoteRevisions:
    """The later changes to notes, gathered as a log is read from its newest entry back."""

    def __init__(self) -> None:
        self._texts: dict[int, str | None] = {}

    def learn(self, entry: Entry) -> None:
        """Take in the changes that a standing entry makes."""
        for event in reversed(entry.events):
            if isinstance(event, NoteChanged):
                self._texts.setdefault(event.number, event.text)
            elif isinstance(event, NoteDropped):
                self._texts.setdefault(event.number, None)

    def applied_to(self, entry: Entry, number: int) -> Entry:
        """Return an entry with the note of this number as it now reads, or without it."""
        if number not in self._texts or entry.note is None:
            return entry
        text = self._texts[number]
        events: list[Event] = [event for event in entry.events if not isinstance(event, NoteMade)]
        if text is not None:
            events.append(NoteMade(text))
        has_other_events = len(events) > 1
        return replace(entry, events=events, veil=entry.veil if has_other_events else None)


def standing_notes(store: Store, within: int | None = None) -> Iterator[Entry]:
    """Yield the entry of each note that stands, newest first, with its text as it now reads.

    `within` is how many of the log's last entries to read, if not all.
    """
    revisions = NoteRevisions()
    for item in islice(newest_first(store), within):
        if item.stands:
            revisions.learn(item.entry)
            entry = revisions.applied_to(item.entry, item.entry.number)
            if entry.note is not None:
                yield entry


def require_note(store: Store, number: int) -> None:
    """Refuse a number that is not that of a standing note."""
    for entry in standing_notes(store):
        if entry.number == number:
            return
        if entry.number < number:
            break
    raise Refusal("note.no-such", number=number)


def list_notes(store: Store) -> tuple[Result, list[Message]]:
    """Return every session's standing notes, oldest first, as a result and as lines."""
    notes = list(standing_notes(store))[::-1]
    lines = [
        message(
            "note.secret" if entry.secret else "note.listed",
            number=entry.number,
            session=entry.session,
            text=entry.note or "",
        )
        for entry in notes
    ]
    result: Result = {
        "notes": [entry.note for entry in notes],
        "numbers": [entry.number for entry in notes],
        "dice": [],
    }
    return result, lines or [message("note.none")]
