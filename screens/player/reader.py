"""The pane in which players read what is too long for the log's, from its top."""

from collections.abc import Sequence

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.players.projection import KnownEntry
from widgets.lines import Lines
from widgets.log_lines import EntryLines


class EntryReader(Lines):
    """Some entries of the log in full, which scroll by lines."""

    DEFAULT_CSS = "EntryReader { display: none; height: 1fr; }"

    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self._translator = translator
        self._top = 0
        self.entries: list[KnownEntry] = []
        """Oldest first."""
        self.is_in_use = False
        """Whether someone has scrolled it since it was opened."""

    @property
    def lines_below(self) -> int:
        """How many lines are still out of sight below."""
        return max(0, len(self.lines(self.size.width)) - self._top - self.size.height)

    def open(self, entries: Sequence[KnownEntry]) -> None:
        """Show these entries from the top."""
        self._top = 0
        self.is_in_use = False
        self.show(entries)

    def show(self, entries: Sequence[KnownEntry]) -> None:
        """Show these entries, scrolled as far as before."""
        self.entries = list(entries)
        self.draw(lambda width: self.lines_of(self.entries, width))

    def lines_of(self, entries: Sequence[KnownEntry], width: int) -> list[Text]:
        """Return every line that some entries take at a width."""
        lines: list[Text] = []
        for logged in entries:
            lines += EntryLines(self._translator, logged, width, self.wrapped).all_lines()
        return lines

    def move(self, rows: int) -> None:
        """Scroll down by so many lines."""
        self.is_in_use = True
        self._top = max(0, self._top + min(rows, self.lines_below))
        self.refresh()

    def line_at(self, y: int) -> Text | None:
        last_top = max(0, len(self.lines(self.size.width)) - self.size.height)
        self._top = min(self._top, last_top)
        return super().line_at(self._top + y)
