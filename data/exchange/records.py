"""A character as every format has them: a name, labelled values, a palette, and lines for the rest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.text import keyword, printable

CARRIER = "aoe-tui"
"""What marks the sheet's own lines in another tool's file."""


class Cell(NamedTuple):
    heading: str
    text: str
    column: str = ""
    """Its letter, in a roster."""


@dataclass
class Record:
    name: Cell
    cells: list[Cell] = field(default_factory=list)
    palette: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """Sheet commands without the character's name, so that they can be about no one else."""
    remarks: list[Cell] = field(default_factory=list)
    """Another tool's own values, which are extras even where a field has the same name."""
    place: Displayable = ""
    foreign: bool = True
    """What does not fit is kept if it is from another tool, and refused if it is from a roster."""

    def place_of(self, cell: Cell) -> Displayable:
        if not cell.column:
            return self.place
        return message("exchange.column", row=self.place, column=cell.column, heading=cell.heading)


@contextmanager
def located(place: Displayable) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal("exchange.at", place=place, reason=refusal.message) from None


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def lines_of(text: str) -> list[str]:
    return [line for each in split_lines(text) if (line := printable(each).strip())]


def one_line(text: str) -> str:
    return " / ".join(lines_of(text))


def plain_number(text: str) -> str:
    """`１０` and `10.0` as `10`. Any other text stays as it is."""
    match = re.fullmatch(r"([+-]?[0-9]+)(\.00?)?", keyword(text))
    return match[1] if match else text


def maximum_of(heading: str) -> str:
    return f"{heading} max"


def gauge(heading: str, now: str, most: str) -> list[Cell]:
    """Another tool's bar. A maximum of 0 is how they write that it has none."""
    most = "" if plain_number(most) == "0" else most
    return [Cell(heading, now or most), Cell(maximum_of(heading), most)]


def gauges_and_values(cells: Sequence[Cell]) -> tuple[list[tuple[str, int, int]], list[Cell]]:
    """The numbers that have a maximum beside them, and the other cells."""
    numbers = {cell.heading: int(cell.text) for cell in cells if is_integer(cell.text)}
    gauges: list[tuple[str, int, int]] = []
    used: set[str] = set()
    for heading, now in numbers.items():
        pair = (heading, maximum_of(heading))
        if numbers.get(pair[1], 0) > 0 and used.isdisjoint(pair):
            gauges.append((heading, now, numbers[pair[1]]))
            used.update(pair)
    return gauges, [cell for cell in cells if cell.heading not in used]


def is_integer(text: str) -> bool:
    """Whether it is one that any tool can hold as a number and give back as the same text."""
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text))
