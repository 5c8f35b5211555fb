"""What an export adds to a piece only for the other tool's sake, and how an import takes it back.

Each added value or palette line is listed in the piece by a checksum. So one that was edited in the
other tool is no longer listed, and is imported like any other.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from data.exchange.records import LINES_MARKER, Cell, Record, xml_safe

KNOWN_AS = "known-as"

_ADDED = f"{LINES_MARKER} added"
"""The label of the checksums of what was added."""
_ORIGINAL = f"{LINES_MARKER} line"
"""The label of a respelled line's checksum, followed by the line as it is here."""
_TRUE_NAME = f"{LINES_MARKER} name"


class PaletteLine(NamedTuple):
    """A line of an exported palette."""

    text: str
    original: str | None = None
    """The line as the sheet has it, or None if the export added it."""


def add_palette(record: Record, lines: Sequence[PaletteLine], values: Sequence[Cell]) -> None:
    """Give a record its palette and the values that it refers to, and list what was added."""
    record.palette = [line.text for line in lines]
    record.additions += values
    added = [_cell_checksum(cell) for cell in values]
    for line, checksum in zip(lines, _line_checksums(record.palette), strict=True):
        if line.original is None:
            added.append(checksum)
        elif line.original != line.text:
            record.additions.append(Cell(_ORIGINAL, f"{checksum} {line.original}"))
    if added:
        record.additions.append(Cell(_ADDED, " ".join(added)))


def disguise(record: Record, known_as: str) -> None:
    """Put the name that players know on a piece, where all can see it, and the true one inside."""
    record.additions.append(Cell(_TRUE_NAME, record.name.text))
    record.name = record.name._replace(text=known_as)


def take_back(record: Record) -> None:
    """Undo `add_palette` and `disguise` on a record that has been read."""
    added: Counter[str] = Counter()
    originals = {}
    cells = []
    for cell in record.cells:
        if cell.heading == _ADDED:
            added.update(cell.text.split())
        elif cell.heading == _ORIGINAL:
            checksum, _, original = cell.text.partition(" ")
            originals[checksum] = original
        elif cell.heading == _TRUE_NAME:
            cells.append(Cell(KNOWN_AS, record.name.text))
            record.name = record.name._replace(text=cell.text)
        else:
            cells.append(cell)
    record.cells = list(_without_added(cells, added))

    palette = []
    for line, checksum in zip(record.palette, _line_checksums(record.palette), strict=True):
        if checksum not in added:
            palette.append(originals.get(checksum) or line)
    record.palette = palette


def _without_added(cells: Iterable[Cell], added: Counter[str]) -> Iterator[Cell]:
    """Yield the cells, leaving out one for each time that its checksum is listed."""
    left = added.copy()
    for cell in cells:
        checksum = _cell_checksum(cell)
        if left[checksum]:
            left[checksum] -= 1
        else:
            yield cell


def _cell_checksum(cell: Cell) -> str:
    return _checksum(f"{cell.heading.strip()}={cell.text.strip()}")


def _line_checksums(lines: Iterable[str]) -> Iterator[str]:
    """Yield a checksum for each line. A line that comes again gets another."""
    counts: Counter[str] = Counter()
    for line in lines:
        counts[line] += 1
        yield _checksum(f"{counts[line]}:{line}")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(xml_safe(text).encode()):08x}"
