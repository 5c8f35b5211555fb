"""Udonarium's XML: a character, or a room with characters in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from aoe_tui.core.messages import message
from aoe_tui.core.text import fold
from data.exchange.formats.archive import parsed, xml_safe, zipped
from data.exchange.records import CARRIER, Cell, Record, gauge, gauges_and_values, lines_of

_GAUGE = "numberResource"
_ON_THE_TABLE = {
    "location.name": "table",
    "location.y": "0",
    "posZ": "0",
    "rotate": "0",
    "roll": "0",
}
_SQUARE = 50


def read(documents: Iterable[str]) -> list[Record]:
    roots = [parsed(text) for text in documents]
    pieces = [each for root in roots for each in (root, *root) if each.tag == "character"]
    records = [_record(piece, number) for number, piece in enumerate(pieces, 1)]
    _number_clones(records)
    return records


def write(records: Sequence[Record]) -> bytes:
    """A file for each character. A `<room>` would replace the one that it is dropped into."""
    return zipped(
        {f"data_{at + 1}.xml": _document(record, at) for at, record in enumerate(records)}
    )


def _record(piece: Element, number: int) -> Record:
    name = piece.findtext("data/data[@name='common']/data[@name='name']", "")
    record = Record(Cell("name", name), place=message("exchange.character", number=number))
    record.palette = lines_of(piece.findtext("chat-palette", ""))
    for value in _values(piece):
        label, text = value.get("name", "").strip() or "data", (value.text or "").strip()
        if label == CARRIER:
            record.lines += lines_of(text)
        elif value.get("type") == _GAUGE:
            record.cells += gauge(label, value.get("currentValue", ""), text)
        else:
            record.cells.append(Cell(label, text or value.get("currentValue", "")))
    return record


def _values(piece: Element) -> Iterator[Element]:
    for detail in piece.findall("data/data[@name='detail']"):
        yield from (each for each in detail.iter("data") if not len(each))


def _number_clones(records: Sequence[Record]) -> None:
    """A room's copies of a piece share its name, and the GM cannot well edit the save."""
    taken = {fold(record.name.text) for record in records}
    numbers: dict[str, Iterator[int]] = {}
    for record in records:
        name = record.name.text
        if name.strip() and fold(name) in numbers:
            free = next(each for each in numbers[fold(name)] if fold(f"{name}{each}") not in taken)
            record.remarks.append(record.name)
            record.name = Cell("name", f"{name}{free}")
            taken.add(fold(record.name.text))
        numbers.setdefault(fold(name), count(2))


def _document(record: Record, at: int) -> bytes:
    piece = Element("character", {**_ON_THE_TABLE, "location.x": str(at % 20 * _SQUARE)})
    sheet = _data(piece, "character")
    _data(_data(sheet, "image"), "imageIdentifier", type="image")
    common, detail = _data(sheet, "common"), _data(sheet, "detail")
    _data(common, "name", record.name.text)
    _data(common, "size", "1")
    gauges, values = gauges_and_values(record.cells)
    resources, abilities = _data(detail, "リソース"), _data(detail, "能力")
    for label, now, most in gauges:
        _data(resources, label, str(most), type=_GAUGE, currentValue=str(now))
    for cell in values:
        _data(abilities, cell.heading, cell.text)
    if record.lines:
        _data(_data(detail, "情報"), CARRIER, "\n".join(record.lines), type="note")
    SubElement(piece, "chat-palette", dicebot="DiceBot").text = "\n".join(record.palette)
    indent(piece)
    return xml_safe(
        f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(piece, "unicode")}\n'
    ).encode()


def _data(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, "data", {**attributes, "name": name})
    element.text = text
    return element
