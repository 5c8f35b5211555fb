"""The log as a story: what happened, without the sums and the GM's bookkeeping."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import HpChanged
from aoe_tui.core.events.session import NoteChanged, NoteDropped, Overruled, ReasonGiven, RulesSet
from aoe_tui.core.events.story import HandChangeUndone, NothingNew, SceneSkipped
from aoe_tui.core.messages import Message
from aoe_tui.core.model.roll import Roll
from aoe_tui.layout.entries import entry_rows
from aoe_tui.session.history import LogItem
from aoe_tui.session.notes import NoteRevisions

_RECORDS = (
    HandChangeUndone,
    NoteChanged,
    NoteDropped,
    NothingNew,
    Overruled,
    RulesSet,
    SceneSkipped,
)
"""The bookkeeping that the full log never folds away."""

_WITHOUT_WORKING = {
    "bcdice.result": "bcdice.total",
    "bcdice.exploded": "bcdice.total",
    "bcdice.judged": "bcdice.verdict",
}
"""For each message of `roll` that has a sum, the one that only says how it came out."""


def story_of(newest_first: Iterable[LogItem]) -> Iterator[LogItem]:
    """Yield the actions that stand, with their notes as they now read and rolls as totals."""
    revisions = NoteRevisions()
    for logged in newest_first:
        if logged.stands:
            revisions.learn(logged.entry)
            entry = revisions.applied_to(logged.entry, logged.entry.number)
            told = LogItem(replace(entry, events=_story_events(entry.events), by=""))
            if entry_rows(told, sums=False):
                yield told


def _story_events(events: list[Event]) -> list[Event]:
    kept = [event for event in events if not (event.is_bookkeeping or isinstance(event, _RECORDS))]
    if len(kept) < len(events) and all(isinstance(event, HpChanged) for event in kept):
        return []
    if all(isinstance(event, ReasonGiven) for event in kept):
        return []
    return [_with_totals(event) for event in kept]


def _with_totals(value: Any) -> Any:
    """Return a value with only the total of each roll in it, at any depth."""
    if isinstance(value, Roll):
        return Roll(value.total, value.total, critical=value.critical, fumble=value.fumble)
    if isinstance(value, Event):
        return replace(value, **_with_totals(asdict(value)))
    if isinstance(value, Message) and value.key in _WITHOUT_WORKING:
        total = value.fields.get("total", value.fields.get("result", ""))
        return Message(_WITHOUT_WORKING[value.key], {**value.fields, "total": total})
    if isinstance(value, Message):
        return Message(value.key, _with_totals(value.fields))
    if isinstance(value, dict):
        return {name: _with_totals(field) for name, field in value.items()}
    if isinstance(value, list):
        return [_with_totals(item) for item in value]
    return value
