"""The record of a campaign: numbered entries, each with what it changed."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import UNSET, Struct, UnsetType

from aoe_tui.core.phrase import Phrase
from aoe_tui.core.resolver import Die


class Change(Struct, frozen=True, omit_defaults=True):
    """One field of the state, before and after. A side that is unset did not have the field."""

    path: list[str | int]
    before: Any | UnsetType = UNSET
    after: Any | UnsetType = UNSET


class Entry(Struct, omit_defaults=True):
    number: int
    session: int
    time: str
    line: str
    events: list[Phrase]
    kind: Literal["action", "undo", "redo"] = "action"
    previous: int = 0
    """What lay on top of the undo stack before an action, or of the redo stack before an undo."""
    target: int = 0
    """The action that an undo or a redo worked on."""
    changes: list[Change] = []
    dice: list[Die] = []
    result: dict[str, Any] = {}


class Head(Struct, frozen=True):
    """Where a campaign stands. `undo` and `redo` are the entries on top of those stacks, or 0."""

    game: str
    state: dict[str, Any]
    count: int = 0
    undo: int = 0
    redo: int = 0


class Store(Protocol):
    @property
    def head(self) -> Head: ...

    def entry(self, number: int) -> Entry: ...

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        """Keep all of it, or refuse and keep none."""


class Scratch:
    """A store in memory. Laid over another store, it holds what has not been passed on to that one."""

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


class Logged(NamedTuple):
    entry: Entry
    undone: bool


def newest_first(store: Store) -> Iterator[Logged]:
    """Every entry, read only as far back as it is asked for."""
    undone: dict[int, bool] = {}
    for number in range(store.head.count, 0, -1):
        entry = store.entry(number)
        if entry.target:
            undone.setdefault(entry.target, entry.kind == "undo")
        yield Logged(entry, undone.pop(number, False))


def changes_between(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from changes_between(before.get(key, UNSET), after.get(key, UNSET), (*path, key))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (was, now) in enumerate(zip(before, after, strict=True)):
            yield from changes_between(was, now, (*path, index))
    elif before != after:
        yield Change(list(path), before, after)


def patched(state: dict[str, Any], changes: Sequence[Change], *, backwards: bool = False) -> dict[str, Any]:
    """A new state. Neither the old one nor the changes are touched."""
    for change in changes:
        state = _with(state, change.path, change.before if backwards else change.after)
    return state


def _with(tree: Any, path: Sequence[str | int], value: Any) -> Any:
    step, *rest = path
    copy = tree.copy()
    if rest:
        copy[step] = _with(tree[step], rest, value)
    elif value is UNSET:
        del copy[step]
    else:
        copy[step] = value
    return copy
