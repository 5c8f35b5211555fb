"""The step from format 1 to format 2.

An entry of format 1 has the before and after of each path that it changed. Those paths are not
rewritten. Instead the log is walked back from the head, each state on the way is converted, and an
entry's rollback is worked out anew from the states on either side of it. So undo reaches exactly
what the conversion of the old state is, also inside amendments and masks.
"""

from typing import Any

import msgspec

from aoe_tui.core.diff import Delete, Put, changes_between, patched
from aoe_tui.core.stored import Json
from data.campaigns.migrations.format_1_events import convert_event
from data.campaigns.migrations.format_1_secrets import veil_of, without_unseen_tag
from data.campaigns.migrations.format_1_states import StateConverter
from data.campaigns.migrations.raw import RawCampaign

_ENTRY_DEFAULTS = {
    "kind": "action",
    "previous": 0,
    "by": "",
    "aside": False,
    "target": 0,
    "secret": False,
    "changes": [],
    "dice": [],
    "result": {},
    "summary": [],
    "told_summary": [],
    "unspoken": [],
    "revised": [],
}


def migrate(old: RawCampaign) -> RawCampaign:
    """Return the campaign in format 2. Entries are converted as far back as they are read."""
    walk = _Walk(old)
    return RawCampaign({**old.head, "state": walk.head_state}, walk.entry)


class _Walk:
    """Goes back through the log, one entry at a time."""

    def __init__(self, old: RawCampaign) -> None:
        self._old = old
        self._converter = StateConverter(old.head["game"])
        self._number: int = old.head["count"]
        """The newest entry that is not yet converted."""
        self._state: Json | None = old.head["state"]
        """The old state after that entry, or None once a lost entry has hidden it."""
        self._revealed = set(old.head["state"].get("revealed", []))
        self._converted: dict[int, bytes] = {}
        self.head_state = self._converter.state(old.head["state"])

    def entry(self, number: int) -> Json | None:
        while self._number >= number:
            self._step_back()
        entry: Json | None = msgspec.json.decode(self._converted[number])
        return entry

    def _step_back(self) -> None:
        old = self._old.entry(self._number)
        new, before = self._convert(old, self._state) if old else (None, None)
        self._converted[self._number] = msgspec.json.encode(new)
        self._state = before
        self._number -= 1

    def _convert(self, old: Json, after: Json | None) -> tuple[Json, Json | None]:
        """Return an entry in format 2, and the old state before it."""
        new: Json = {**_ENTRY_DEFAULTS, **old}
        before = after and self._state_before(new, after)
        del new["changes"]
        new["rollback"] = self._rollback(after, before) if after and before else None
        events = self._events(new["events"])
        states = [state for state in (before, after) if state]
        new["veil"] = veil_of(new, events, states, self._revealed)
        del new["unspoken"]
        new["events"] = [without_unseen_tag(event) for event in events]
        new["summary"] = self._events(new["summary"])
        del new["told_summary"]  # The players' summary is worked out from the state.
        revised = []
        for action in reversed(new["revised"]):
            converted, after = self._convert(action, after)
            revised.append(converted)
        new["revised"] = revised[::-1]
        return new, before

    def _events(self, old: list[Json]) -> list[Json]:
        return [convert_event(self._converter.message_part(event)) for event in old]

    def _state_before(self, entry: Json, after: Json) -> Json | None:
        """Take an entry back. An undo or a redo used its target's changes."""
        if entry["kind"] not in ("undo", "redo"):
            return _with_side(after, entry["changes"], "before")
        target = self._old.entry(entry["target"])
        if target is None:
            return None
        side = "after" if entry["kind"] == "undo" else "before"
        return _with_side(after, target.get("changes", []), side)

    def _rollback(self, after: Json, before: Json) -> list[Any]:
        return changes_between(self._converter.state(after), self._converter.state(before))


def _with_side(state: Json, changes: list[Json], side: str) -> Json:
    """Give each changed path its value of one side. A side that is left out lacked the key."""
    return patched(
        state,
        [
            Put(change["path"], change[side]) if side in change else Delete(change["path"])
            for change in changes
        ],
    )
