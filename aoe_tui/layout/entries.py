"""The rows and the marks of a log entry, and the folds that stand for runs of bookkeeping."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from aoe_tui.core.events.health import HpChanged, StartingHp
from aoe_tui.core.messages import Message, message
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.arranging import lay_out
from aoe_tui.layout.rows import Row, without_rules, without_sums
from aoe_tui.session.history import LogItem

MIN_FOLDED_CHANGES = 4
MAX_FOLDED_ENTRIES = 200
"""A longer run makes several folds, so that a screen need not read all of it to draw one line."""
_MAX_NAMES = 4


class Fold(Struct, frozen=True):
    """A run of entries that only keep the GM's records, in the order in which they were read."""

    kind: ClassVar[str] = "fold"

    items: list[LogItem]

    @property
    def oldest_first(self) -> list[LogItem]:
        """Its entries, in the order in which they happened."""
        return sorted(self.items, key=lambda logged: logged.entry.number)

    @property
    def summary(self) -> Message:
        """One line on how much it holds, and for whom."""
        count = _count_changes(self.items)
        events = [event for logged in self.oldest_first for event in logged.entry.events]
        people = list({who.id: who for event in events for who in event.subjects}.values())
        if not people:
            return message("log-row.fold", count=count)
        if len(people) <= _MAX_NAMES:
            return message("log-row.fold-of", count=count, people=people)
        others = len(people) - _MAX_NAMES
        return message(
            "log-row.fold-of-many", count=count, people=people[:_MAX_NAMES], others=others
        )


def entry_rows(logged: LogItem, *, sums: bool = True) -> list[Row]:
    """Return an entry's rows. Only an action that stands draws a rule."""
    rows = lay_out(logged.entry.events)
    if not sums:
        rows = without_sums(rows)
    return rows if logged.stands else without_rules(rows)


def headline_index(rows: list[Row]) -> int:
    """Return which row gets the entry's number and marks: the first that is no rule, if any."""
    return next((index for index, row in enumerate(rows) if row.kind != "rule"), 0)


def entry_marks(translator: Translator, logged: LogItem) -> str:
    """Return the GM's marks for an entry that is undone, amended, secret, or a seat's."""
    marks = ""
    if logged.undone:
        marks += translator.text("log.undone") + " "
    if logged.amended:
        marks += translator.text("log.amended") + " "
    if logged.entry.secret:
        marks += translator.text("log.secret") + " "
    if logged.entry.by:
        marks += translator.text("others.mark", who=logged.entry.by) + " "
    return marks


def folded(log: Iterable[LogItem]) -> Iterator[LogItem | Fold]:
    """Yield a log in either order, with a fold in the place of each long run of bookkeeping."""
    run: list[LogItem] = []
    for logged in log:
        is_bookkeeping = _is_bookkeeping(logged)
        if run:
            is_same_session = logged.entry.session == run[0].entry.session
            if not (is_bookkeeping and is_same_session) or len(run) == MAX_FOLDED_ENTRIES:
                yield from _fold_if_long(run)
                run = []
        if is_bookkeeping:
            run.append(logged)
        else:
            yield logged
    yield from _fold_if_long(run)


def _is_bookkeeping(logged: LogItem) -> bool:
    """Return whether an entry can be folded. One with a mark never is, so that the mark shows."""
    events = logged.entry.events
    if not (logged.stands and events) or logged.amended or logged.entry.secret or logged.entry.by:
        return False
    return events[0].is_bookkeeping and all(
        event.is_bookkeeping or isinstance(event, HpChanged | StartingHp) for event in events
    )


def _fold_if_long(run: list[LogItem]) -> Iterator[LogItem | Fold]:
    if _count_changes(run) >= MIN_FOLDED_CHANGES:
        yield Fold(run)
    else:
        yield from run


def _count_changes(items: list[LogItem]) -> int:
    return sum(event.is_bookkeeping for logged in items for event in logged.entry.events)
