"""Gathering the log by session, in the GM's copy or the players'."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.logs.story import story_of
from aoe_tui.players.viewer import TABLE
from aoe_tui.session.history import LogItem, newest_first
from aoe_tui.session.table import Table

ALL_SESSIONS = "all"

SessionChoice: TypeAlias = int | str | None
"""A session's number, `ALL_SESSIONS`, or None for the latest session that has play in it."""


class SessionLog(Struct, frozen=True):
    """The log of one session."""

    number: int
    entries: Sequence[LogItem]
    summary: Sequence[Event]
    """How each PC stood at its end, or stands now if it is still open."""
    has_sums: bool = True


def session_logs(
    table: Table,
    session: SessionChoice,
    *,
    players: bool = False,
    member: str | None = None,
    story: bool = False,
) -> list[SessionLog]:
    """Return the logs of the chosen sessions, oldest first, or refuse a session that never was.

    With a `member`'s name, they are the players' logs with what that member alone was given.
    """
    if players or member is not None:
        # Not at the top, for a quick start.
        from aoe_tui.players.members import viewer_called
        from aoe_tui.players.projection import Projection

        viewer = TABLE if member is None else viewer_called(table.store, member)
        projection = Projection(table.store, viewer)
        view = projection.view
        newest = projection.log(summaries=not story)
    else:
        view = table
        newest = newest_first(table.store)
    log = _log_back_to(newest, session)
    current = view.state.session
    last_known = max([current, *(logged.entry.session for logged in log)])
    if session is None:
        session = max((logged.entry.session for logged in log if logged.stands), default=1)
    elif isinstance(session, int) and not 1 <= session <= last_known:
        raise Refusal("log.no-session", session=session, last=last_known)

    closings = [logged.entry for logged in log if logged.stands and logged.entry.summary]
    summaries = {entry.session: entry.summary for entry in closings}
    summaries[current] = session_summary(view)

    if story:
        log = list(story_of(reversed(log)))[::-1]
        summaries = {}

    entries: dict[int, list[LogItem]] = {}
    for logged in log:
        entries.setdefault(logged.entry.session, []).append(logged)
    numbers = [session] if isinstance(session, int) else sorted({*entries, current})
    return [
        SessionLog(number, entries.get(number, []), summaries.get(number, []), has_sums=not story)
        for number in numbers
    ]


def _log_back_to(newest: Iterable[LogItem], session: SessionChoice) -> list[LogItem]:
    """Return the log from the chosen session on, oldest first. Older sealed files stay unopened."""
    log = []
    for logged in newest:
        if logged.stands:
            if session is None:
                session = logged.entry.session
            if isinstance(session, int) and logged.entry.session < session:
                break
        log.append(logged)
    return log[::-1]
