"""One entry of the log in words, and the search through them."""

from collections.abc import Iterable, Iterator

from aoe_tui.core.text import fold
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import LogItem


def entry_marks(translator: Translator, logged: LogItem) -> str:
    """Return the marks that the GM's copy puts before an undone, amended or secret entry."""
    marks = ""
    if logged.undone:
        marks += translator.text("log.undone") + " "
    if logged.amended:
        marks += translator.text("log.amended") + " "
    if logged.entry.secret:
        marks += translator.text("log.secret") + " "
    return marks


def entry_text(translator: Translator, logged: LogItem) -> str:
    """Return an entry's marks and events as one paragraph."""
    return entry_marks(translator, logged) + translator.sentences(logged.entry.events)


def search_log(translator: Translator, log: Iterable[LogItem], query: str) -> Iterator[LogItem]:
    """Yield the entries that have every word of the query, in their text or their line."""
    words = fold(query).split()
    if not words:
        yield from log
        return
    for logged in log:
        text = fold(f"{entry_text(translator, logged)} {logged.entry.line}")
        if all(word in text for word in words):
            yield logged
