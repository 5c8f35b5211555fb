"""Sections of aligned rows, with a cursor."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text

from widgets import styles
from widgets.lines import Lines

K = TypeVar("K", bound=Hashable)

_WIDEST_COLUMN = 22
_MOVES = {
    "up": -1,
    "k": -1,
    "down": 1,
    "j": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -9999,
    "end": 9999,
}


def move_for(key: str) -> int:
    """How far a key moves a cursor down."""
    return _MOVES.get(key, 0)


@dataclass(frozen=True)
class Item(Generic[K]):
    """The cursor stops only on an item with a key, and stays on that key when the rows change."""

    cells: Sequence[Text]
    key: K | None = None


@dataclass(frozen=True)
class Section(Generic[K]):
    headings: Sequence[str]
    items: Sequence[Item[K]]


class Grid(Lines, Generic[K]):
    def __init__(self, *, id: str | None = None, wrap: bool = False) -> None:
        super().__init__(id=id)
        self.selected: K | None = None
        self.active = True
        self._wrap = wrap
        self._sections: Sequence[Section[K]] = ()
        self._keys: list[K] = []
        self._owners: list[K | None] = []
        self._top = 0

    def show(self, sections: Sequence[Section[K]], select: K | None = None) -> None:
        place = self._keys.index(self.selected) if self.selected in self._keys else 0
        self._sections = sections
        self._keys = [
            item.key for section in sections for item in section.items if item.key is not None
        ]
        if select in self._keys:
            self.selected = select
        elif self.selected not in self._keys:
            self.selected = self._keys[min(place, len(self._keys) - 1)] if self._keys else None
        self.draw(self._layout)

    def move(self, rows: int) -> None:
        if self.selected is not None:
            place = self._keys.index(self.selected) + rows
            self.selected = self._keys[max(0, min(place, len(self._keys) - 1))]
            self.draw(self._layout)

    def line_at(self, y: int) -> Text | None:
        """Scrolls just enough to keep the selection in view, and says how much is out of it."""
        lines, height = self.lines(self.size.width), self.size.height
        if self.selected is not None and self.selected in self._owners:
            first = self._owners.index(self.selected)
            last = first + self._owners.count(self.selected) - 1
            self._top = min(max(self._top, last + 2 - height), first - (height > 2))
        self._top = max(0, min(self._top, len(lines) - height))
        if self._top + y >= len(lines):
            return None
        hidden = self._top if y == 0 else len(lines) - self._top - height if y == height - 1 else 0
        line = lines[self._top + y].copy()
        if hidden:
            more = f" {'^' if y == 0 else 'v'}{hidden}"
            line.truncate(self.size.width - len(more), pad=True)
            line.append(more, styles.WARNING)
        return line

    def _layout(self, width: int) -> list[Text]:
        lines: list[Text] = []
        self._owners = []
        for section in self._sections:
            widths = _widths(section)
            if section.headings:
                lines.append(_heading(section.headings, widths, width))
                self._owners.append(None)
            for item in section.items:
                drawn = self._item(item, widths, width)
                lines += drawn
                self._owners += [item.key] * len(drawn)
        return lines

    def _item(self, item: Item[K], widths: Sequence[int], width: int) -> list[Text]:
        *cells, last = item.cells
        chosen = item.key is not None and item.key == self.selected
        fitted = [styles.fitted(cell, each) for cell, each in zip(cells, widths, strict=False)]
        if chosen and self.active:
            first = fitted[0] if fitted else (last := last.copy())
            first.stylize(styles.SELECTED)
        lead = Text.assemble(
            ("> " if chosen else "  ", styles.STRONG), *(each + " " for each in fitted)
        )
        room = width - lead.cell_len
        tail, *more = self.wrapped(last, room) if self._wrap else [styles.fitted(last, room)]
        return [lead + tail, *(Text(" " * lead.cell_len) + line for line in more)]


def _widths(section: Section[K]) -> list[int]:
    """A row's last cell takes what room is left, so it widens no column."""
    rows = [
        [min(_WIDEST_COLUMN, cell.cell_len) + 1 for cell in item.cells[:-1]]
        for item in section.items
    ]
    rows.append([cell_len(heading) for heading in section.headings[:-1]])
    return [max(column) for column in zip_longest(*rows, fillvalue=0)]


def _heading(headings: Sequence[str], widths: Sequence[int], width: int) -> Text:
    line = Text("─ ", end="")
    line.stylize(styles.RULE)
    for heading, each in zip(headings[:-1], widths, strict=False):
        gap = each + 1 - cell_len(heading)
        line.append(heading, styles.HEADING).append(
            f" {'─' * (gap - 2)} " if gap > 2 else " " * gap, styles.RULE
        )
    line.append(f"{headings[-1]} ", styles.HEADING)
    return styles.fitted(line.append("─" * (width - line.cell_len), styles.RULE), width)
