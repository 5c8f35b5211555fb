"""A roster: a row of headings, and a character on each row below it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.sheets.common_fields import KIND
from data.exchange.columns import LINES, NAME, PALETTE, Columns
from data.exchange.formats.archive import MAX_BYTES
from data.exchange.records import Cell, Record, lines_of, located, one_line

Rows: TypeAlias = Sequence[Sequence[str]]

MAX_ROWS = 20_000
MAX_CELLS = 500_000
HEADER_WITHIN = 30


class Header(NamedTuple):
    known: int
    """How many of its headings name a field."""
    at: int


def find_header(columns: Columns, rows: Rows) -> Header | None:
    """Of the first rows that have a name column, the one with the most fields."""
    keys = (
        {columns.key(one_line(text)) for text in row} - {None}
        for row in islice(rows, HEADER_WITHIN)
    )
    found = (Header(len(row), at) for at, row in enumerate(keys) if NAME in row)
    return max(found, key=lambda header: header.known, default=None)


class Allowance:
    """What one file may hold. A workbook's cells can share a text, and so add up to more than the file."""

    def __init__(self) -> None:
        self._rows, self._cells, self._characters = MAX_ROWS, MAX_CELLS, MAX_BYTES

    def take(self, rows: Iterator[Sequence[str]]) -> Rows:
        kept = []
        for row in rows:
            kept.append(row)
            self._rows -= 1
            self._cells -= len(row)
            self._characters -= sum(map(len, row))
            if min(self._rows, self._cells, self._characters) < 0:
                raise Refusal("exchange.rows", rows=MAX_ROWS, cells=MAX_CELLS, characters=MAX_BYTES)
        return kept


def read(columns: Columns, rows: Rows, sheet: str = "") -> Iterator[Record]:
    if not (header := find_header(columns, rows)):
        raise Refusal("exchange.no-header", rows=HEADER_WITHIN)
    headings = [" ".join(lines_of(text)) for text in rows[header.at]]
    keys = [columns.key(heading) for heading in headings]
    for number, row in enumerate(rows[header.at + 1 :], header.at + 2):
        if any(map(one_line, row)) and row != rows[header.at] and not _is_total(columns, keys, row):
            yield _record(headings, keys, row, row_place(number, sheet))


def row_place(number: int, sheet: str = "") -> Displayable:
    return (
        message("exchange.sheet-row", sheet=sheet, row=number)
        if sheet
        else message("exchange.row", row=number)
    )


def letter(at: int) -> str:
    return (letter(at // 26 - 1) if at >= 26 else "") + ascii_uppercase[at % 26]


def _is_total(columns: Columns, keys: list[str | None], row: Sequence[str]) -> bool:
    """A character who is called Total has a kind."""
    cells = dict(zip(keys, row, strict=False))
    return columns.is_total(cells.get(NAME, "")) and not cells.get(KIND.key, "").strip()


def _record(
    headings: list[str], keys: list[str | None], row: Sequence[str], place: Displayable
) -> Record:
    if any(map(one_line, row[len(headings) :])):
        with located(place):
            raise Refusal("exchange.long-row", column=letter(len(headings) - 1))
    named = keys.index(NAME)
    record = Record(Cell(headings[named], "", letter(named)), place=place, foreign=False)
    for at, (heading, key, text) in enumerate(zip(headings, keys, row, strict=False)):
        cell = Cell(heading or letter(at), text, letter(at))
        if at == named:
            record.name = cell
        elif key == PALETTE:
            record.palette += lines_of(text)
        elif key == LINES:
            record.lines += lines_of(text)
        else:
            record.cells.append(cell)
    return record


def rows_of(columns: Columns, records: Sequence[Record]) -> Rows:
    """Fields in the sheet's order, then extras, then what takes several lines."""
    order = {key: at for at, key in enumerate(columns.arguments)}
    used = dict.fromkeys(cell.heading for record in records for cell in record.cells)
    headings = sorted(
        used, key=lambda each: order.get((columns.key(each) or "").split(".")[0], len(order))
    )
    rows = [[NAME, *headings, PALETTE, LINES]]
    for record in records:
        texts = {cell.heading: cell.text for cell in record.cells}
        cells = (texts.get(heading, "") for heading in headings)
        rows.append([record.name.text, *cells, "\n".join(record.palette), "\n".join(record.lines)])
    return rows
