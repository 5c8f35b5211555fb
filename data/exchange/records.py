"""The record of a character that every format is read into and written from, and its text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.text import keyword, printable

LINES_MARKER = "aoe-tui"
"""What marks a record's `lines` in another tool's file."""
LINE_JOINER = " / "
"""What stands for a line break in a text that has to be one line."""
NO_MAXIMUM = "0"
"""How other tools write that a gauge has no maximum."""

_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Cell(NamedTuple):
    """One value of a character, as text under a heading."""

    heading: str
    text: str
    column: str = ""
    """The letter of its column, if it is from a roster."""


class Gauge(NamedTuple):
    """A number with a maximum, which other tools draw as a bar."""

    heading: str
    value: int
    maximum: int


@dataclass
class Record:
    """A character as a file has them: a name, cells, a palette, and command lines for the rest."""

    name: Cell
    cells: list[Cell] = field(default_factory=list)
    palette: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """Sheet commands without the character's name, so that they can be about no one else."""
    extras: list[Cell] = field(default_factory=list)
    """Another tool's own values, which stay extras even where a field has the same name."""
    memo: str = ""
    additions: list[Cell] = field(default_factory=list)
    """Plain values that an export adds for the other tool's sake, and an import takes back."""
    place: Displayable = ""
    """Where it is in its file, for a refusal to name."""
    from_other_tool: bool = True
    """If so, a cell that does not fit its field is kept as an extra. In a roster it is refused."""
    secret: bool = False
    """Whether the other tool keeps their piece from the players."""
    hidden: bool = False
    """Whether the players are not even to know that they exist."""
    deleted: bool = False
    """Whether their piece was deleted in the other tool, which still saves it with the room."""

    def place_of(self, cell: Cell) -> Displayable:
        """Return where a cell is in the file: the record's place, and the column if it has one."""
        if not cell.column:
            return self.place
        return message("exchange.column", row=self.place, column=cell.column, heading=cell.heading)


@contextmanager
def located(place: Displayable) -> Iterator[None]:
    """Put a place in the file before the reason of any refusal that the block raises."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("exchange.at", place=place, reason=refusal.message) from None


def split_lines(text: str) -> list[str]:
    """Split text at Unix, Windows and old Mac line ends, and at nothing else."""
    return re.split(r"\r\n|\r|\n", text)


def nonblank_lines(text: str) -> list[str]:
    """Return the lines that have something on them, stripped and made printable."""
    lines = [printable(line).strip() for line in split_lines(text)]
    return [line for line in lines if line]


def one_line(text: str) -> str:
    """Return the text on one line, with a slash where each line ended."""
    return LINE_JOINER.join(nonblank_lines(text))


def is_one_clean_line(text: str) -> bool:
    """Return whether an import would leave the text as it is, and not skip it as empty."""
    return bool(text) and one_line(text) == text


def xml_safe(text: str) -> str:
    """Return text without the characters that XML cannot hold."""
    return _NOT_ALLOWED_IN_XML.sub("", text)


def plain_number(text: str) -> str:
    """Return `10` for a whole number written like `１０` or `10.0`, and other text as it is."""
    match = re.fullmatch(r"([+-]?[0-9]+)(\.00?)?", keyword(text))
    return match[1] if match else text


def is_portable_integer(text: str) -> bool:
    """Return whether any tool can hold the text as a number and give the same text back."""
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text))


def maximum_heading(heading: str) -> str:
    """Return the heading of a value's maximum, such as `HP max` for `HP`."""
    return f"{heading} max"


def gauge_cells(heading: str, value: str, maximum: str) -> list[Cell]:
    """Return the two cells of another tool's gauge. One that has no value is full."""
    if not value and not maximum:
        return []
    return [Cell(heading, value or maximum), Cell(maximum_heading(heading), maximum or NO_MAXIMUM)]


def split_gauges(cells: Sequence[Cell]) -> tuple[list[Gauge], list[Cell]]:
    """Return a gauge for each number that has a maximum among the cells, and the other cells."""
    numbers = {cell.heading: int(cell.text) for cell in cells if is_portable_integer(cell.text)}
    gauges = []
    used_headings: set[str] = set()
    for heading, value in numbers.items():
        maximum = numbers.get(maximum_heading(heading), -1)
        headings = {heading, maximum_heading(heading)}
        if maximum >= 0 and used_headings.isdisjoint(headings):
            gauges.append(Gauge(heading, value, maximum))
            used_headings |= headings
    return gauges, [cell for cell in cells if cell.heading not in used_headings]
