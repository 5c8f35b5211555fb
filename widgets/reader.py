"""A pane of running text under a title, which scrolls."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rich.text import Text

from widgets import styles
from widgets.lines import Lines

PAGE_STEPS = {"pageup": -1, "pagedown": 1}


class Paragraph(NamedTuple):
    """A text that wraps. It may have several lines, or none to leave a line blank."""

    text: Text
    bar: Text | None = None
    """What starts each of its lines, to set it apart."""
    is_title: bool = False
    """Whether it is drawn as a horizontal line that starts with the text."""


BLANK = Paragraph(Text())


class Reader(Lines):
    """Shows paragraphs under a title, which stays in view and says how much lies beyond."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.active = False
        """Whether its title is marked, to say that the arrows scroll it."""
        self._title = ""
        self._paragraphs: Sequence[Paragraph] = ()
        self._top = 0
        """The index of the first line in view."""

    def show(self, title: str, paragraphs: Sequence[Paragraph]) -> None:
        """Show a text. Under another title, it starts from its top."""
        if title != self._title:
            self._top = 0
        self._title = title
        self._paragraphs = paragraphs
        self.draw(self._layout)

    def move(self, lines: int) -> None:
        """Scroll down, or up if `lines` is negative."""
        self._top = max(0, min(self._top + lines, self._last_top))
        self.refresh()

    def turn_page(self, pages: int) -> None:
        """Scroll by pages, with one line kept in view."""
        self.move(pages * max(1, self.size.height - 2))

    def scroll_to_text(self, text: str) -> None:
        """Scroll to where a text starts, wherever its lines break, unless that is near the top."""
        lines = [_letters(line.plain) for line in self.lines(self.size.width)]
        position = "".join(lines).find(_letters(text))
        index = bisect_right(list(accumulate(map(len, lines))), position)
        self._top = 0
        if index > self.size.height // 2:
            self.move(index - 1)

    def line_at(self, y: int) -> Text | None:
        top = min(self._top, self._last_top)
        if y == 0:
            return self._title_line(above=top, below=self._last_top - top)
        return super().line_at(top + y - 1)

    @property
    def _last_top(self) -> int:
        return max(0, len(self.lines(self.size.width)) - self.size.height + 1)

    def _title_line(self, above: int, below: int) -> Text:
        marker = Text(style=styles.WARNING)
        if above:
            marker.append(f" ^{above}")
        if below:
            marker.append(f" v{below} PgDn")
        line = styles.rule(self._title, self.size.width - marker.cell_len)
        if self.active:
            return Text.assemble((">", styles.SELECTED), line[1:], marker)
        return Text.assemble(line, marker)

    def _layout(self, width: int) -> list[Text]:
        lines = []
        for text, bar, is_title in self._paragraphs:
            if is_title:
                lines.append(styles.rule(text.plain, width))
                continue
            margin = Text.assemble(" ", bar or "")
            for written in text.split(allow_blank=True):
                wrapped = self.wrapped(written, width - margin.cell_len - 1)
                lines += [Text.assemble(margin, line) for line in wrapped]
        return lines


def _letters(text: str) -> str:
    """Return a text without its spaces and signs, which wrapping and bars may change."""
    return re.sub(r"\W", "", text)
