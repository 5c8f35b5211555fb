"""Writing characters in each format. A spreadsheet is the GM's, and a piece is for everyone."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.needs import needs_of
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.session.table import Table
from data.exchange.columns import columns_of
from data.exchange.definitions import define_commands
from data.exchange.formats import ccfolia, delimited, roster, udonarium
from data.exchange.ordering import in_working_order
from data.exchange.sharing import SharedPieces
from data.exchange.sheet_records import roster_record
from data.exchange.steps import Step


class Export(NamedTuple):
    """A file, and what the GM should know of it."""

    contents: bytes
    notices: Sequence[Message] = ()


def export_characters(table: Table, file_format: str, names: Sequence[str] = ()) -> Export:
    """Export the named or everyone, as `lines`, `ccfolia`, `udonarium`, `csv` or `xlsx`."""
    if file_format in ("ccfolia", "udonarium"):
        return _export_pieces(table, names, for_udonarium=file_format == "udonarium")
    characters = table.state.everyone
    definitions = table.state.definitions
    notices = []
    if names:
        named = table.sheets(names)
        definitions, entries = needs_of(table, named)
        characters = named + entries
        if entries:
            notices.append(message("carrying.brought", names=entries))
    if file_format == "lines":
        return Export(_lines(table, characters, definitions).encode(), notices)
    # The first row has every status, so that they keep their order and an unused one travels too.
    records = [roster_record(table, who, definitions) for who in characters[:1]]
    records += [roster_record(table, who) for who in characters[1:]]
    rows = roster.to_rows(columns_of(table.game), records)
    if file_format == "csv":
        return Export(delimited.write(rows), notices)
    from data.exchange.formats import workbook

    return Export(workbook.write(rows), notices)


def _lines(table: Table, characters: list[Character], definitions: list[NamedEffects]) -> str:
    """Return a script that builds them, with a blank line wherever it turns to another sheet."""
    steps = [Step("", command) for command in define_commands(table, definitions)]
    for number, who in enumerate(characters, 1):
        steps += [Step("", command, number) for command in commands_to_build(table, who)]
    paragraphs = []
    for _, group in groupby(in_working_order(steps), key=lambda step: step.part):
        paragraphs.append("".join(f"{table.format_command(step.command)}\n" for step in group))
    return "\n".join(paragraphs)


def _export_pieces(table: Table, names: Sequence[str], *, for_udonarium: bool) -> Export:
    shared = SharedPieces(table, names, for_udonarium=for_udonarium)
    write = udonarium.write if for_udonarium else ccfolia.write
    return Export(write(shared.records), shared.notices())
