"""What the screens show of a game, as data."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.character import Character, S, Side


class Row(Struct, frozen=True):
    """One line of a panel."""

    cells: Sequence[Displayable]
    command: Command | None = None
    """The command whose form Enter opens on this row."""
    note: Displayable = ""
    """What is shown about the row while it is selected."""
    opens_on: Sequence[str] = ()
    """The keys of the boxes that hold what it shows. Its form opens on the first that it has."""


class Panel(Struct, frozen=True):
    """A list of rows under a title, such as a character's skills."""

    headings: Sequence[Displayable]
    """The panel's title, then a heading for each further column if it has any."""
    rows: Sequence[Row]
    new: Command | None = None
    """The command whose form adds a row."""


class Series(Struct, frozen=True):
    """One line of a chart."""

    name: Displayable
    points: Mapping[int, int]
    """The value for each session, by the session's number."""
    faint: bool = False
    """Whether it is drawn as dots, without a colour of its own."""


class Chart(Struct, frozen=True):
    """A chart of how some values have changed from session to session."""

    title: Displayable
    series: Sequence[Series]
    limit: int
    """The value at which a line is drawn across the chart."""


class SessionEnd(Struct, frozen=True):
    """What the screen for the end of a session shows."""

    steps: Panel
    """A row for each character who has a part in it, starting with their name."""
    outlook: Sequence[Row] = ()
    """Rows about how the campaign as a whole stands."""
    charts: Sequence[Chart] = ()


class Panels(ABC, Generic[S]):
    """A game's part of each screen."""

    @abstractmethod
    def headings(self, side: Side) -> Sequence[Message]:
        """Return the headings of the game's own columns for one side of the combat screen."""

    @abstractmethod
    def columns(self, view: View[S], who: Character[S]) -> Sequence[Displayable]:
        """Return a character's cells under those headings."""

    @abstractmethod
    def options(self, view: View[S], who: Character[S]) -> Sequence[Row]:
        """Return a row for each thing that they can do in a fight."""

    def costs(self, view: View[S], who: Character[S], ability: Any) -> Sequence[Displayable]:
        """Return what an offer of this skill or item costs, besides uses, its count and points."""
        return ()

    @abstractmethod
    def sheet(self, view: View[S], who: Character[S]) -> Sequence[Panel]:
        """Return the panels of their character sheet."""

    def scene(self, view: View[S]) -> Sequence[Message]:
        """Return a line for each thing that it counts in the open scene."""
        return ()

    @abstractmethod
    def session_end(self, view: View[S]) -> SessionEnd:
        """Return what to show at the end of the session."""
