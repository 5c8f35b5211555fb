"""CCFOLIA's clipboard JSON. It is written with the documented types, and read loosely."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.stored import Json
from aoe_tui.core.text import keyword
from data.exchange import additions
from data.exchange.memos import memo_cells, memo_of
from data.exchange.records import (
    LINES_MARKER,
    Cell,
    Record,
    gauge_cells,
    is_one_clean_line,
    located,
    nonblank_lines,
    plain_number,
    split_gauges,
)

_LINES_START = f"[{LINES_MARKER}]"
"""What comes before a record's lines in a piece's memo."""
_LINES_END = f"[/{LINES_MARKER}]"
_OWN_VALUES = {
    "initiative": re.compile(r"-?([1-9][0-9]{0,8}|(0|[1-9][0-9]{0,8})\.[0-9]{0,3}[1-9])"),
    "color": re.compile(r"#[0-9A-Fa-f]{3,8}|[a-z]+|rgba?\(.*\)"),
    "externalUrl": re.compile(r"(?!0$).+"),
}
"""The keys of a piece that are kept as extras, each with the texts that can go back into it."""
_NOT_SPACE = re.compile(r"\S")
_SHEET_KEYS = {"name", "memo", "status", "params", "commands", "secret", "invisible", "hideStatus"}
_BOARD_KEYS = {"x", "y", "z", "angle", "width", "height", "owner", "roomId", "iconUrl", "faces"}
"""The keys that place and draw a piece on CCFOLIA's board, which an import drops."""


def read(text: str) -> Iterator[Record]:
    """Yield the characters of the text, which has them in a list or one after another."""
    for number, piece in enumerate(_pieces(text), 1):
        place = message("exchange.character", number=number)
        with located(place):
            record = _record(piece, place)
        yield record


def write(records: Sequence[Record]) -> bytes:
    """Return a line of JSON for each character, since CCFOLIA takes one in each paste."""
    lines = []
    for record in records:
        piece = {"kind": "character", "data": _piece_data(record)}
        lines.append(json.dumps(piece, ensure_ascii=False) + "\n")
    return "".join(lines).encode()


def place_own_values(record: Record, extras: Mapping[str, str]) -> set[str]:
    """Put the extras that CCFOLIA has its own keys for into a record, and return their labels."""
    memo = memo_of(extras)
    if _LINES_START not in memo:
        record.memo = memo
    for key, pattern in _OWN_VALUES.items():
        text = extras.get(key, "")
        if pattern.fullmatch(text) and is_one_clean_line(text) and plain_number(text) == text:
            record.extras.append(Cell(key, text))
    return {cell.heading for cell in [*memo_cells(record.memo), *record.extras]}


def _pieces(text: str) -> Iterator[object]:
    """Yield each JSON value of the text, or its items if it is a list. Numbers stay as text."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    position = 0
    while next_value := _NOT_SPACE.search(text, position):
        try:
            value, position = decoder.raw_decode(text, next_value.start())
        except json.JSONDecodeError as error:
            raise Refusal("exchange.bad-json", line=error.lineno, column=error.colno) from None
        except RecursionError:
            raise Refusal("exchange.not-ccfolia") from None
        if isinstance(value, list):
            yield from value
        else:
            yield value


def _record(piece: object, place: Displayable) -> Record:
    """Return the record of a piece, or refuse one that is not a character."""
    if not isinstance(piece, dict) or keyword(_get_text(piece, "kind")) != "character":
        raise Refusal("exchange.not-ccfolia")
    data = piece.get("data")
    if not isinstance(data, dict):
        raise Refusal("exchange.not-ccfolia")

    record = Record(Cell("name", _get_text(data, "name")), place=place)
    record.palette = nonblank_lines(_get_text(data, "commands"))
    record.secret = any(keyword(_get_text(data, key)) == "true" for key in ("secret", "invisible"))
    for status in _get_objects(data, "status"):
        label = _get_text(status, "label") or "status"
        record.cells += gauge_cells(label, _get_text(status, "value"), _get_text(status, "max"))
    for param in _get_objects(data, "params"):
        label = _get_text(param, "label") or "param"
        if label == LINES_MARKER:
            record.lines += nonblank_lines(_get_text(param, "value"))
        else:
            record.cells.append(Cell(label, _get_text(param, "value")))

    record.memo, carried = _split_memo(_get_text(data, "memo"))
    record.lines += carried
    for key, value in data.items():
        if key in _SHEET_KEYS or key in _BOARD_KEYS:
            continue
        if isinstance(value, str) and value != "0":
            record.extras.append(Cell(key, value))
    additions.take_back(record)
    return record


def _split_memo(memo: str) -> tuple[str, list[str]]:
    """Return a memo without its block of lines, and those lines."""
    before, start, rest = memo.partition(_LINES_START)
    if not start:
        return memo, []
    block, _, after = rest.partition(f"\n{_LINES_END}")
    parts = [before.removesuffix("\n"), after.strip()]
    return "\n".join(filter(None, parts)), nonblank_lines(block)


def _get_text(parent: Json, key: str) -> str:
    """Return a single value as text, which is empty if it is missing or null."""
    value = parent.get(key)
    if isinstance(value, list | dict):
        raise Refusal("exchange.json-shape", key=key)
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    return json.dumps(value)


def _get_objects(parent: Json, key: str) -> list[Json]:
    """Return a list of objects, which is empty if it is missing or null."""
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refusal("exchange.json-shape", key=key)
    return items


def _piece_data(record: Record) -> Json:
    """Return the `data` of a character's piece.

    The record's lines go in its memo. A secret piece has them as parameters, since CCFOLIA does not
    promise to hide a memo.
    """
    gauges, other_cells = split_gauges(record.cells)
    params = [*other_cells, *record.additions]
    memo = record.memo
    if record.secret:
        params += [Cell(LINES_MARKER, line) for line in record.lines]
    elif record.lines:
        memo = "\n".join(filter(None, [memo, _LINES_START, *record.lines, _LINES_END]))
    data: Json = {
        "name": record.name.text,
        "memo": memo,
        "status": [
            {"label": gauge.heading, "value": gauge.value, "max": gauge.maximum} for gauge in gauges
        ],
        "params": [{"label": cell.heading, "value": cell.text} for cell in params],
        "commands": "\n".join(record.palette),
    }
    for cell in record.extras:
        data[cell.heading] = json.loads(cell.text) if cell.heading == "initiative" else cell.text
    if record.secret:
        data |= {"secret": True, "invisible": record.hidden, "hideStatus": record.hidden}
    return data
