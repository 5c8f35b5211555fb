"""Reading and writing rows as CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from aoe_tui.core.messages import Refusal
from aoe_tui.session.user_files import MAX_FILE_BYTES
from data.exchange.columns import Columns
from data.exchange.formats.roster import MAX_HEADER_ROW, Rows, SizeBudget, find_header
from data.exchange.records import is_portable_integer

_DELIMITERS = ",\t;"
_SAMPLE_LENGTH = 100_000
"""How much of a text is searched for a header."""
_FORMULA_START = re.compile(r"'*[=+\-@＝＋－＠]")
"""What a spreadsheet takes for a formula, after any apostrophes that escape it."""
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')
"""A whole cell in quotes, between tabs or line ends. Its group is what the quotes hold."""

csv.field_size_limit(MAX_FILE_BYTES)


def looks_like_roster(columns: Columns, text: str) -> bool:
    """Return whether some delimiter gives the text a header with a name and another column."""
    return any(_count_known_columns(columns, text, delimiter) > 1 for delimiter in _DELIMITERS)


def read(columns: Columns, text: str) -> Rows:
    """Return the rows, split at the delimiter that gives the header the most known columns."""
    best = max(_DELIMITERS, key=lambda delimiter: _count_known_columns(columns, text, delimiter))
    return SizeBudget().take(_rows(text, best))


def unquote_cells(text: str) -> str:
    """Return text that was copied out of cells without the quotes that the spreadsheet added.

    It adds them only to a cell that holds a quote, a tab or a line break, so others are kept.
    """

    def unquoted(cell: re.Match[str]) -> str:
        if re.search('["\t\r\n]', cell[1]):
            return cell[1].replace('""', '"')
        return cell[0]

    return _QUOTED_CELL.sub(unquoted, text)


def write(rows: Rows) -> bytes:
    """Return the rows as CSV, with the byte order mark that Excel needs to read UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow([_escape_formula(cell) for cell in row])
    return buffer.getvalue().encode("utf-8-sig")


def _count_known_columns(columns: Columns, text: str, delimiter: str) -> int:
    """Return how many columns the header names if the text is split at this delimiter."""
    first_rows = list(islice(_reader(text[:_SAMPLE_LENGTH], delimiter), MAX_HEADER_ROW))
    header = find_header(columns, first_rows)
    return header.known_columns if header else 0


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    stream = io.StringIO(text, newline="")
    return csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield the rows. A quote that is left open is refused, as it would swallow the rows below."""
    row_number = 1
    try:
        for row in _reader(text, delimiter, strict=True):
            yield [unescape_formula(cell) for cell in row]
            row_number += 1
    except csv.Error:
        raise Refusal("exchange.bad-quote", row=row_number) from None


def _escape_formula(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if _FORMULA_START.match(cell) and not is_portable_integer(cell):
        return f"'{cell}"
    return cell


def unescape_formula(cell: str) -> str:
    """Return a cell without the apostrophe that an export puts before a formula's sign."""
    if _FORMULA_START.match(cell):
        return cell.removeprefix("'")
    return cell
