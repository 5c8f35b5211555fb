"""Turning an event of format 1 into one of format 2.

In format 1 an event was a message: a catalogue key and its fields. In format 2 that key is its tag.
Fields that held the catalogue's label for a value, such as `state.down`, now hold the value itself.
`format_1_labels.json` lists those fields for each event.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from aoe_tui.core.stored import Json


def convert_event(old: Json) -> Json:
    """Convert an event whose defaults have been filled in."""
    tag, fields = old["key"], dict(old["fields"])
    for name in fields.keys() & _label_fields().get(tag, ()):
        fields[name] = _value_of(fields[name])
    match tag:
        case "condition.given":
            fields |= _status_and_count(fields["status"])
        case "hp.levels":
            fields["levels"] = [
                {"event": "hp.now", **level["fields"]} for level in fields["levels"]
            ]
        case "inherit.met":
            fields["condition"] = int(fields["condition"])
            del fields["benefit"]
        case "check.degree":
            del fields["target"]
        case "scene.untitled":
            del fields["title"]
    return {"event": tag, **fields}


def _value_of(field: Any) -> Any:
    """Return the value that a label, or each label of a list, stands for."""
    if isinstance(field, list):
        return [_value_of(item) for item in field]
    if isinstance(field, dict) and field["type"] == "message":
        return field["key"].partition(".")[2]
    return field


def _status_and_count(status: Any) -> Json:
    """Take apart a status that was worded with its count, as in "poison 2" or "poison (last)"."""
    if isinstance(status, dict) and status["key"] in ("count.some", "count.last"):
        parts = status["fields"]
        return {"status": _value_of(parts["status"]), "count": parts.get("count", 0)}
    return {"status": _value_of(status), "count": None}


@cache
def _label_fields() -> dict[str, list[str]]:
    labels: dict[str, list[str]] = json.loads(
        files(__package__).joinpath("format_1_labels.json").read_bytes()
    )
    return labels
