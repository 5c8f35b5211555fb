"""The log as text, Markdown, JSON or HTML."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

import msgspec
from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import SummaryHeading
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.i18n.catalogues import Language
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.log import PlayersFilter
from aoe_tui.session.history import LogItem, newest_first
from aoe_tui.session.table import Table

ALL = "all"


class SessionLog(Struct, frozen=True):
    number: int
    entries: Sequence[LogItem]
    summary: Sequence[Event]
    """How each PC stood at its end, or stands now."""


def session_logs(
    table: Table, session: int | str | None, *, players: bool = False
) -> list[SessionLog]:
    """Oldest first. With no session named, the latest that has play in it."""
    log, last = _back_to(table, session), table.state.session
    known = max([last, *(each.entry.session for each in log)])
    if session is None:
        session = max((each.entry.session for each in log if each.stands), default=1)
    elif isinstance(session, int) and not 1 <= session <= known:
        raise Refusal("log.no-session", session=session, last=known)
    closings = [each.entry for each in log if each.stands and each.entry.summary]
    summaries = {
        **{entry.session: entry.summary for entry in closings},
        last: session_summary(table),
    }
    if players:
        audience = PlayersFilter(table)
        log = list(audience.log(log))
        summaries = {entry.session: entry.players_summary or entry.summary for entry in closings}
        summaries = {
            number: audience.events(each)
            for number, each in {**summaries, last: session_summary(audience.view)}.items()
        }
    log.sort(key=lambda each: each.entry.session)
    entries = {
        number: list(group) for number, group in groupby(log, lambda each: each.entry.session)
    }
    wanted = sorted({*entries, last}) if isinstance(session, str) else [session]
    return [
        SessionLog(number, entries.get(number, []), summaries.get(number, [])) for number in wanted
    ]


def _back_to(table: Table, session: int | str | None) -> list[LogItem]:
    """The log, oldest first. Sealed files from before the wanted session are not opened."""
    log = []
    for logged in newest_first(table.store):
        if logged.stands and session is None:
            session = logged.entry.session
        if logged.stands and isinstance(session, int) and logged.entry.session < session:
            break
        log.append(logged)
    return log[::-1]


def entry_marks(translator: Translator, logged: LogItem) -> str:
    """What the GM's copy says before an entry that is out of the ordinary."""
    flags = {"undone": logged.undone, "amended": logged.amended, "secret": logged.entry.secret}
    return "".join(
        translator(Message(f"log.{name}")) + " " for name, holds in flags.items() if holds
    )


def entry_text(translator: Translator, logged: LogItem) -> str:
    return entry_marks(translator, logged) + translator.sentences(logged.entry.events)


def search_log(translator: Translator, log: Iterable[LogItem], wanted: str) -> Iterator[LogItem]:
    """The entries that hold every word that is wanted, in their text or their line."""
    parts = fold(wanted).split()
    for logged in log:
        text = fold(f"{entry_text(translator, logged)} {logged.entry.line}") if parts else ""
        if all(part in text for part in parts):
            yield logged


def as_text(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    for session in sessions:
        yield f"== {translator.text('log.heading', name=name, session=session.number)} =="
        for each in session.entries:
            yield f"{each.entry.number or '':>4}  {each.entry.time[11:16]}  {entry_text(translator, each)}"
        for event in session.summary:
            yield (
                f"\n{translator(event)}"
                if isinstance(event, SummaryHeading)
                else f"  {translator(event)}"
            )
        yield ""


def as_markdown(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    for session in sessions:
        yield f"# {_literal(translator.text('log.heading', name=name, session=session.number))}\n"
        for each in session.entries:
            number = f"**{each.entry.number}** " if each.entry.number else ""
            yield f"- {number}{each.entry.time[11:16]} {_literal(entry_text(translator, each))}"
        for event in session.summary:
            text = _literal(translator(event))
            yield f"\n## {text}\n" if isinstance(event, SummaryHeading) else f"- {text}"
        yield ""


def as_json(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    objects: list[dict[str, object]] = []
    for session in sessions:
        for entry, undone, amended in session.entries:
            told = {
                "session": entry.session,
                "time": entry.time,
                "text": translator.sentences(entry.events),
            }
            own = {"action": entry.number, "line": entry.line, "result": entry.result}
            flags = {"undone": undone, "amended": amended, "secret": entry.secret}
            dice = {"dice": [die.face for die in entry.dice]}
            objects.append({**told, **({**own, **flags, **dice} if entry.number else {})})
        if session.summary:
            lines = [translator(event) for event in session.summary]
            objects.append({"session": session.number, "summary": True, "text": "\n".join(lines)})
    yield msgspec.json.format(msgspec.json.encode(objects)).decode()


def as_html(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    from aoe_tui.logs.html import page  # Jinja2 would slow every start.

    return page.as_html(translator, name, sessions)


FORMATS: dict[str, Callable[[Translator, str, Sequence[SessionLog]], Iterator[str]]] = {
    "text": as_text,
    "md": as_markdown,
    "json": as_json,
    "html": as_html,
}


def export_log(
    table: Table,
    name: str,
    form: str,
    session: int | str | None,
    *,
    players: bool,
    language: Language = "en",
) -> str:
    lines = FORMATS[form](
        Translator(table.game, language), name, session_logs(table, session, players=players)
    )
    return "".join(f"{line}\n" for line in lines)


def _literal(text: str) -> str:
    """Markdown that shows the text as it is, with no emphasis, link, table or HTML in it."""
    return re.sub(r"([\\`*_\[\]<>|~&#$])", r"\\\1", text)
