"""The record of a campaign: numbered entries, each with the way back from it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Any, Generic, Literal, NamedTuple, Protocol

from msgspec.structs import replace
from typing_extensions import TypeVar

from aoe_tui.core.diff import Change, changes_between
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import EntriesLost, NoteMade
from aoe_tui.core.model.roll import Die
from aoe_tui.core.stored import FrozenStored, Json, Stored

E = TypeVar("E", default=Event)
"""An entry's events. They are plain JSON while it is being decoded."""

_SCENARIO_CONTENTS = re.compile(r"^(scenario\b.*?) contents=.*", re.MULTILINE)


class Veil(Stored, Generic[E]):
    """What stands in for an action's events before the players, if a secret bears on it."""

    events: list[E]
    outcome_only: list[int] = []
    """The indexes of those of which they get only the outcome that the event declares."""


class Entry(Stored, Generic[E]):
    """One entry of the log. Once it is saved it never changes."""

    number: int
    session: int
    time: str
    line: str
    """An action of several commands has them on a line each."""
    events: list[E]
    kind: Literal["action", "undo", "redo", "amend", "reveal", "gap"] = "action"
    """A gap stands for an entry that was lost with its file."""
    previous: int = 0
    """The entry beneath it: on the redo stack for an undo, and otherwise on the undo stack."""
    target: int = 0
    """The action that any other kind of entry works on, or that an answer to an offer resumes."""
    secret: bool = False
    rollback: list[Change] | None = []
    """What turns the state after this entry into the one before it, or None if that is lost."""
    dice: list[Die] = []
    result: dict[str, Any] = {}
    summary: list[E] = []
    """How everyone stood as this action closed a session."""
    veil: Veil[E] | None = None
    revised: list[Entry[E]] = []
    """An amendment's new version of each action that it changed. A dropped one has none."""
    by: str = ""
    """The name of the PC whose seat acted. It is empty for the GM and for scripts."""
    aside: bool = False
    """Whether it is a seat's speech or roll, which changed nothing and is on neither stack."""

    @property
    def first_number(self) -> int:
        """Its number or, if it answers an offer, that of the action which it resumes."""
        return self.target if self.kind == "action" and self.target else self.number

    @property
    def headline(self) -> str:
        """Its first line, with dots if it has more, or in the place of a scenario's contents."""
        first, *others = self.typed_line.split("\n")
        is_cut = others or len(first) < len(self.line)
        return f"{first} ..." if is_cut else first

    @property
    def typed_line(self) -> str:
        """Its line without the contents of any scenario, which nobody typed."""
        return _SCENARIO_CONTENTS.sub(r"\1", self.line) if " contents=" in self.line else self.line

    @property
    def note(self) -> str | None:
        """The text of the notes that it made, if it made any."""
        texts = [event.text for event in self.events if isinstance(event, NoteMade)]
        return "\n".join(texts) if texts else None


class Head(FrozenStored, frozen=True):
    """Where a campaign stands. `undo` and `redo` are the entries on top of those stacks, or 0."""

    game: str
    state: Json
    count: int = 0
    undo: int = 0
    redo: int = 0


class Store(Protocol):
    """Where a table keeps its head and its log."""

    @property
    def head(self) -> Head: ...

    def entry(self, number: int) -> Entry: ...

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        """Keep all of it, or refuse and keep none."""

    def catch_up(self) -> bool:
        """Read what other processes have saved, and return whether there was anything."""

    def writing(self) -> AbstractContextManager[None]:
        """Wait for a turn to save, catch up, and keep other writers waiting. It can be nested."""


class MemoryStore:
    """A store in memory. Over another store, it holds what is not yet passed on to that one."""

    def __init__(self, head: Head, under: Store | None = None) -> None:
        self.head = head
        self.entries: list[Entry] = []
        self._under = under
        self._first = head.count + 1

    def entry(self, number: int) -> Entry:
        if self._under and number < self._first:
            return self._under.entry(number)
        return self.entries[number - self._first]

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        self.head = head
        self.entries += entries

    def catch_up(self) -> bool:
        return False

    def writing(self) -> AbstractContextManager[None]:
        return nullcontext()


class LogItem(NamedTuple):
    """An entry as it stands now: amended if it was, and no longer secret if it was revealed."""

    entry: Entry
    undone: bool = False
    """Undone, or dropped by an amendment."""
    amended: bool = False

    @property
    def stands(self) -> bool:
        """Whether it is an action that still counts."""
        return self.entry.kind == "action" and not self.undone


def newest_first(store: Store) -> Iterator[LogItem]:
    """Yield every entry as it stands now, reading only as far back as the caller goes.

    That works because whatever undoes or amends an entry comes after it. An aside belongs to the
    session in which it now lies, since a session's start can be undone or redone past it.
    """
    session: int | None = store.head.state["session"]
    undone: dict[int, bool] = {}
    revised: dict[int, Entry] = {}
    amended: set[int] = set()
    revealed = set(store.head.state["revealed"])
    for number in range(store.head.count, 0, -1):
        entry = revised.pop(number, None) or store.entry(number)
        is_undone = undone.pop(number, False)
        if entry.kind == "reveal":
            is_undone = is_undone or undone.get(entry.target, False)
        if entry.aside:
            entry = replace(entry, session=session or entry.session)
        elif entry.kind in ("action", "gap") and not is_undone:
            session = entry.session if entry.kind == "action" else None
        if entry.kind == "gap" and not entry.events:
            continue
        if entry.kind in ("undo", "redo"):
            undone.setdefault(entry.target, entry.kind == "undo")
        elif entry.kind == "amend" and not is_undone:
            amended.add(entry.target)
            revised = {action.number: action for action in entry.revised} | revised
            if all(action.number != entry.target for action in entry.revised):
                undone[entry.target] = True
        if entry.first_number in revealed:
            entry = replace(entry, secret=False)
        yield LogItem(entry, is_undone, number in amended)


def now() -> str:
    """Return the local time as an entry keeps it."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def blank_entry(head: Head, line: str) -> Entry:
    """Return the log's next entry, with nothing in it yet but its line."""
    return Entry(head.count + 1, head.state["session"], now(), line, [], previous=head.undo)


def entry_about(head: Head, action: Entry, line: str, events: list[Event], state: Json) -> Entry:
    """Return the log's next entry, which works on an earlier action and leads to this state."""
    return replace(
        blank_entry(head, line),
        session=action.session,
        events=events,
        target=action.number,
        rollback=changes_between(state, head.state),
    )


def gap_entry(number: int, lost: range, session: int, time: str) -> Entry:
    """Return what stands for one of a run of lost entries. Only the last one tells of them."""
    events: list[Event] = [EntriesLost(first=lost[0], last=lost[-1])] if number == lost[-1] else []
    return Entry(number, session, time, "", events, kind="gap", rollback=None)
