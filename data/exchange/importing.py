"""Telling what a file or a paste is, and handing it to its reader."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from aoe_tui.session.table import Table
from aoe_tui.session.user_files import read_bytes
from data.exchange.columns import Columns, columns_of
from data.exchange.formats import archive, ccfolia, delimited, lines, roster, udonarium
from data.exchange.plan import Plan
from data.exchange.records import Record, lines_of

UTF8 = "utf-8"

_JSON = re.compile(r'[\[\s]*\{\s*"')
_XML = re.compile(r"\s*<(\?xml|!|character|room)")
_FENCE = re.compile(r"^```\w*(?=[\r\n]|$)", re.MULTILINE)
"""Around what was copied from a chat."""
_LINE = re.compile(r"[^\r\n]+")


def from_files(
    table: Table, paths: Sequence[str], encoding: str = UTF8, palette_of: str | None = None
) -> Plan:
    """With `palette_of`, the file is that character's palette, whatever it looks like."""
    plan = Plan(table)
    for path in paths:
        contents, name = read_bytes(path), printable(PurePath(path).name)
        with plan.noting_problems(name):
            if palette_of is not None:
                plan.add_palette(palette_of, lines_of(_decoded(contents, encoding)))
            elif archive.is_zip(contents):
                plan.add_records(name, _from_zip(columns_of(table.game), contents))
            else:
                _add_text(plan, name, _decoded(contents, encoding))
    return plan


def from_text(table: Table, text: str) -> Plan:
    plan = Plan(table)
    with plan.noting_problems(""):
        _add_text(plan, "", text)
    return plan


def is_pasted(text: str) -> bool:
    """Whether it is something to import in itself, and not a path."""
    return (
        len(lines_of(text)) > 1
        or bool(_JSON.match(text) or _XML.match(text))
        or _starts_a_sheet(text)
    )


def _decoded(contents: bytes, encoding: str) -> str:
    try:
        return contents.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refusal("exchange.no-encoding", encoding=encoding) from None
    except ValueError:
        raise Refusal("exchange.undecodable", encoding=encoding) from None


def _add_text(plan: Plan, name: str, text: str) -> None:
    path, columns = PurePath(name), columns_of(plan.game)
    suffix, text = path.suffix.lower(), _FENCE.sub("", text)
    if suffix == ".json" or _JSON.match(text):
        plan.add_records(name, ccfolia.read(text))
    elif suffix == ".xml" or _XML.match(text):
        plan.add_records(name, udonarium.read([text]))
    elif suffix in (".csv", ".tsv") or max(delimited.known_headings(columns, text).values()) > 1:
        plan.add_records(name, roster.read(columns, delimited.read(columns, text)))
    elif _starts_a_sheet(text):
        plan.add_lines(text)
    elif suffix not in (".zip", ".xlsx") and plan.knows(path.stem):
        plan.add_palette(path.stem, lines_of(text))
    else:
        raise Refusal("exchange.unknown-file" if name else "exchange.unknown-text")


def _starts_a_sheet(text: str) -> bool:
    first = next((line[0] for line in _LINE.finditer(text) if not is_blank(line[0])), "")
    return lines.verb_of(first) == lines.ADD


def _from_zip(columns: Columns, contents: bytes) -> Iterator[Record]:
    parts = archive.unzipped(contents, _is_wanted)
    if "[Content_Types].xml" not in parts:
        yield from udonarium.read(_decoded(part, UTF8) for part in parts.values())
        return
    from data.exchange.formats import workbook

    sheets = {
        name: rows
        for name, rows in workbook.read(parts).items()
        if roster.find_header(columns, rows)
    }
    if not sheets:
        raise Refusal("exchange.no-header", rows=roster.HEADER_WITHIN)
    for name, rows in sheets.items():
        yield from roster.read(columns, rows, name if len(sheets) > 1 else "")


def _is_wanted(name: str) -> bool:
    """Not a room's images or its chat, nor what macOS adds to a zip."""
    return (
        name.lower().endswith((".xml", ".rels"))
        and not name.startswith("__MACOSX")
        and name != "chat.xml"
    )
