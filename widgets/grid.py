"""A widget that shows sections of aligned rows, with a cursor."""

from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import Generic, TypeVar

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.messages import Displayable
from aoe_tui.i18n.translator import Translator
from widgets import styles
from widgets.lines import Lines

K = TypeVar("K", bound=Hashable)

_CROWDED_COLUMN_WIDTH = 22
"""What a column is cut down to, at most, to leave room for the others."""
_MIN_WRAP_WIDTH = 16
"""A last cell with less room than this, if it needs more, goes under its row."""
_UNDER_ROW_INDENT = 4
_MARKER_WIDTH = len(" v99")
_CURSOR_STEPS = {
    "up": -1,
    "k": -1,
    "down": 1,
    "j": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -9999,
    "end": 9999,
}


def cursor_step(key: str) -> int:
    """Return how many rows a key moves a cursor down, or 0 if it is not a movement key."""
    return _CURSOR_STEPS.get(key, 0)


def text_cells(translator: Translator, values: Sequence[Displayable]) -> list[Text]:
    """Put values into words, as the unstyled cells of a row."""
    return [Text(translator(value)) for value in values]


class Item(Struct, Generic[K], frozen=True):
    """A row of a grid."""

    cells: Sequence[Text]
    key: K | None = None
    """What the row stands for. The cursor skips a row that has no key."""
    wraps: bool = True
    """False cuts it short even in a grid that wraps."""


class Section(Struct, Generic[K], frozen=True):
    """Rows whose columns line up, under a line of headings if there are any."""

    headings: Sequence[str]
    items: Sequence[Item[K]]


