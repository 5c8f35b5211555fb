"""Writing characters in each format. A spreadsheet is the GM's, and a piece is for everyone."""

from collections.abc import Sequence
from typing import NamedTuple

from aoe_tui.core.messages import Message
from aoe_tui.forms.sheet_text import sheet_text
from aoe_tui.session.table import Table
from data.exchange.columns import columns_of
from data.exchange.formats import ccfolia, delimited, roster, udonarium
from data.exchange.sharing import SharedPieces
from data.exchange.sheet_records import roster_record


class Export(NamedTuple):
    """A file, and what the GM should know of it."""

    contents: bytes
    notices: Sequence[Message] = ()


def export_characters(table: Table, file_format: str, names: Sequence[str] = ()) -> Export:
    """Export the named or everyone, as `lines`, `ccfolia`, `udonarium`, `csv` or `xlsx`."""
    if file_format in ("ccfolia", "udonarium"):
        return _export_pieces(table, names, for_udonarium=file_format == "udonarium")
    characters = table.sheets(names) if names else table.state.everyone
    if file_format == "lines":
        return Export("\n".join(sheet_text(table, who) for who in characters).encode())
    records = [roster_record(table, who) for who in characters]
    rows = roster.to_rows(columns_of(table.game), records)
    if file_format == "csv":
        return Export(delimited.write(rows))
    from data.exchange.formats import workbook

    return Export(workbook.write(rows))


def _export_pieces(table: Table, names: Sequence[str], *, for_udonarium: bool) -> Export:
    shared = SharedPieces(table, names, for_udonarium=for_udonarium)
    write = udonarium.write if for_udonarium else ccfolia.write
    return Export(write(shared.records), shared.notices())
