"""Text styles, and small pieces of styled text that fit a width.

Red, green and magenta are the terminal's own. Its yellow and cyan often vanish on a light
background, so two fixed mid-tones, which can be read on black and on white, take their place.
"""

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from aoe_tui.core.grammar.value_types import LINE_BREAK

_AMBER = "color(136)"
_TEAL = "color(31)"

QUIET = Style(dim=True)
STRONG = Style(bold=True)
HEADING = Style(color=_TEAL, bold=True)
RULE = Style(dim=True)
KEY = Style(color=_TEAL, bold=True)
SELECTED = Style(reverse=True)
GOOD = Style(color="green")
WARNING = Style(color=_AMBER, bold=True)
BAD = Style(color="red", bold=True)
HIT = Style(color="red", bold=True, reverse=True)
SKILL = Style(color="magenta", bold=True)
FOUND = Style(color=_AMBER, bold=True, underline=True)
SERIES = [
    Style(color=name, bold=True) for name in ("green", _AMBER, "magenta", _TEAL, "red", "blue")
]


def fitted(text: Text, width: int) -> Text:
    """Return a copy of the text on one line, cut short or padded to exactly `width` cells."""
    text = text.copy()
    text.plain = text.plain.replace("\n", LINE_BREAK)
    text.truncate(max(0, width), overflow="ellipsis", pad=True)
    return text


def fitted_name(name: str, width: int, style: Style | str = "") -> Text:
    """Return a name in exactly `width` cells.

    One that is too long loses its middle, so that numbered copies can still be told apart.
    """
    if cell_len(name) > width:
        ending = "~" + name[-2:]
        beginning = set_cell_size(name, max(0, width - cell_len(ending)))
        name = beginning.rstrip() + ending
    return fitted(Text(name, style), width)


def rule(title: str, width: int) -> Text:
    """Return a horizontal line that starts with the title, if there is one."""
    line = Text.assemble(("─ ", RULE), (f"{title} ", HEADING)) if title else Text()
    line.append("─" * (width - line.cell_len), RULE)
    return fitted(line, width)


def at_both_ends(left: Text, right: Text, width: int) -> Text:
    """Return a line with a text at each end. The left one is cut short to make room."""
    return Text.assemble(fitted(left, width - right.cell_len - 1), " ", right)


def meter(value: int, maximum: int, width: int = 6, style: Style | None = None) -> Text:
    """Return a bar such as `####..`. Without a style, its colour says how full it is."""
    filled = 0
    if maximum:
        filled = (value * width + maximum - 1) // maximum  # Rounded up, so that 1 HP shows.
    style = style or _meter_style(value, maximum)
    return Text.assemble(("#" * filled, style), ("." * (width - filled), QUIET))


def _meter_style(value: int, maximum: int) -> Style:
    """Return green above a half, amber above a quarter, and otherwise red."""
    if 2 * value > maximum:
        return GOOD
    if 4 * value > maximum:
        return WARNING
    return BAD
