"""Recognising the format of a file or a paste, and reading it into a plan."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from aoe_tui.scenario.commands import is_scenario_file, save_command, title_of_file
from aoe_tui.session.table import Table
from aoe_tui.session.user_files import read_bytes
from data.exchange import file_types
from data.exchange.columns import Columns, columns_of
from data.exchange.formats import archive, ccfolia, delimited, lines, roster, udonarium
from data.exchange.plan import Plan
from data.exchange.records import Record, nonblank_lines

UTF8 = "utf-8"

_JSON_START = re.compile(r'[\[\s]*\{\s*"')
_XML_START = re.compile(r"\s*<(\?xml|!|character|room)")
_CODE_FENCE = re.compile(r"^```\w*(?=[\r\n]|$)", re.MULTILINE)
"""The Markdown around text that was copied from a chat."""
_LINE = re.compile(r"[^\r\n]+")
_WORKBOOK_PART = "[Content_Types].xml"
"""The file that tells an XLSX workbook from any other zip."""


def plan_from_files(
    table: Table, paths: Sequence[str], encoding: str = UTF8, palette_of: str | None = None
) -> Plan:
    """Return the plan for importing files.

    With `palette_of`, a file is that character's palette, whatever it looks like.
    """
    plan = Plan(table)
    for path in paths:
        contents = read_bytes(path)
        file_name = printable(PurePath(path).name)
        with plan.collecting_problems(file_name):
            if palette_of is not None:
                text = file_types.decode(contents, encoding)
                plan.add_palette(palette_of, nonblank_lines(delimited.unquote_cells(text)))
            elif is_scenario_file(path):
                text = file_types.decode(contents, encoding)
                plan.add_scenario(save_command(text, title_of_file(path)))
            elif archive.is_zip(contents):
                plan.add_records(file_name, _read_zip(columns_of(table.game), contents))
            else:
                _add_text(plan, file_name, file_types.decode(contents, encoding))
    return plan


def plan_from_text(table: Table, text: str) -> Plan:
    """Return the plan for importing pasted text."""
    plan = Plan(table)
    with plan.collecting_problems(""):
        _add_text(plan, "", text)
    return plan


def is_pasted(text: str) -> bool:
    """Return whether text is itself something to import, and not the path of a file."""
    if len(nonblank_lines(text)) > 1:
        return True
    text = delimited.unquote_cells(text.strip())
    return _is_json_or_xml(text) or _is_command_lines(text)


def _is_json_or_xml(text: str) -> bool:
    return bool(_JSON_START.match(text) or _XML_START.match(text))


def _add_text(plan: Plan, file_name: str, text: str) -> None:
    """Add text to a plan, in the format that it or its file's name shows. A paste has no name."""
    columns = columns_of(plan.game)
    path = PurePath(file_name)
    suffix = path.suffix.lower()
    text = _CODE_FENCE.sub("", text)
    unquoted = text if _is_json_or_xml(text) else delimited.unquote_cells(text)
    if suffix == ".json" or _JSON_START.match(unquoted):
        plan.add_records(file_name, ccfolia.read(unquoted))
    elif suffix == ".xml" or _XML_START.match(unquoted):
        plan.add_records(file_name, udonarium.read([unquoted]))
    elif suffix in (".csv", ".tsv") or delimited.looks_like_roster(columns, text):
        plan.add_records(file_name, roster.read(columns, delimited.read(columns, text)))
    elif _is_command_lines(unquoted):
        plan.add_lines(file_name, unquoted)
    elif "\0" in text:
        raise Refusal("exchange.not-text")
    elif suffix not in (".zip", ".xlsx") and plan.has_character(path.stem):
        plan.add_palette(path.stem, nonblank_lines(unquoted))
    elif file_name:
        raise Refusal("exchange.unknown-file")
    else:
        raise Refusal("exchange.unknown-text")


def _is_command_lines(text: str) -> bool:
    """Return whether the first line that is not blank or a comment is an `add` or a `define`."""
    for match in _LINE.finditer(text):
        line = match[0]
        if not is_blank(line):
            return lines.starts_a_file(line)
    return False


def _read_zip(columns: Columns, contents: bytes) -> Iterator[Record]:
    """Yield the characters of a zip, which is an XLSX workbook or one of Udonarium's saves."""
    parts = archive.unzipped(contents, _is_needed)
    file_types.refuse_other_spreadsheets(parts)
    if not parts:
        raise Refusal("exchange.unknown-zip")
    if _WORKBOOK_PART in parts:
        yield from _read_workbook(columns, parts)
    else:
        yield from udonarium.read(_zipped_text(name, part) for name, part in parts.items())


def _zipped_text(name: str, part: bytes) -> str:
    """Return the text of a file in one of Udonarium's saves, which are always UTF-8."""
    try:
        return part.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("file.not-utf8", path=printable(name)) from None


def _read_workbook(columns: Columns, parts: dict[str, bytes]) -> Iterator[Record]:
    """Yield the characters of each worksheet that is a roster."""
    from data.exchange.formats import workbook

    rosters = {}
    for title, rows in workbook.read(parts).items():
        if roster.find_header(columns, rows):
            rosters[title] = rows
    if not rosters:
        raise Refusal("exchange.no-header", rows=roster.MAX_HEADER_ROW)
    for title, rows in rosters.items():
        yield from roster.read(columns, rows, title if len(rosters) > 1 else "")


def _is_needed(name: str) -> bool:
    """Return whether to unpack a file: XML, but not a room's chat or what macOS adds to a zip."""
    if name.startswith("__MACOSX") or name == "chat.xml":
        return False
    return name.lower().endswith((".xml", ".rels")) or file_types.marks_other_spreadsheet(name)
