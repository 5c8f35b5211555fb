"""A widget that shows the log, with the newest entry at the bottom."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.entries import Fold, folded
from aoe_tui.session.history import LogItem
from widgets import styles
from widgets.lines import Lines
from widgets.log_lines import EntryLines, FoldLines


class LogView(Lines):
    """The log under a title. Entries are read and put into words only as they come into view.

    An entry's position is its age: 0 for the newest, 1 for the one before it, and so on.
    """

    def __init__(self, translator: Translator, *, cursor: bool = False) -> None:
        super().__init__()
        self._translator = translator
        self._has_cursor = cursor
        self._shows_cursor = cursor
        self.all_sums = False
        """Whether sums that do not fit beside their row go under it, in every entry."""
        self._unread: Iterator[LogItem | Fold] = iter(())
        self._read: list[LogItem | Fold] = []
        self._laid_out: dict[int, EntryLines | FoldLines] = {}
        """The lines of the entries that have been in view, by their age."""
        self._laid_out_width = 0
        self._cursor_age = 0
        self._bottom_age = 0
        self._lines_below = 0
        """How many lines of an entry that is taller than the view are scrolled off the bottom."""
        self._title = ""
        self._empty_text = ""
        self._highlight = ""

    @property
    def selected(self) -> LogItem | Fold | None:
        """The entry or the fold under the cursor, unless the log is empty."""
        return self._item_at(self._cursor_age)

    @property
    def is_at_newest(self) -> bool:
        """Whether the cursor can go no further down."""
        return self._cursor_age == 0 and self._lines_below == 0

    def show_cursor(self, is_shown: bool) -> None:
        """Draw the cursor, or leave it out while another pane has it."""
        if is_shown != self._shows_cursor:
            self._shows_cursor = is_shown
            self.draw(self._layout)

    def show(
        self, newest_first: Iterator[LogItem], title: str, empty_text: str = "", highlight: str = ""
    ) -> None:
        """Show these entries from the newest, marking in them each word of `highlight`.

        Bookkeeping is folded, but not among search results, nor in what the GM has just done.
        """
        self._unread = newest_first
        if not highlight:
            self._unread = chain(islice(newest_first, 1), folded(newest_first))
        self._laid_out = {}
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

    def open_fold(self) -> None:
        """Put the entries of the fold under the cursor in its place, if it is on one."""
        fold = self.selected
        if isinstance(fold, Fold):
            self._read[self._cursor_age : self._cursor_age + 1] = fold.items
            self._laid_out = {}
            self.draw(self._layout)

    def move(self, rows: int) -> None:
        """Move the cursor down by so many entries, or scroll if the view has no cursor.

        A single step first scrolls through an entry that is taller than the view.
        """
        if abs(rows) == 1 and self._can_scroll_to(self._lines_below - rows):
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

    def _item_at(self, age: int) -> LogItem | Fold | None:
        self._read_up_to(age)
        return self._read[age] if age < len(self._read) else None

    @property
    def _height(self) -> int:
        """The lines that entries can fill. The title takes one."""
        return max(1, self.size.height - 1)

    def _can_scroll_to(self, lines_below: int) -> bool:
        """Return whether the cursor's entry still fills the view with so many lines below it."""
        if lines_below < 0 or not self.selected:
            return False
        lines = self._last_lines(self._cursor_age, self.size.width, self._height, lines_below)
        return len(lines) == self._height

    def _layout(self, width: int) -> Sequence[Text]:
        height = self._height
        self._scroll_to_cursor(width, height)
        lines: list[Text] = []
        age = self._bottom_age
        while len(lines) < height and self._item_at(age):
            skip = self._lines_below if age == self._bottom_age else 0
            lines = self._last_lines(age, width, height - len(lines), skip) + lines
            age += 1
        if not lines:
            lines = [Text(f"  {self._empty_text}", styles.QUIET)]
        elif height > 1 and self._last_lines(
            self._bottom_age, width, 1, self._lines_below + height
        ):
            # An entry that is taller than the view keeps its headline at the top.
            entry = self._lines_of(self._bottom_age, width)
            lines[0] = entry.headline(selected=self._is_selected(self._bottom_age))
        return [styles.rule(self._title, width), *lines]

    def _scroll_to_cursor(self, width: int, height: int) -> None:
        """Scroll just enough to show the whole of the entry under the cursor."""
        # An entry takes at least a line, so a long jump need not measure those that it passes.
        self._bottom_age = max(self._bottom_age, self._cursor_age - height)
        self._bottom_age = min(self._bottom_age, self._cursor_age)
        while self._bottom_age < self._cursor_age and self._height_to_cursor(width) > height:
            self._bottom_age += 1

    def _height_to_cursor(self, width: int) -> int:
        """Count the lines from the bottom of the view up to the top of the cursor's entry.

        No entry counts for more than it takes to overfill the view.
        """
        ages = range(self._bottom_age, self._cursor_age + 1)
        return sum(len(self._last_lines(age, width, self._height + 1)) for age in ages)

    def _is_selected(self, age: int) -> bool:
        return self._shows_cursor and age == self._cursor_age

    def _last_lines(self, age: int, width: int, count: int, skip: int = 0) -> list[Text]:
        entry = self._lines_of(age, width)
        return entry.last_lines(count, selected=self._is_selected(age), skip=skip)

    def _lines_of(self, age: int, width: int) -> EntryLines | FoldLines:
        if width != self._laid_out_width:
            self._laid_out = {}
            self._laid_out_width = width
        if age not in self._laid_out:
            item = self._read[age]
            if isinstance(item, Fold):
                self._laid_out[age] = FoldLines(self._translator, item, width)
            else:
                self._laid_out[age] = EntryLines(
                    self._translator,
                    item,
                    width,
                    self.wrapped,
                    self._highlight,
                    all_sums=self.all_sums,
                )
        return self._laid_out[age]
