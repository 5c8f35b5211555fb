"""A session as the page lays it out: headings, lines and charts, and then the sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, Literal, Protocol, cast

from aoe_tui.core.messages import Displayable, Message, message
from aoe_tui.logs.html.chart import Chart
from aoe_tui.session.history import LogItem

_OPENINGS = ("fight.opens", "fight.awaits")
_ENDINGS = ("fight.won", "fight.over")
_LISTED = ("hp.levels", "initiative.rolled", "initiative.order")


class Session(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def entries(self) -> Sequence[LogItem]: ...

    @property
    def summary(self) -> Sequence[Message]: ...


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
    events: list[Message]

    @property
    def runs(self) -> list[list[Message]]:
        """What is a list in all but name gets a line for each item."""
        runs: list[list[Message]] = []
        for event in self.events:
            if not runs or event.key in _LISTED:
                runs.append([])
            runs[-1].append(event)
        return runs


@dataclass(frozen=True)
class Sheet:
    title: Message
    rows: list[list[Displayable]] = field(default_factory=list)


Block = Heading | Line | Chart


def blocks(entries: Iterable[LogItem]) -> Iterator[Block]:
    """Only an action that stands makes a heading or moves a chart."""
    outline = _Outline()
    for logged in entries:
        yield from outline.action(logged) if logged.stands else [Line(logged, logged.entry.events)]
    yield from outline.closed()


def sheets(summary: Iterable[Message]) -> list[Sheet]:
    found: list[Sheet] = []
    for event in summary:
        if event.key == "summary.who":
            found.append(Sheet(event))
        elif found and (cells := event.fields["cells"]):
            found[-1].rows.append(cast(list[Displayable], cells))
    return found


class _Outline:
    def __init__(self) -> None:
        self._fights = 0
        self._chart: Chart | None = None

    def action(self, logged: LogItem) -> Iterator[Block]:
        if self._chart:
            self._chart.advance()
        for kind, parts in groupby(self._parts(logged), type):
            if kind is Message:
                yield Line(logged, cast(list[Message], list(parts)))
            else:
                yield from cast(Iterator[Block], parts)

    def closed(self) -> Iterator[Chart]:
        chart, self._chart = self._chart, None
        if chart and chart.eventful:
            yield chart

    def _parts(self, logged: LogItem) -> Iterator[Message | Block]:
        for event in logged.entry.events:
            if event.key in _OPENINGS:
                yield from self._opened(logged)
            if self._chart:
                self._chart.read(event)
            yield _heading(event, logged) or event
            if event.key in _ENDINGS:
                yield from self.closed()

    def _opened(self, logged: LogItem) -> Iterator[Block]:
        """The players' copy lacks the end of a fight that was ended in secret."""
        yield from self.closed()
        self._fights += 1
        self._chart = Chart(self._fights)
        yield Heading("fight", message("page.fight", number=self._fights), logged)


def _heading(event: Message, logged: LogItem) -> Heading | None:
    if event.key == "scene.opens":
        return Heading("scene", cast(str, event.fields["title"]), logged)
    if event.key == "scene.untitled":
        return Heading("scene", message("page.scene"), logged)
    if event.key == "turn.round":
        return Heading("round", message("page.round", round=event.fields["round"]), logged)
    return None
