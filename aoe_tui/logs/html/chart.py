"""HP over one fight: a strip for each fighter, as high as the most HP that they can have.

Places are percentages of a strip, counted from its top left.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import ClassVar, NamedTuple

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.fight import RoundStarted
from aoe_tui.core.events.health import Healed, HpChanged, StartingHp
from aoe_tui.core.model.who import Who

_MAX_TICKS = 8


class Level(NamedTuple):
    moment: int
    hp: int
    most: int


@dataclass
class Trace:
    who: Who
    levels: list[Level] = field(default_factory=list)

    @property
    def least(self) -> int:
        return min(level.hp for level in self.levels)


class Tick(NamedTuple):
    place: str
    round: int


@dataclass
class Chart:
    """Its time is counted in actions and in starts of rounds."""

    kind: ClassVar[str] = "chart"

    number: int
    moment: int = 0
    traces: dict[int, Trace] = field(default_factory=dict)
    rounds: list[tuple[int, int]] = field(default_factory=list)

    @property
    def eventful(self) -> bool:
        """A fight that was called off in preparation has nothing to show."""
        return any(self.rounds or len(trace.levels) > 1 for trace in self.traces.values())

    def advance(self) -> None:
        self.moment += 1

    def read(self, event: Event) -> None:
        match event:
            case RoundStarted():
                self.advance()
                self.rounds.append((self.moment, event.round))
            case StartingHp():
                for level in event.levels:
                    self.traces.setdefault(level.who.id, Trace(level.who))
                    self._plot(level)
            case HpChanged() | Healed():
                self._plot(event)

    def ticks(self) -> list[Tick]:
        """A long fight has only every so many of its rounds marked."""
        stride = ceil(len(self.rounds) / _MAX_TICKS) or 1
        return [Tick(self._across(moment), number) for moment, number in self.rounds[::stride]]

    def line(self, trace: Trace) -> str:
        """An SVG path that holds each value until the next."""
        return "".join(self._steps(trace)) + "H100"

    def area(self, trace: Trace) -> str:
        return f"{self.line(trace)}V100H{self._across(trace.levels[0].moment)}Z"

    def _plot(self, event: HpChanged | Healed) -> None:
        if trace := self.traces.get(event.who.id):
            trace.who = event.who
            trace.levels.append(Level(self.moment, event.hp, event.most))

    def _steps(self, trace: Trace) -> Iterator[str]:
        top = max(1, *(level.most for level in trace.levels))
        for at, level in enumerate(trace.levels):
            across, down = self._across(level.moment), _percent(top - level.hp, top)
            yield f"H{across}V{down}" if at else f"M{across} {down}"

    def _across(self, moment: int) -> str:
        return _percent(moment, self.moment + 1)


def _percent(part: int, whole: int) -> str:
    return f"{round(100 * part / whole, 1):g}"
