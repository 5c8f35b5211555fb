"""Records to and from a roster: a row of headings, and a character on each row below it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.sheets.common_fields import KIND
from data.exchange.columns import LINES, NAME, PALETTE, Columns, field_key_of
from data.exchange.formats.archive import MAX_BYTES
from data.exchange.records import Cell, Record, located, nonblank_lines, one_line

Rows: TypeAlias = Sequence[Sequence[str]]

MAX_ROWS = 20_000
MAX_CELLS = 500_000
MAX_HEADER_ROW = 30
"""The last row on which a header is looked for."""


class Header(NamedTuple):
    """Where a roster's row of headings is, and how many of the game's columns it names."""

    row_index: int
    known_columns: int


class SizeBudget:
    """How many more rows, cells and characters of text one file may hold.

    A workbook's cells can share a text, so they can add up to more than the size of the file.
    """

    def __init__(self) -> None:
        self._rows_left = MAX_ROWS
        self._cells_left = MAX_CELLS
        self._characters_left = MAX_BYTES

    def take(self, rows: Iterator[Sequence[str]]) -> Rows:
        """Return the rows as a list, or refuse as soon as they go over the budget."""
        taken = []
        for row in rows:
            taken.append(row)
            self._rows_left -= 1
            self._cells_left -= len(row)
            self._characters_left -= sum(map(len, row))
            if min(self._rows_left, self._cells_left, self._characters_left) < 0:
                raise Refusal("exchange.rows", rows=MAX_ROWS, cells=MAX_CELLS, characters=MAX_BYTES)
        return taken


def find_header(columns: Columns, rows: Rows) -> Header | None:
    """Return the header: of the first rows that have a name column, the one that names the most."""
    candidates = []
    for index, row in enumerate(islice(rows, MAX_HEADER_ROW)):
        keys = {columns.key_of(one_line(text)) for text in row} - {None}
        if NAME in keys:
            candidates.append(Header(index, known_columns=len(keys)))
    return max(candidates, key=lambda header: header.known_columns, default=None)


def read(columns: Columns, rows: Rows, worksheet: str = "") -> Iterator[Record]:
    """Yield a record for each row below the header, but for blanks, totals and repeated headers."""
    header = find_header(columns, rows)
    if header is None:
        raise Refusal("exchange.no-header", rows=MAX_HEADER_ROW)
    header_row = rows[header.row_index]
    headings = [" ".join(nonblank_lines(text)) for text in header_row]
    keys = [columns.key_of(heading) for heading in headings]
    for index in range(header.row_index + 1, len(rows)):
        row = rows[index]
        if _is_blank(row) or row == header_row or _is_total(columns, keys, row):
            continue
        yield _record(headings, keys, row, row_place(index + 1, worksheet))


def to_rows(columns: Columns, records: Sequence[Record]) -> Rows:
    """Return a roster: the name, fields in the sheet's order, extras, the palette and the lines."""
    headings = _sorted_headings(columns, records)
    rows = [[NAME, *headings, PALETTE, LINES]]
    for record in records:
        texts = {cell.heading: cell.text for cell in record.cells}
        cells = [texts.get(heading, "") for heading in headings]
        rows.append([record.name.text, *cells, "\n".join(record.palette), "\n".join(record.lines)])
    return rows


def row_place(number: int, worksheet: str = "") -> Displayable:
    """Return how a refusal names a row, with its worksheet if one is given."""
    if worksheet:
        return message("exchange.sheet-row", sheet=worksheet, row=number)
    return message("exchange.row", row=number)


def column_letter(index: int) -> str:
    """Return a column's name in a spreadsheet: `A` for 0, `Z` for 25 and `AA` for 26."""
    laps, position = divmod(index, len(ascii_uppercase))
    prefix = column_letter(laps - 1) if laps > 0 else ""
    return prefix + ascii_uppercase[position]


def _is_blank(cells: Sequence[str]) -> bool:
    return not any(one_line(text) for text in cells)


def _is_total(columns: Columns, keys: list[str | None], row: Sequence[str]) -> bool:
    """Return whether a row holds totals. One that has a kind is a character called Total."""
    texts = dict(zip(keys, row, strict=False))
    return columns.means_total(texts.get(NAME, "")) and not texts.get(KIND.key, "").strip()


def _record(
    headings: list[str], keys: list[str | None], row: Sequence[str], place: Displayable
) -> Record:
    """Return the record of a row, or refuse one that runs past the last heading."""
    if not _is_blank(row[len(headings) :]):
        with located(place):
            raise Refusal("exchange.long-row", column=column_letter(len(headings) - 1))
    name_index = keys.index(NAME)
    no_name = Cell(headings[name_index], "", column_letter(name_index))  # The row may stop short.
    record = Record(no_name, place=place, from_other_tool=False)
    for index, (heading, key, text) in enumerate(zip(headings, keys, row, strict=False)):
        letter = column_letter(index)
        cell = Cell(heading or letter, text, letter)
        if index == name_index:
            record.name = cell
        elif key == PALETTE:
            record.palette += nonblank_lines(text)
        elif key == LINES:
            record.lines += nonblank_lines(text)
        else:
            record.cells.append(cell)
    return record


def _sorted_headings(columns: Columns, records: Sequence[Record]) -> list[str]:
    """Return each heading of the records once: fields in the sheet's order, and then extras."""
    field_ranks = {key: index for index, key in enumerate(columns.arguments)}

    def rank(heading: str) -> int:
        field_key = field_key_of(columns.key_of(heading) or "")
        return field_ranks.get(field_key, len(field_ranks))

    headings = dict.fromkeys(cell.heading for record in records for cell in record.cells)
    return sorted(headings, key=rank)
