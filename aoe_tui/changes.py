"""The difference between two states, field by field, and applying it either way."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType


class Change(Struct, frozen=True, omit_defaults=True):
    """One field of the state, before and after. A side that is unset did not have the field."""

    path: list[str | int]
    before: Any | UnsetType = UNSET
    after: Any | UnsetType = UNSET


def plain(value: object) -> Any:
    """In JSON's own types, as it would come back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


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
