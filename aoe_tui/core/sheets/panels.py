"""What the screens show of a game, as data."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.character import Character, S, Side


@dataclass(frozen=True)
class Row:
    cells: Sequence[Displayable]
    command: Command | None = None
    """The form that Enter opens on this row."""
    note: Displayable = ""
    """What is said of the row while it is selected."""


@dataclass(frozen=True)
class Panel:
    headings: Sequence[Displayable]
    """The panel's title, then a heading for each further column if it has any."""
    rows: Sequence[Row]
    new: Command | None = None
    """The form that adds a row."""


@dataclass(frozen=True)
class Series:
    name: Displayable
    points: Mapping[int, int]
    """A value for each session."""
    faint: bool = False


@dataclass(frozen=True)
class Chart:
    title: Displayable
    series: Sequence[Series]
    limit: int


@dataclass(frozen=True)
class SessionEnd:
    steps: Panel
    """A row for each character who has a part in it, starting with their name."""
    outlook: Sequence[Row] = ()
    charts: Sequence[Chart] = ()


class Panels(ABC, Generic[S]):
    @abstractmethod
    def headings(self, side: Side) -> Sequence[Message]:
        """The game's own columns on the combat screen."""

    @abstractmethod
    def columns(self, who: Character[S]) -> Sequence[Displayable]:
        """What stands under those headings."""

    @abstractmethod
    def options(self, view: View[S], who: Character[S]) -> Sequence[Row]:
        """What they can do in a fight."""

    @abstractmethod
    def sheet(self, view: View[S], who: Character[S]) -> Sequence[Panel]: ...

    @abstractmethod
    def closing(self, view: View[S]) -> SessionEnd:
        """The end of the session."""
