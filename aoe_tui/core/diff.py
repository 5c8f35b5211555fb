"""Comparing two saved states, and turning one into the other."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeAlias

import msgspec
from msgspec import UNSET

from aoe_tui.core.stored import FrozenStored, Json

Path: TypeAlias = list[str | int]
"""The keys and list positions that lead to one value of a state."""


class Difference(NamedTuple):
    """One value that differs. A side that lacks the key is `UNSET`."""

    path: Path
    before: Any
    after: Any


class Put(FrozenStored, frozen=True, array_like=True, tag="put"):
    """Sets a value."""

    path: Path
    value: Any


class Delete(FrozenStored, frozen=True, array_like=True, tag="delete"):
    """Removes a key."""

    path: Path


class Splice(FrozenStored, frozen=True, array_like=True, tag="splice"):
    """Replaces the items of a list from `start` up to `stop`."""

    path: Path
    start: int
    stop: int
    items: list[Any]


Change: TypeAlias = Put | Delete | Splice


def differences(before: Any, after: Any, path: Sequence[str | int] = ()) -> Iterator[Difference]:
    """Yield each value that differs. Lists of different lengths differ as a whole."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key, old, new in _differing_keys(before, after):
            yield from differences(old, new, [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from differences(old, new, [*path, index])
    elif before != after:
        yield Difference(list(path), before, after)


def changes_between(before: Json, after: Json) -> list[Change]:
    """Return the changes that turn one state into the other. They hold only what is new."""
    return list(_changes(before, after, []))


def patched(state: Json, changes: Sequence[Change]) -> Json:
    """Return the state with the changes applied. It shares all else with the old one."""
    root = dict(state)
    copies = {id(root): root}
    for change in changes:
        is_splice = isinstance(change, Splice)
        parent: Any = root
        for step in change.path if is_splice else change.path[:-1]:
            if id(parent[step]) not in copies:
                parent[step] = copy = parent[step].copy()
                copies[id(copy)] = copy
            parent = parent[step]
        match change:
            case Put():
                parent[change.path[-1]] = change.value
            case Delete():
                del parent[change.path[-1]]
            case Splice():
                parent[change.start : change.stop] = change.items
    return root


def _differing_keys(before: Json, after: Json) -> Iterator[tuple[str, Any, Any]]:
    """Yield each key whose values differ, with both. Shared parts are not looked into."""
    for key, old in before.items():
        new = after.get(key, UNSET)
        if old is not new and old != new:
            yield key, old, new
    added = after.keys() - before.keys()
    if added:
        yield from ((key, UNSET, new) for key, new in after.items() if key in added)


def _changes(before: Any, after: Any, path: Path) -> Iterator[Change]:
    if after is UNSET:
        yield Delete(path)
    elif isinstance(before, dict) and isinstance(after, dict):
        for key, old, new in _differing_keys(before, after):
            yield from _changes(old, new, [*path, key])
    elif isinstance(before, list) and isinstance(after, list):
        yield from _list_changes(before, after, path)
    else:
        yield Put(path, after)


def _list_changes(before: list[Any], after: list[Any], path: Path) -> Iterator[Change]:
    """Yield a list's changes from its end backwards, so that none moves the place of the next."""
    shorter = min(len(before), len(after))
    if before[:shorter] == after[:shorter]:
        yield Splice(path, shorter, len(before), after[shorter:])
        return
    old_items = [msgspec.json.encode(item) for item in before]
    new_items = [msgspec.json.encode(item) for item in after]
    matcher = SequenceMatcher(None, old_items, new_items)
    for operation, start, stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        if operation == "equal":
            continue
        if stop - start == new_stop - new_start == 1:
            yield from _changes(before[start], after[new_start], [*path, start])
        else:
            yield Splice(path, start, stop, after[new_start:new_stop])
