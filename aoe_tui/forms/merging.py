"""Putting together two people's changes to one saved record, such as a sheet."""

from typing import Any

from msgspec import UNSET

from aoe_tui.core.stored import Json


def merged(before: Any, ours: Any, theirs: Any) -> Any:
    """Return a JSON value with both sides' changes. Where both changed one value, ours stands.

    Things with names, such as skills, are matched by them. What a side lacks is `UNSET`.
    """
    if ours == before:
        return theirs
    sides = (before, ours, theirs)
    if all(isinstance(side, dict) for side in sides):
        return _merged_by_key(*sides)
    if all(map(_is_named_things, sides)):
        by_name = [{thing["name"]: thing for thing in side} for side in sides]
        return list(_merged_by_key(*by_name).values())
    return ours


def _merged_by_key(before: Json, ours: Json, theirs: Json) -> Json:
    """Merge each key's values. The keys are in our order, and then come those that they added."""
    both = {}
    for key in ours | theirs:
        value = merged(before.get(key, UNSET), ours.get(key, UNSET), theirs.get(key, UNSET))
        if value is not UNSET:
            both[key] = value
    return both


def _is_named_things(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    return all(isinstance(item, dict) and "name" in item for item in value)
