"""A workbook's cells are read as the spreadsheet shows them."""

import io
from datetime import datetime, time

import pytest
from openpyxl import Workbook

from data.exchange.formats.archive import unzipped, zipped
from tests.support.tables import table_with

APRIL_6 = datetime(2026, 4, 6)


def workbook_with(heading, value, number_format):
    """Return a roster of one enemy, who has one cell under this heading."""
    book = Workbook()
    book.active.append(["name", "kind", heading])
    book.active.append(["Imp", "enemy", value])
    book.active["C2"].number_format = number_format
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (APRIL_6, "m/d", "4/6"),
        (APRIL_6, "d-mmm", "6-Apr"),
        (APRIL_6, 'm"月"d"日";@', "4月6日"),
        (APRIL_6, "[$-409]yyyy\\-mm\\-dd", "2026-04-06"),
        (APRIL_6, "mm-dd-yy", "2026/4/6"),
        (time(1, 2), "h:mm", "1:02"),
        (time(13, 2), "h:mm AM/PM", "1:02 PM"),
        (0.5, "0%", "50%"),
        (0.125, "0.00%", "12.50%"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (-1200, "#,##0_);[Red](#,##0)", "-1200"),
        (7, "000", "007"),
        (3, "\\+0;\\-0", "+3"),
        (True, "General", "TRUE"),
        ("'+1d4", "General", "+1d4"),
        ("'tis", "General", "'tis"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(import_file, value, number_format, shown):
    table = table_with()
    import_file(table, workbook_with("note", value, number_format))
    assert table.who("Imp").extras == {"note": shown}


def test_hp_that_became_a_date_is_read_if_it_still_shows_as_typed(import_file):
    table = table_with()
    import_file(table, workbook_with("HP", APRIL_6, "m/d"))
    assert (table.who("Imp").hp, table.who("Imp").max_hp) == (4, 6)


@pytest.mark.parametrize("number_format", ["d-mmm", "yyyy/m/d", 'm"月"d"日"'])
def test_hp_that_shows_as_a_date_is_refused_with_the_cause(import_file, number_format):
    report = import_file(table_with(), workbook_with("HP", APRIL_6, number_format))
    assert "is a date. A spreadsheet turns 4/6 into one" in report


def test_a_date_in_a_built_in_format_of_japanese_excel_is_not_taken_for_a_number(import_file):
    parts = unzipped(workbook_with("HP", APRIL_6, "d-mmm"), lambda name: True)
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b'numFmtId="16"', b'numFmtId="56"')
    assert "column C (HP): 4月6日 is a date" in import_file(table_with(), zipped(parts))
