"""A session as the page lays it out: headings, lines and charts, and then the sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, Literal, Protocol, cast

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.fight import (
    FightEnded,
    FightOpened,
    FightOpenedWithoutFoes,
    FightWon,
    InitiativeRolled,
    OrderSet,
    RoundStarted,
)
from aoe_tui.core.events.health import StartingHp
from aoe_tui.core.events.session import SummaryHeading, SummaryRow
from aoe_tui.core.messages import Displayable, message
from aoe_tui.logs.html.chart import Chart
from aoe_tui.session.history import LogItem

_OPENINGS = (FightOpened, FightOpenedWithoutFoes)
_ENDINGS = (FightWon, FightEnded)
_LISTED = (StartingHp, InitiativeRolled, OrderSet)


class Session(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def entries(self) -> Sequence[LogItem]: ...

    @property
    def summary(self) -> Sequence[Event]: ...


@dataclass(frozen=True)
class Heading:
    kind: Literal["scene", "fight", "round"]
    title: Displayable
    logged: LogItem


@dataclass(frozen=True)
class Line:
    """An entry's events, or those of them that lie between two headings."""

    kind: ClassVar[str] = "line"

    logged: LogItem
    events: list[Event]

    @property
    def runs(self) -> list[list[Event]]:
        """What is a list in all but name gets a line for each item."""
        runs: list[list[Event]] = []
        for event in self.events:
            if not runs or isinstance(event, _LISTED):
                runs.append([])
            runs[-1].append(event)
        return runs


@dataclass(frozen=True)
class Sheet:
    title: Event
    rows: list[list[Displayable]] = field(default_factory=list)


Block = Heading | Line | Chart


def blocks(entries: Iterable[LogItem]) -> Iterator[Block]:
    """Only an action that stands makes a heading or moves a chart."""
    outline = _Outline()
    for logged in entries:
        yield from outline.action(logged) if logged.stands else [Line(logged, logged.entry.events)]
    yield from outline.closed()


def sheets(summary: Iterable[Event]) -> list[Sheet]:
    found: list[Sheet] = []
    for event in summary:
        if isinstance(event, SummaryHeading):
            found.append(Sheet(event))
        elif found and isinstance(event, SummaryRow) and event.cells:
            found[-1].rows.append(event.cells)
    return found


class _Outline:
    def __init__(self) -> None:
        self._fights = 0
        self._chart: Chart | None = None

    def action(self, logged: LogItem) -> Iterator[Block]:
        if self._chart:
            self._chart.advance()
        for is_event, parts in groupby(self._parts(logged), lambda part: isinstance(part, Event)):
            if is_event:
                yield Line(logged, cast(list[Event], list(parts)))
            else:
                yield from cast(Iterator[Block], parts)

    def closed(self) -> Iterator[Chart]:
        chart, self._chart = self._chart, None
        if chart and chart.eventful:
            yield chart

    def _parts(self, logged: LogItem) -> Iterator[Event | Block]:
        for event in logged.entry.events:
            if isinstance(event, _OPENINGS):
                yield from self._opened(logged)
            if self._chart:
                self._chart.read(event)
            yield _heading(event, logged) or event
            if isinstance(event, _ENDINGS):
                yield from self.closed()

    def _opened(self, logged: LogItem) -> Iterator[Block]:
        """The players' copy lacks the end of a fight that was ended in secret."""
        yield from self.closed()
        self._fights += 1
        self._chart = Chart(self._fights)
        yield Heading("fight", message("page.fight", number=self._fights), logged)


def _heading(event: Event, logged: LogItem) -> Heading | None:
    if event.scene_title is not None:
        return Heading("scene", event.scene_title or message("page.scene"), logged)
    if isinstance(event, RoundStarted):
        return Heading("round", message("page.round", round=event.round), logged)
    return None
