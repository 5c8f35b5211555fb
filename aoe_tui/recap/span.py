"""The stretch of the log that a recap covers."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from aoe_tui.core.diff import patched
from aoe_tui.core.events.fight import FightOpened, FightOpenedWithoutFoes
from aoe_tui.core.events.health import ConditionChanged
from aoe_tui.core.events.session import SessionEnded
from aoe_tui.core.events.story import Given, ReadAloud, Said, SceneOpened, UntitledSceneOpened
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Entry, Store, newest_first

LONG_BREAK = timedelta(hours=6)
"""After so long without play, a campaign opens on its recap."""

_PLAY = (
    SceneOpened,
    UntitledSceneOpened,
    ReadAloud,
    Given,
    Said,
    FightOpened,
    FightOpenedWithoutFoes,
    ConditionChanged,
)


class Span(NamedTuple):
    """The last session that was played, with any preparation since."""

    session: int
    entries: list[Entry]
    """The actions that stand, newest first."""
    start: Json
    """The saved state as play began, so that the making of sheets is no part of the story."""


def is_play(entry: Entry) -> bool:
    """Return whether an action is part of the story, rather than of the GM's preparation."""
    if entry.secret:
        return False
    if any(isinstance(event, _PLAY) for event in entry.events):
        return True
    is_about_party = any(who.seen == "party" for event in entry.events for who in event.subjects)
    return is_about_party and not all(event.is_bookkeeping for event in entry.events)


def last_played(store: Store) -> Span:
    """Return this session if play has begun, or else the last one with any. Reads no further."""
    state = start = store.head.state
    session = state["session"]
    entries = []
    has_play = False
    is_past_gap = False
    for item in newest_first(store):
        entry = item.entry
        is_past_gap = is_past_gap or (entry.rollback is None and not item.undone)
        if not item.stands:
            continue
        if entry.session < session:
            if has_play:
                break
            session = entry.session
        entries.append(entry)
        if entry.rollback and not is_past_gap:
            state = patched(state, entry.rollback)
        if _ends_session(entry):
            continue
        if is_play(entry):
            has_play = True
            start = state
        elif entry.note is not None and session < store.head.state["session"]:
            has_play = True  # A session that left nothing but notes was played all the same.
    return Span(session, entries, start)


def opens_on_recap(store: Store, now: datetime | None = None) -> bool:
    """Return whether a campaign should open on its recap: after a long break, with no fight on."""
    state = store.head.state
    if state["pending"] or (state["fight"] and state["fight"]["phase"] != "over"):
        return False
    for entry in _standing(store):
        if is_play(entry) or _ends_session(entry):
            since = (now or datetime.now()).astimezone() - _time_of(entry)
            return since >= LONG_BREAK
    return False


def _standing(store: Store) -> Iterator[Entry]:
    return (item.entry for item in newest_first(store) if item.stands)


def _ends_session(entry: Entry) -> bool:
    return any(isinstance(event, SessionEnded) for event in entry.events)


def _time_of(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.time).astimezone()
