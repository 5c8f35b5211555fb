"""Reading and writing rows as an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl import Workbook, load_workbook

from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from data.exchange.formats.archive import zipped
from data.exchange.formats.cell_text import shown_text
from data.exchange.formats.delimited import unescape_formula
from data.exchange.formats.roster import Rows, SizeBudget, column_letter, row_place
from data.exchange.records import is_portable_integer, located, xml_safe

MAX_CELL_LENGTH = 32_767
MAX_SHEETS = 100

_SHEET_TAG = re.compile(rb"[<:]sheet\s")

# openpyxl's codes for the type of a cell. An empty cell counts as a number.
_FORMULA = "f"
_NUMBER = "n"
_STRING = "s"


def read(parts: Mapping[str, bytes]) -> dict[str, Rows]:
    """Return the rows of each visible worksheet, by its title.

    The parts are zipped again, so that openpyxl sees only what was unpacked within the limits.
    """
    if sum(len(_SHEET_TAG.findall(part)) for part in parts.values()) > MAX_SHEETS:
        raise Refusal("exchange.sheets", most=MAX_SHEETS)
    contents = zipped(parts)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _visible_sheets(contents)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged part.
        raise Refusal("exchange.bad-workbook", cause=printable(str(error))) from None


def write(rows: Rows) -> bytes:
    """Return a workbook of the rows. Text is marked as text, so that none is run as a formula."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "roster"
    sheet.freeze_panes = "B2"  # The headings and the names stay in view.
    for row_number, row in enumerate(rows, 1):
        for column_number, text in enumerate(row, 1):
            if len(text) > MAX_CELL_LENGTH:
                raise Refusal("exchange.long-cell", name=row[0], most=MAX_CELL_LENGTH)
            if is_portable_integer(text):
                sheet.cell(row_number, column_number, int(text))
            elif text:
                cell = sheet.cell(row_number, column_number, xml_safe(text))
                cell.data_type = _STRING
                cell.quotePrefix = True
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _visible_sheets(contents: bytes) -> dict[str, Rows]:
    """Read a workbook twice over, since openpyxl gives a cell's value or its formula, not both."""
    values = load_workbook(io.BytesIO(contents), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(contents), read_only=True, keep_links=False)
    budget = SizeBudget()
    sheets = {}
    for value_sheet, formula_sheet in zip(values.worksheets, formulas.worksheets, strict=True):
        if value_sheet.sheet_state == "visible":
            title = printable(value_sheet.title)
            sheets[title] = budget.take(_rows(title, value_sheet, formula_sheet))
    return sheets


def _rows(title: str, value_sheet: Any, formula_sheet: Any) -> Iterator[list[str]]:
    """Yield a worksheet's rows as text, and refuse a formula whose value was not saved."""
    # The size that a worksheet declares is not to be trusted.
    value_sheet.reset_dimensions()
    formula_sheet.reset_dimensions()
    row_pairs = zip(value_sheet.rows, formula_sheet.rows, strict=True)
    for row_number, (row, formula_row) in enumerate(row_pairs, 1):
        for index, (cell, formula_cell) in enumerate(zip(row, formula_row, strict=True)):
            is_empty = cell.value is None and cell.data_type == _NUMBER
            if is_empty and formula_cell.data_type == _FORMULA:
                with located(row_place(row_number, title)):
                    raise Refusal("exchange.formula", column=column_letter(index))
        yield [_text(cell) for cell in row]


def _text(cell: Any) -> str:
    """Return a cell's text, without the apostrophe that it kept if it was once in our CSV."""
    text = shown_text(cell)
    if text.startswith("'") and not cell.style_array.quotePrefix:
        return unescape_formula(text)
    return text
