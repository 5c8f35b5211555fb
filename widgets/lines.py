"""A widget that draws lines of text, laid out afresh for each width."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from widgets.errors import reporting_errors

Drawing = Callable[[int], Sequence[Text]]
"""A function that returns the lines to show at a given width."""

_JAPANESE_BREAK = (
    r"(?<=[。、：）」・])(?![。、）」\s])"  # After a run of punctuation.
    r"|(?<=[ぁ-ん])(?=[ァ-ヶ一-鿿（「A-Za-z\d])"  # Where hiragana ends and a new word starts.
)
"""A pattern that takes a millisecond to compile, which is left until it is needed."""
_ZERO_WIDTH_SPACE = "\x1f"
"""A character that Rich takes for white space, and that fills no cell."""


class Lines(Widget):
    """Lines of text, which a `Drawing` supplies once the width is known."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawing: Drawing = lambda width: ()
        self._lines_by_width: dict[int, Sequence[Text]] = {}

    def draw(self, drawing: Drawing) -> None:
        """Show a new drawing. The screen is laid out again only if this widget's height changes."""
        width = self.size.width
        old_lines = self._lines_by_width.get(width)
        self._drawing = drawing
        self._lines_by_width = {}
        same_height = False
        if width:
            new_lines = self.lines(width)
            same_height = old_lines is not None and len(old_lines) == len(new_lines)
        fits_content = self.styles.height is not None and self.styles.height.is_auto
        self.refresh(layout=fits_content and not same_height)

    def lines(self, width: int) -> Sequence[Text]:
        """Return the lines at a width. A drawing that raises is reported once, and gives none."""
        if width not in self._lines_by_width:
            self._lines_by_width[width] = ()
            with reporting_errors(self):
                self._lines_by_width[width] = self._drawing(width)
        return self._lines_by_width[width]

    def line_at(self, y: int) -> Text | None:
        """Return the line to show on a row of the widget, or None if the row is blank."""
        lines = self.lines(self.size.width)
        return lines[y] if y < len(lines) else None

    def wrapped(self, text: Text, width: int) -> list[Text]:
        """Break a text into lines.

        Rich breaks only at white space, so Japanese gets invisible spaces between its phrases.
        """
        if text.plain.isascii():
            return list(text.wrap(self.app.console, max(1, width)))
        phrases = text.divide(match.start() for match in re.finditer(_JAPANESE_BREAK, text.plain))
        lines = Text(_ZERO_WIDTH_SPACE).join(phrases).wrap(self.app.console, max(1, width))
        return [Text().join(line.split(_ZERO_WIDTH_SPACE)) for line in lines]

    def paragraph(self, text: Text, width: int) -> list[Text]:
        """Break a text into lines that leave a margin of one cell on each side."""
        return [Text(" ") + line for line in self.wrapped(text, width - 2)]

    def spaced(self, paragraphs: Iterable[Text], width: int) -> list[Text]:
        """Return the lines of some paragraphs, with a blank line before each."""
        lines = []
        for paragraph in paragraphs:
            lines += [Text(), *self.paragraph(paragraph, width)]
        return lines

    def hanging(self, prefix: Text, text: Text, width: int) -> list[Text]:
        """Break a text into lines that start after a prefix, which is on the first line only."""
        first, *rest = self.wrapped(text, width - prefix.cell_len)
        indent = Text(" " * prefix.cell_len)
        return [prefix + first, *(indent + line for line in rest)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        line = self.line_at(y) or Text()
        segments = list(Text.assemble(line).render(self.app.console))
        segments = Segment.adjust_line_length(segments, width)
        joined = Segment.simplify(_with_blanks_restyled(segments))
        return Strip(Segment.apply_style(joined, self.visual_style.rich_style), width)


def _with_blanks_restyled(segments: Iterable[Segment]) -> Iterator[Segment]:
    """Give each blank the style before it, if neither style shows on a blank.

    They can then be joined, and each segment less is an escape sequence less for the terminal.
    """
    style = None
    for segment in segments:
        if not segment.text.isspace() or _shows_on_blank(style) or _shows_on_blank(segment.style):
            style = segment.style
        yield Segment(segment.text, style)


def _shows_on_blank(style: Style | None) -> bool:
    if not style:
        return False
    return bool(style.reverse or style.underline or style.strike or style.bgcolor or style.meta)
