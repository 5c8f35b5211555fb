"""Rows as CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from aoe_tui.core.messages import Refusal
from aoe_tui.session.user_files import MAX_FILE_BYTES
from data.exchange.columns import Columns
from data.exchange.formats.roster import HEADER_WITHIN, Allowance, Rows, find_header
from data.exchange.records import is_integer

_DELIMITERS = ",\t;"
_HEAD = 100_000
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")

csv.field_size_limit(MAX_FILE_BYTES)


def known_headings(columns: Columns, text: str) -> dict[str, int]:
    """For each delimiter, how many fields its header would have."""
    heads = {each: list(islice(_reader(text[:_HEAD], each), HEADER_WITHIN)) for each in _DELIMITERS}
    return {
        each: header.known if (header := find_header(columns, rows)) else 0
        for each, rows in heads.items()
    }


def read(columns: Columns, text: str) -> Rows:
    known = known_headings(columns, text)
    return Allowance().take(_rows(text, max(known, key=known.__getitem__)))


def write(rows: Rows) -> bytes:
    """With the byte order mark that Excel needs to read UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_guarded, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Strictly, since a quote that is left open would swallow the rows below it."""
    done = 0
    try:
        for row in _reader(text, delimiter, strict=True):
            yield [
                cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in row
            ]
            done += 1
    except csv.Error:
        raise Refusal("exchange.bad-quote", row=done + 1) from None


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not is_integer(cell) else cell