class Grid(Lines, Generic[K]):
    """Sections of rows, which scroll to keep the cursor in view.

    With `wrap`, a row's last cell runs on to further lines instead of being cut short. With
    `pin_headings`, a section's headings stay on the first line while its rows scroll.
    """

    def __init__(
        self, *, id: str | None = None, wrap: bool = False, pin_headings: bool = False
    ) -> None:
        super().__init__(id=id)
        self.selected: K | None = None
        """The key of the row under the cursor."""
        self.active = True
        """Whether the selected row is highlighted, as well as marked with `>`."""
        self.wrap = wrap
        self._pin_headings = pin_headings
        self._heading_lines: dict[int, list[int]] = {}
        """At each width, the indexes of the lines of headings."""
        self._sections: Sequence[Section[K]] = ()
        self._keys: list[K] = []
        self._line_keys: dict[int, list[K | None]] = {}
        """At each width, for each drawn line, the key of the row that it belongs to."""
        self._top = 0
        """The index of the first line in view."""

    def show(self, sections: Sequence[Section[K]], select: K | None = None) -> None:
        """Show new rows, with the cursor on `select`.

        Failing that the cursor stays on its key or, if that row is gone, at the same position.
        """
        position = self._keys.index(self.selected) if self.selected in self._keys else 0
        self._sections = sections
        self._keys = []
        for section in sections:
            self._keys += [item.key for item in section.items if item.key is not None]
        if select in self._keys:
            self.selected = select
        elif self.selected not in self._keys:
            self._select_nearest(position)
        self.draw(self._layout)

    def move(self, rows: int) -> None:
        """Move the cursor down, or up if `rows` is negative. It stops at the ends."""
        if self.selected is not None:
            self._select_nearest(self._keys.index(self.selected) + rows)
            self.draw(self._layout)

    def scroll_to_top(self) -> None:
        """Show the first line, unless the cursor would then be out of view."""
        self._top = 0

    def line_at(self, y: int) -> Text | None:
        """Return a line in view. The first and the last say how many more lie beyond them."""
        width, height = self.size
        if self.wrap and len(self.lines(width)) > height:
            width -= _MARKER_WIDTH  # What wraps is never written over.
        lines = self.lines(width)
        self._scroll_to_cursor(self._line_keys.get(width, []))
        if self._top + y >= len(lines):
            return None
        index = self._top + y
        if y == 0 and self._pin_headings and height > 2:
            index = max((at for at in self._heading_lines[width] if at <= index), default=index)
        line = lines[index].copy()
        lines_below = len(lines) - self._top - height
        if y == 0:
            if self._top:
                self._end_with(line, f" ^{self._top}")
        elif y == height - 1 and lines_below:
            self._end_with(line, f" v{lines_below}")
        return line

    def _select_nearest(self, position: int) -> None:
        if self._keys:
            self.selected = self._keys[max(0, min(position, len(self._keys) - 1))]
        else:
            self.selected = None

    def _scroll_to_cursor(self, line_keys: Sequence[K | None]) -> None:
        """Scroll just enough to show the selected row and, room allowing, a line on each side."""
        height = self.size.height
        if self.selected is not None and self.selected in line_keys:
            first = line_keys.index(self.selected)
            line_after = first + line_keys.count(self.selected)
            line_before = first - 1 if height > 2 else first
            if not any(key is not None for key in line_keys[line_after:]):
                line_after = len(line_keys)  # The cursor cannot reach the rows below the last key.
            self._top = max(self._top, line_after - height + 1)
            self._top = min(self._top, line_before)
        self._top = max(0, min(self._top, len(line_keys) - height))

    def _end_with(self, line: Text, marker: str) -> None:
        """Write a marker over the right end of a line."""
        line.truncate(self.size.width - len(marker), pad=True)
        line.append(marker, styles.WARNING)

    def _layout(self, width: int) -> list[Text]:
        lines: list[Text] = []
        line_keys = self._line_keys[width] = []
        heading_lines = self._heading_lines[width] = []
        for section in self._sections:
            column_widths = _column_widths(section, width)
            if section.headings:
                heading_lines.append(len(lines))
                lines.append(_heading_line(section.headings, column_widths, width))
                line_keys.append(None)
            for item in section.items:
                for line in self._item_lines(item, column_widths, width):
                    lines.append(line)
                    line_keys.append(item.key)
        return lines

    def _item_lines(self, item: Item[K], column_widths: Sequence[int], width: int) -> list[Text]:
        is_selected = item.key is not None and item.key == self.selected
        cells = [
            styles.fitted(cell, column_width)
            for cell, column_width in zip(item.cells[:-1], column_widths, strict=False)
        ]
        cells.append(item.cells[-1].copy())
        if is_selected and self.active:
            cells[0].stylize(styles.SELECTED)
        *columns, last = cells
        cursor = Text("> ", styles.STRONG) if is_selected else Text("  ")
        prefix = Text.assemble(cursor, *(column + " " for column in columns))
        room = width - prefix.cell_len
        if not (self.wrap and item.wraps) or last.cell_len <= room:
            return [prefix + styles.fitted(last, room)]
        if room < _MIN_WRAP_WIDTH:
            return [prefix, *self.hanging(Text(" " * _UNDER_ROW_INDENT), last, width)]
        return self.hanging(prefix, last, width)


def _column_widths(section: Section[K], width: int) -> list[int]:
    """Return each column's width. A row's last cell takes the room left over, so it widens none.

    A long column is cut only as far as the last cells need, for up to half of the width.
    """
    rows = [[cell_len(heading) for heading in section.headings[:-1]]]
    last_width = 0
    for item in section.items:
        rows.append([cell.cell_len + 1 for cell in item.cells[:-1]])
        if len(item.cells) > 1:
            last_width = max(last_width, item.cells[-1].cell_len)
    widths = [max(column) for column in zip_longest(*rows, fillvalue=0)]
    room = width - len("> ") - len(widths) - min(last_width, width // 2)
    while widths and sum(widths) > room and max(widths) > _CROWDED_COLUMN_WIDTH + 1:
        widths[widths.index(max(widths))] -= 1
    return widths


def _heading_line(headings: Sequence[str], column_widths: Sequence[int], width: int) -> Text:
    """Return a horizontal line with each heading over its column."""
    line = Text("─ ", end="")
    line.stylize(styles.RULE)
    for heading, column_width in zip(headings[:-1], column_widths, strict=False):
        gap = column_width + 1 - cell_len(heading)
        filler = f" {'─' * (gap - 2)} " if gap > 2 else " " * gap
        line.append(heading, styles.HEADING)
        line.append(filler, styles.RULE)
    line.append(f"{headings[-1]} ", styles.HEADING)
    line.append("─" * (width - line.cell_len), styles.RULE)
    return styles.fitted(line, width)
