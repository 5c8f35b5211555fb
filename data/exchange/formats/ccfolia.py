"""CCFOLIA's clipboard JSON. It is written with the documented types, and read loosely."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.text import keyword
from data.exchange.records import CARRIER, Cell, Record, gauge, gauges_and_values, lines_of, located

_MARK = f"[{CARRIER}]"
_SPACE = re.compile(r"\s*")
_READ = {"name", "memo", "status", "params", "commands"}
_OF_THE_BOARD = {"x", "y", "z", "angle", "width", "height", "owner", "roomId", "iconUrl", "faces"}


def read(text: str) -> Iterator[Record]:
    for number, piece in enumerate(_pieces(text), 1):
        place = message("exchange.character", number=number)
        with located(place):
            record = _record(piece, place)
        yield record


def write(records: Sequence[Record]) -> bytes:
    """One character a line, as CCFOLIA takes one a paste."""
    pieces = ({"kind": "character", "data": _data(record)} for record in records)
    return "".join(f"{json.dumps(piece, ensure_ascii=False)}\n" for piece in pieces).encode()


def _pieces(text: str) -> Iterator[object]:
    decoder, at = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise Refusal("exchange.bad-json", line=error.lineno, column=error.colno) from None
        except RecursionError:
            raise Refusal("exchange.not-ccfolia") from None
        yield from value if isinstance(value, list) else [value]


def _record(piece: object, place: Displayable) -> Record:
    if not (isinstance(piece, dict) and keyword(_text(piece, "kind")) == "character"):
        raise Refusal("exchange.not-ccfolia")
    if not isinstance(data := piece.get("data"), dict):
        raise Refusal("exchange.not-ccfolia")
    record = Record(
        Cell("name", _text(data, "name")), palette=lines_of(_text(data, "commands")), place=place
    )
    for each in _entries(data, "status"):
        record.cells += gauge(
            _text(each, "label") or "status", _text(each, "value"), _text(each, "max")
        )
    for each in _entries(data, "params"):
        record.cells.append(Cell(_text(each, "label") or "param", _text(each, "value")))
    memo, _, carried = _text(data, "memo").partition(_MARK)
    record.lines = lines_of(carried)
    record.remarks = [Cell("memo", memo)] + [
        Cell(key, value)
        for key, value in data.items()
        if key not in _READ and key not in _OF_THE_BOARD and isinstance(value, str) and value != "0"
    ]
    return record


def _text(holder: dict[str, Any], key: str) -> str:
    value = holder.get(key)
    if isinstance(value, list | dict):
        raise Refusal("exchange.json-shape", key=key)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _entries(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = data.get(key) or []
    if not (isinstance(entries, list) and all(isinstance(each, dict) for each in entries)):
        raise Refusal("exchange.json-shape", key=key)
    return entries


def _data(record: Record) -> dict[str, object]:
    gauges, values = gauges_and_values(record.cells)
    return {
        "name": record.name.text,
        "memo": "\n".join([_MARK, *record.lines]) if record.lines else "",
        "status": [{"label": label, "value": now, "max": most} for label, now, most in gauges],
        "params": [{"label": cell.heading, "value": cell.text} for cell in values],
        "commands": "\n".join(record.palette),
    }
