"""Rows as XLSX."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl import Workbook, load_workbook

from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from data.exchange.formats.archive import xml_safe, zipped
from data.exchange.formats.roster import Allowance, Rows, letter, row_place
from data.exchange.records import is_integer, located

LONGEST_CELL = 32_767
MAX_SHEETS = 100

_SHEET = re.compile(rb"[<:]sheet\s")


def read(parts: Mapping[str, bytes]) -> dict[str, Rows]:
    """The visible sheets. openpyxl is given only the parts that were unpacked within the limits."""
    if sum(len(_SHEET.findall(part)) for part in parts.values()) > MAX_SHEETS:
        raise Refusal("exchange.sheets", most=MAX_SHEETS)
    contents, allowance = zipped(parts), Allowance()
    try:
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(
                    io.BytesIO(contents), read_only=True, data_only=only, keep_links=False
                )
                for only in (True, False)
            )
            return {
                printable(sheet.title): allowance.take(_rows(sheet, twin))
                for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
                if sheet.sheet_state == "visible"
            }
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged part.
        raise Refusal("exchange.bad-workbook", cause=printable(str(error))) from None


def write(rows: Rows) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "roster", "B2"
    for number, row in enumerate(rows, 1):
        for at, text in enumerate(row):
            if len(text) > LONGEST_CELL:
                raise Refusal("exchange.long-cell", name=row[0], most=LONGEST_CELL)
            if is_integer(text):
                sheet.cell(number, at + 1, int(text))
            elif text:
                cell = sheet.cell(number, at + 1, xml_safe(text))
                cell.data_type, cell.quotePrefix = "s", True
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _rows(sheet: Any, formulas: Any) -> Iterator[list[str]]:
    """A sheet's declared size is not to be trusted."""
    sheet.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, twins) in enumerate(zip(sheet.rows, formulas.rows, strict=True), 1):
        for at, (cell, twin) in enumerate(zip(row, twins, strict=True)):
            if twin.data_type == "f" and cell.value is None and cell.data_type == "n":
                with located(row_place(number, printable(sheet.title))):
                    raise Refusal("exchange.formula", column=letter(at))
        yield ["" if cell.value is None else str(cell.value) for cell in row]
