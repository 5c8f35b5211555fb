"""Turning a state of format 1 into one of format 2.

Format 1 left out each field that had its default. Format 2 writes them all, and keeps the bestiary
and the random tables in a library. `format_1_records.json` has the defaults as they were released,
and says which fields of a record hold other records.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from operator import itemgetter
from typing import Any

from aoe_tui.core.stored import Json
from data.campaigns.migrations.format_1_boards import convert_board
from data.campaigns.migrations.format_1_skills import NEW_FIELDS, convert_attack
from data.campaigns.migrations.games import FORMAT_1_SHEETS

_SHELVES = {"skills": "Skill", "items": "Item"}


class StateConverter:
    """Converts one game's states, reusing whatever a state shares with the one before."""

    def __init__(self, game: str) -> None:
        self._records: Json = _records()["every game"] | _records()[game]
        self._sheets = FORMAT_1_SHEETS.get(game)
        self._last: dict[int, tuple[Json, Json]] = {}
        self._current: dict[int, tuple[Json, Json]] = {}

    def state(self, old: Json) -> Json:
        """Return a state in format 2."""
        self._last, self._current = self._current, {}
        new = self.filled(old, "State")
        everyone = {key: self._once(who, self._character) for key, who in old["characters"].items()}
        new["masks"] = self._masks(old["characters"])
        if self._sheets:
            sheets = self._sheets(everyone, new["masks"], new["fight"])
            for key, who in everyone.items():
                if sheets.depends_on_others(who):
                    everyone[key] = sheets.character(who)
                else:
                    everyone[key] = self._once(who, sheets.character)
            new["masks"] = [sheets.mask(mask) for mask in new["masks"]]
        tables = [self._once(table, _table) for table in new.pop("tables")]
        new["characters"] = {key: who for key, who in everyone.items() if not who["template"]}
        new["library"] = {
            "bestiary": {key: who for key, who in everyone.items() if who["template"]},
            "tables": {table["name"]: table for table in tables},
            "table_order": [table["name"] for table in tables],
            "scenarios": {},
            "progress": {},
            "scenario_order": [],
        }
        new["scene"] = new["board"].pop("scene", None)
        new["board"] = convert_board(new["board"], new["characters"])
        if new["attack"]:
            new["attack"] = convert_attack(new["attack"])
        return dict(new)

    def message_part(self, old: Any) -> Any:
        """Convert a message, or any value that one of its fields can hold."""
        if isinstance(old, list):
            return [self.message_part(part) for part in old]
        if not isinstance(old, dict):
            return old
        if old["type"] == "phrase":
            fields = {
                name: self.message_part(value) for name, value in old.get("fields", {}).items()
            }
            return {**old, "type": "message", "fields": fields}
        if old["type"] == "who":
            return {"seen": "unseen", **old}
        return self.filled(old, old["type"].title())

    def filled(self, old: Any, record: str | None) -> Any:
        """Fill in what a record, or a list of them, left out or lacked. Other values stay as is."""
        if record is None or old is None:
            return old
        if isinstance(old, list):
            return [self.filled(item, record) for item in old]
        new = {**NEW_FIELDS.get(record, {}), **self._records[record]["defaults"], **old}
        for field, inner in self._records[record]["parts"].items():
            new[field] = self.filled(new[field], inner)
        return new

    def _once(self, old: Json, convert: Callable[[Json], Json]) -> Json:
        """Convert a part, unless the last state had the very same one."""
        pair = self._current[id(old)] = self._last.get(id(old)) or (old, convert(old))
        return pair[1]

    def _character(self, old: Json) -> Json:
        new: Json = self.filled(old, "Character")
        del new["masks"]
        new |= {"known_as": None, "inflicted": [], "beaten": False, "about": "", "gm_note": ""}
        if new["template"]:
            new["mark"] = None
        return new

    def _masks(self, characters: Json) -> list[Json]:
        """Gather the masks, which format 1 kept on each character, oldest first."""
        masks = []
        for key, who in characters.items():
            for old in who.get("masks", []):
                mask = self._mask(self.filled(old, "Mask"))
                del mask["gift"]
                masks.append({**mask, "path": ["characters", key, *mask["path"]]})
        return sorted(masks, key=itemgetter("action"))

    def _mask(self, mask: Json) -> Json:
        """Fill in the old value of a field that a secret changed, if it was left out as a default.

        A mask's path finds a skill or an item by its name, as in `["skills", "Blast", "mod"]`.
        """
        path = mask["path"]
        record: str | None = "Character"
        if path and path[0] in _SHELVES:
            record, path = _SHELVES[path[0]], path[2:]
        default: Json = {}
        for step in path:
            default = {}
            if record and isinstance(step, str):
                defaults = self._records[record]["defaults"]
                default = {"before": defaults[step]} if step in defaults else {}
                record = self._records[record]["parts"].get(step)
        if "before" in mask:
            return {**mask, "before": self.filled(mask["before"], record)}
        return {**mask, **default}


def _table(old: Json) -> Json:
    """Turn a table's rows into one text."""
    rows = [
        f"{low}-{high}:{text}" if high > low else f"{low}:{text}" for low, high, text in old["rows"]
    ]
    return {**old, "rows": "\n".join(rows)}


@cache
def _records() -> Json:
    records: Json = json.loads(files(__package__).joinpath("format_1_records.json").read_bytes())
    return records
