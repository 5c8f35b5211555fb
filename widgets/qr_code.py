"""A QR code, drawn with two of its squares to a cell."""

from collections.abc import Sequence
from itertools import zip_longest

import segno
from rich.style import Style
from rich.text import Text
from textual.filter import LineFilter

from widgets.lines import Lines

_BLACK = "color(16)"
_WHITE = "color(231)"
"""These two lie outside the sixteen colours that a terminal's theme can change."""


class QrCode(Lines):
    """Shows a text as black on white, inside the quiet zone that scanners need."""

    def show(self, text: str | None, max_width: int, max_height: int) -> bool:
        """Show a text's code and return True. With no text or too little room, take no space."""
        lines = _drawn(text) if text else []
        fits = bool(lines) and len(lines) <= max_height and lines[0].cell_len <= max_width
        self.display = fits
        if fits:
            self.styles.width = lines[0].cell_len
        self.draw(lambda width: lines if fits else [])
        return fits

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Keep the colours even under `NO_COLOR`, since they are the code."""
        return ()


def _drawn(text: str) -> list[Text]:
    """Return the code's lines. The background does most of it, so no gap shows between rows."""
    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter()]
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        line = Text()
        for is_top_dark, is_bottom_dark in zip(upper, lower, strict=True):
            paper, ink = (_BLACK, _WHITE) if is_top_dark else (_WHITE, _BLACK)
            glyph = " " if is_top_dark == is_bottom_dark else "▄"
            line.append(glyph, Style(color=ink, bgcolor=paper))
        lines.append(line)
    return lines
