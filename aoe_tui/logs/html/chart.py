"""The chart of HP over one fight: a strip for each fighter, as high as their maximum HP.

Coordinates are percentages of a strip, counted from its top left.
"""

from dataclasses import dataclass, field
from math import ceil
from typing import ClassVar, NamedTuple

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.fight import RoundStarted
from aoe_tui.core.events.health import Healed, HpChanged, StartingHp
from aoe_tui.core.model.who import Who

_MAX_TICKS = 8


class Level(NamedTuple):
    """A fighter's HP from one moment on."""

    moment: int
    hp: int
    max_hp: int


@dataclass
class Trace:
    """One fighter's HP over the fight."""

    who: Who
    levels: list[Level] = field(default_factory=list)

    @property
    def lowest_hp(self) -> int:
        """The least HP that they had at any moment."""
        return min(level.hp for level in self.levels)


class Tick(NamedTuple):
    """The mark on the time axis where a round starts."""

    x: str
    round: int


@dataclass
class Chart:
    """The chart of one fight. Each action and each start of a round is one moment of its time."""

    kind: ClassVar[str] = "chart"

    number: int
    """Which fight of the session it is."""
    moment: int = 0
    traces: dict[int, Trace] = field(default_factory=dict)
    """Each fighter's trace, by their id."""
    round_starts: list[tuple[int, int]] = field(default_factory=list)
    """The moment and the number of each round."""

    @property
    def is_worth_showing(self) -> bool:
        """Whether it has fighters, and a round or a change of HP.

        A fight that was called off in preparation has nothing to show.
        """
        if self.traces and self.round_starts:
            return True
        return any(len(trace.levels) > 1 for trace in self.traces.values())

    def advance(self) -> None:
        """Move on to the next moment."""
        self.moment += 1

    def record(self, event: Event) -> None:
        """Take note of an event if it starts a round, brings fighters in or changes their HP."""
        match event:
            case RoundStarted():
                self.advance()
                self.round_starts.append((self.moment, event.round))
            case StartingHp():
                for level in event.levels:
                    self.traces.setdefault(level.who.id, Trace(level.who))
                    self._record_hp(level)
            case HpChanged() | Healed():
                self._record_hp(event)

    def ticks(self) -> list[Tick]:
        """Return the marks of the rounds. A long fight has only every so many of them marked."""
        stride = max(1, ceil(len(self.round_starts) / _MAX_TICKS))
        return [Tick(self._x(moment), number) for moment, number in self.round_starts[::stride]]

    def line_path(self, trace: Trace) -> str:
        """Return the SVG path of a fighter's HP, which holds each value until the next."""
        top = max(1, *(level.max_hp for level in trace.levels))
        segments: list[str] = []
        for level in trace.levels:
            x = self._x(level.moment)
            y = _percent(top - level.hp, top)
            segments.append(f"H{x}V{y}" if segments else f"M{x} {y}")
        return "".join(segments) + "H100"

    def area_path(self, trace: Trace) -> str:
        """Return the SVG path of the area under a fighter's line."""
        start = self._x(trace.levels[0].moment)
        return f"{self.line_path(trace)}V100H{start}Z"

    def _record_hp(self, event: HpChanged | Healed) -> None:
        if trace := self.traces.get(event.who.id):
            trace.who = event.who  # They may have been renamed.
            trace.levels.append(Level(self.moment, event.hp, event.most))

    def _x(self, moment: int) -> str:
        """Return how far across the strip a moment is."""
        return _percent(moment, self.moment + 1)


def _percent(part: int, whole: int) -> str:
    return f"{round(100 * part / whole, 1):g}"
