"""A session as the page lays it out: headings, lines and charts, and then the PCs' sheets."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.fight import (
    FightEnded,
    FightOpened,
    FightOpenedWithoutFoes,
    FightWon,
    RoundStarted,
)
from aoe_tui.core.events.session import SummaryHeading, SummaryRow
from aoe_tui.core.messages import Displayable, message
from aoe_tui.layout.entries import Fold, entry_rows, folded
from aoe_tui.layout.rows import Row
from aoe_tui.logs.html.chart import Chart
from aoe_tui.session.history import LogItem

_FIGHT_OPENINGS = (FightOpened, FightOpenedWithoutFoes)
_FIGHT_ENDINGS = (FightWon, FightEnded)


@dataclass(frozen=True)
class Heading:
    """The start of a scene, a fight or a round, with the entry that started it."""

    kind: Literal["scene", "fight", "round"]
    title: Displayable
    logged: LogItem


@dataclass(frozen=True)
class Line:
    """An entry's rows, or those of them that lie between two headings or charts."""

    kind: ClassVar[str] = "line"

    logged: LogItem
    rows: list[Row]


@dataclass(frozen=True)
class FoldedLines:
    """A run of bookkeeping, which the reader can open."""

    kind: ClassVar[str] = "fold"

    summary: Displayable
    lines: list[Line]


@dataclass(frozen=True)
class Sheet:
    """One PC's part of a session's summary."""

    title: Event
    rows: list[list[Displayable]] = field(default_factory=list)


Block: TypeAlias = Heading | Line | FoldedLines | Chart


def blocks(entries: Iterable[LogItem], *, sums: bool = True) -> list[Block]:
    """Lay out a session's entries. Only an action that stands makes a heading or moves a chart."""
    outline = _Outline(sums=sums)
    for item in folded(entries):
        if isinstance(item, Fold):
            outline.add_fold(item)
        elif item.stands:
            outline.add_action(item)
        else:
            outline.blocks.append(Line(item, entry_rows(item)))
    outline.close_chart()
    return outline.blocks


def sheets(summary: Iterable[Event]) -> list[Sheet]:
    """Split a session's summary into a sheet for each of its headings."""
    found: list[Sheet] = []
    for event in summary:
        if isinstance(event, SummaryHeading):
            found.append(Sheet(event))
        elif found and isinstance(event, SummaryRow) and event.cells:
            found[-1].rows.append(event.cells)
    return found


class _Outline:
    """The blocks of a session so far, and the chart of the fight that is still going on."""

    def __init__(self, *, sums: bool) -> None:
        self._sums = sums
        self.blocks: list[Block] = []
        self._fight_count = 0
        self._chart: Chart | None = None

    def add_action(self, logged: LogItem) -> None:
        """Add the headings and lines of an action, and the chart of any fight that it ends."""
        if self._chart:
            self._chart.advance()
        rows = {row.index: row for row in entry_rows(logged, sums=self._sums)}
        for index, event in enumerate(logged.entry.events):
            if isinstance(event, _FIGHT_OPENINGS):
                self._open_fight(logged)
            if self._chart:
                self._chart.record(event)
            if heading := _heading(event, logged):
                self.blocks.append(heading)
            elif index in rows:
                self._add_to_line(rows[index], logged)
            if isinstance(event, _FIGHT_ENDINGS):
                self.close_chart()

    def add_fold(self, fold: Fold) -> None:
        """Add a run of bookkeeping. Any HP that it sets still moves the chart."""
        start = len(self.blocks)
        for logged in fold.items:
            self.add_action(logged)
        lines = [block for block in self.blocks[start:] if isinstance(block, Line)]
        self.blocks[start:] = [FoldedLines(fold.summary, lines)]

    def close_chart(self) -> None:
        """End the chart of the current fight, and add it if it shows anything."""
        if self._chart and self._chart.is_worth_showing:
            self.blocks.append(self._chart)
        self._chart = None

    def _open_fight(self, logged: LogItem) -> None:
        self.close_chart()  # The players' copy lacks the end of a fight that was ended in secret.
        self._fight_count += 1
        self._chart = Chart(self._fight_count)
        title = message("page.fight", number=self._fight_count)
        self.blocks.append(Heading("fight", title, logged))

    def _add_to_line(self, row: Row, logged: LogItem) -> None:
        """Add a row to the last block if that is a line of the same entry, or start a line."""
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, Line) and last.logged is logged:
            last.rows.append(row)
        else:
            self.blocks.append(Line(logged, [row]))


def _heading(event: Event, logged: LogItem) -> Heading | None:
    """Return the heading that takes an event's place, if it starts a scene or a round."""
    if event.scene_title is not None:
        return Heading("scene", event.scene_title or message("page.scene"), logged)
    if isinstance(event, RoundStarted):
        return Heading("round", message("page.round", round=event.round), logged)
    return None
