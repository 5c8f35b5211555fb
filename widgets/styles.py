"""How text is marked. These are the terminal's own colours, so they suit light and dark alike."""

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

QUIET = Style(dim=True)
STRONG = Style(bold=True)
HEADING = Style(color="cyan", bold=True)
RULE = Style(color="cyan", dim=True)
KEY = Style(color="cyan", bold=True)
SELECTED = Style(reverse=True)
GOOD = Style(color="green")
WARNING = Style(color="yellow", bold=True)
BAD = Style(color="red", bold=True)
SERIES = [
    Style(color=name, bold=True) for name in ("green", "yellow", "magenta", "cyan", "red", "blue")
]


def fitted(text: Text, width: int) -> Text:
    """Exactly so many cells wide."""
    text = text.copy()
    text.truncate(max(0, width), overflow="ellipsis", pad=True)
    return text


def name_in(name: str, width: int, style: Style | str = "") -> Text:
    """A name that is too long loses its middle, so that numbered copies can still be told apart."""
    if cell_len(name) > width:
        name = (
            f"{set_cell_size(name, max(0, width - 1 - cell_len(name[-2:]))).rstrip()}~{name[-2:]}"
        )
    return fitted(Text(name, style), width)


def rule(title: str, width: int) -> Text:
    line = Text.assemble(("─ ", RULE), (f"{title} ", HEADING)) if title else Text()
    return fitted(line.append("─" * (width - line.cell_len), RULE), width)


def spread(left: Text, right: Text, width: int) -> Text:
    """One text at each end of a line. The left one is cut short to make room."""
    return Text.assemble(fitted(left, width - right.cell_len - 1), " ", right)


def meter(value: int, most: int, width: int = 6, style: Style | None = None) -> Text:
    filled = -(-value * width // most) if most else 0
    style = style or (GOOD if 2 * value > most else WARNING if 4 * value > most else BAD)
    return Text.assemble(("#" * filled, style), ("." * (width - filled), QUIET))
