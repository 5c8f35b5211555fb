"""The log as text, Markdown or JSON."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import msgspec

from aoe_tui.core.phrase import Refusal
from aoe_tui.history import Logged, Store, newest_first
from aoe_tui.wording import Wording

ALL = "all"


def session_log(store: Store, session: int | str | None) -> list[Logged]:
    """Oldest first. With no session named, the latest that has play in it."""
    log = list(newest_first(store))[::-1]
    if session is None:
        played = (each.entry.session for each in log if each.entry.kind == "action" and not each.undone)
        session = max(played, default=1)
    elif isinstance(session, int) and not 1 <= session <= (last := store.head.state["session"]):
        raise Refusal("log.no-session", session=session, last=last)
    return [each for each in log if session in (ALL, each.entry.session)]


def worded(words: Wording, logged: Logged) -> str:
    text = words.sentences(logged.entry.events)
    return words.say("log.undone", text=text) if logged.undone else text


def as_text(words: Wording, name: str, log: Sequence[Logged]) -> Iterator[str]:
    for session, entries in groupby(log, lambda each: each.entry.session):
        yield f"== {words.say('log.heading', name=name, session=session)} =="
        for each in entries:
            yield f"{each.entry.number:>4}  {each.entry.time[11:16]}  {worded(words, each)}"


def as_markdown(words: Wording, name: str, log: Sequence[Logged]) -> Iterator[str]:
    for session, entries in groupby(log, lambda each: each.entry.session):
        yield f"# {_literal(words.say('log.heading', name=name, session=session))}\n"
        for each in entries:
            yield f"- **{each.entry.number}** {each.entry.time[11:16]} {_literal(worded(words, each))}"
        yield ""


def as_json(words: Wording, name: str, log: Sequence[Logged]) -> Iterator[str]:
    entries = [
        {
            "action": entry.number,
            "session": entry.session,
            "time": entry.time,
            "line": entry.line,
            "text": words.sentences(entry.events),
            "undone": undone,
            "dice": [die.face for die in entry.dice],
            "result": entry.result,
            "events": entry.events,
        }
        for entry, undone in log
    ]
    yield msgspec.json.format(msgspec.json.encode(entries)).decode()


FORMATS: dict[str, Callable[[Wording, str, Sequence[Logged]], Iterator[str]]] = {
    "text": as_text,
    "md": as_markdown,
    "json": as_json,
}


def _literal(text: str) -> str:
    """Markdown that shows the text as it is, with no emphasis, link, table or HTML in it."""
    return re.sub(r"([\\`*_\[\]<>|~&#$])", r"\\\1", text)
