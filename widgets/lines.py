"""A widget that draws lines of text, laid out afresh for its width."""

import re
from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from widgets.errors import reporting_errors

Drawing = Callable[[int], Sequence[Text]]
"""Gives the lines for a width."""

_BETWEEN_PHRASES = re.compile(
    r"(?<=[。、：）」・])(?![。、）」\s])|(?<=[ぁ-ん])(?=[ァ-ヶ一-鿿（「A-Za-z\d])"
)
_GAP = "\x1f"


class Lines(Widget):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawing: Drawing = lambda width: ()
        self._drawn: dict[int, Sequence[Text]] = {}

    def draw(self, drawing: Drawing) -> None:
        """The screen is laid out again only if the number of lines has changed."""
        before = {width: len(lines) for width, lines in self._drawn.items()}
        self._drawing, self._drawn = drawing, {}
        width = self.size.width
        resized = not width or before.get(width) != len(self.lines(width))
        self.refresh(layout=resized and bool(self.styles.height and self.styles.height.is_auto))

    def lines(self, width: int) -> Sequence[Text]:
        if width not in self._drawn:
            self._drawn[width] = ()
            with reporting_errors(self):
                self._drawn[width] = self._drawing(width)
        return self._drawn[width]

    def wrapped(self, text: Text, width: int) -> list[Text]:
        """Rich breaks only at white space, so Japanese gets some of no width between its phrases."""
        phrases = text.divide(found.start() for found in _BETWEEN_PHRASES.finditer(text.plain))
        lines = Text(_GAP).join(phrases).wrap(self.app.console, max(1, width))
        return [Text().join(line.split(_GAP)) for line in lines]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def line_at(self, y: int) -> Text | None:
        lines = self.lines(self.size.width)
        return lines[y] if y < len(lines) else None

    def render_line(self, y: int) -> Strip:
        line = self.line_at(y) or Text()
        strip = Strip(Text.assemble(line).render(self.app.console))
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)
