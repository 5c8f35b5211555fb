"""Turning a file into text, and saying what a file is that cannot be imported."""

import codecs
from collections.abc import Collection

from aoe_tui.core.messages import Refusal

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""How an `.xls` file starts, and any workbook that has a password."""
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_OTHER_SPREADSHEETS = {
    "META-INF/manifest.xml": "OpenDocument (.ods)",
    "xl/_rels/workbook.bin.rels": "Excel (.xlsb)",
    "Index/Document.iwa": "Numbers",
}
"""The zipped spreadsheets that are not read, each by a file that only it holds."""


def decode(contents: bytes, encoding: str) -> str:
    """Return a file's text without any byte order mark, or refuse with the cause."""
    if contents.startswith(_OLE_SIGNATURE):
        raise Refusal("exchange.old-excel")
    try:
        is_utf16 = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
        if contents.startswith(_UTF16_MARKS) and not is_utf16:
            raise Refusal("exchange.utf16")
        return contents.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refusal("exchange.no-encoding", encoding=encoding) from None
    except ValueError:
        if b"\0" in contents:
            raise Refusal("exchange.not-text") from None
        raise Refusal("exchange.undecodable", encoding=encoding) from None


def marks_other_spreadsheet(name: str) -> bool:
    """Return whether this file of a zip shows it to be a spreadsheet that is not read."""
    return name in _OTHER_SPREADSHEETS


def refuse_other_spreadsheets(names: Collection[str]) -> None:
    """Refuse a zip whose files show it to be a spreadsheet other than XLSX."""
    for name, form in _OTHER_SPREADSHEETS.items():
        if name in names:
            raise Refusal("exchange.other-spreadsheet", form=form)
