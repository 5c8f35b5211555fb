"""A widget that shows the log, with the newest entry at the bottom."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.entries import entry_marks, entry_text
from aoe_tui.session.history import LogItem
from widgets import styles
from widgets.lines import Lines

_EMPHASIS_STYLES = {"result": styles.STRONG, "alert": styles.WARNING, "milestone": styles.HEADING}


class LogView(Lines):
    """The log under a title. Entries are read and put into words only as they come into view.

    An entry's position is its age: 0 for the newest, 1 for the one before it, and so on.
    """

    def __init__(self, translator: Translator, *, cursor: bool = False) -> None:
        super().__init__()
        self._translator = translator
        self._has_cursor = cursor
        self._unread: Iterator[LogItem] = iter(())
        self._read: list[LogItem] = []
        self._cursor_age = 0
        self._bottom_age = 0
        self._lines_below = 0
        """How many lines of an entry that is taller than the view are scrolled off the bottom."""
        self._title = ""
        self._empty_text = ""
        self._highlight = ""

    @property
    def selected(self) -> LogItem | None:
        """The entry under the cursor, unless the log is empty."""
        return self._item_at(self._cursor_age)

    def show(
        self, newest_first: Iterator[LogItem], title: str, empty_text: str = "", highlight: str = ""
    ) -> None:
        """Show these entries from the newest, marking in them each word of `highlight`."""
        self._unread = newest_first
        self._read = []
        self._cursor_age = 0
        self._bottom_age = 0
        self._lines_below = 0
        self._title = title
        self._empty_text = empty_text
        self._highlight = highlight
        self.draw(self._layout)

    def extend(self, older: Sequence[LogItem], title: str, empty_text: str) -> None:
        """Add entries above the others, and leave the cursor where it is."""
        self._read += self._unread
        self._read += older
        self._title = title
        self._empty_text = empty_text
        self.draw(self._layout)

    def move(self, rows: int) -> None:
        """Move the cursor down by so many entries, or scroll if the view has no cursor.

        A single step first scrolls through an entry that is taller than the view.
        """
        if abs(rows) == 1 and 0 <= self._lines_below - rows <= self._excess_lines():
            self._lines_below -= rows
            self.draw(self._layout)
            return
        self._lines_below = 0
        age = self._cursor_age - rows
        self._read_up_to(age)
        self._cursor_age = max(0, min(age, len(self._read) - 1))
        if not self._has_cursor:
            self._bottom_age = self._cursor_age
        self.draw(self._layout)

    def on_resize(self) -> None:
        """Draw again, since the lines depend on the height as well as the width."""
        self._lines_below = 0
        self.draw(self._layout)

    def _read_up_to(self, age: int) -> None:
        missing = age + 1 - len(self._read)
        if missing > 0:
            self._read += islice(self._unread, missing)

    def _item_at(self, age: int) -> LogItem | None:
        self._read_up_to(age)
        return self._read[age] if age < len(self._read) else None

    @property
    def _height(self) -> int:
        """The lines that entries can fill. The title takes one."""
        return max(1, self.size.height - 1)

    def _excess_lines(self) -> int:
        """Count the lines by which the entry under the cursor is taller than the view."""
        if not self.selected:
            return 0
        return max(0, len(self._item_lines(self._cursor_age, self.size.width)) - self._height)

    def _layout(self, width: int) -> Sequence[Text]:
        height = self._height
        self._scroll_to_cursor(width, height)
        lines: list[Text] = []
        age = self._bottom_age
        while len(lines) < height and self._item_at(age):
            lines = self._item_lines(age, width) + lines
            age += 1
        if not lines:
            lines = [Text(f"  {self._empty_text}", styles.QUIET)]
        lines = lines[: len(lines) - self._lines_below]
        return [styles.rule(self._title, width), *lines[-height:]]

    def _scroll_to_cursor(self, width: int, height: int) -> None:
        """Scroll just enough to show the whole of the entry under the cursor."""
        # An entry takes at least a line, so a long jump need not measure those that it passes.
        self._bottom_age = max(self._bottom_age, self._cursor_age - height)
        self._bottom_age = min(self._bottom_age, self._cursor_age)
        while self._bottom_age < self._cursor_age and self._height_to_cursor(width) > height:
            self._bottom_age += 1

    def _height_to_cursor(self, width: int) -> int:
        """Count the lines from the bottom of the view up to the top of the cursor's entry."""
        ages = range(self._bottom_age, self._cursor_age + 1)
        return sum(len(self._item_lines(age, width)) for age in ages)

    def _item_lines(self, age: int, width: int) -> list[Text]:
        logged = self._read[age]
        text = self._item_text(logged)
        if self._highlight:
            text.highlight_words(self._highlight.split(), styles.WARNING, case_sensitive=False)
        number = f"{logged.entry.number or '-':>3}"
        if self._has_cursor and age == self._cursor_age:
            prefix = Text.assemble(">", (number, styles.SELECTED), " ")
        else:
            prefix = Text.assemble(" ", (number, styles.QUIET), " ")
        return self.hanging(prefix, text, width)

    def _item_text(self, logged: LogItem) -> Text:
        translator = self._translator
        if logged.undone or logged.entry.kind in ("undo", "redo"):
            return Text(entry_text(translator, logged), styles.QUIET)
        sentences = []
        for event in logged.entry.events:
            if sentence := translator(event):
                sentences.append(Text(sentence, _EMPHASIS_STYLES.get(event.emphasis, "")))
        body = Text(translator.templates["join.sentences"]).join(sentences)
        return Text.assemble((entry_marks(translator, logged), styles.WARNING), body)
