"""Udonarium's XML, which holds a character, or a room with characters in it."""

from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from aoe_tui.core.messages import message
from aoe_tui.core.text import fold
from data.exchange import additions
from data.exchange.formats.archive import parse_xml, zipped
from data.exchange.records import (
    LINES_MARKER,
    Cell,
    Record,
    gauge_cells,
    nonblank_lines,
    split_gauges,
    xml_safe,
)

OWN_LABELS = (
    "image",
    "imageIdentifier",
    "common",
    "name",
    "size",
    "detail",
    "リソース",
    "能力",
    "情報",
)
"""The names of an exported piece's own elements, which a reference finds before any value."""

_GAUGE_TYPE = "numberResource"
_LOCATION = "location.name"
_TABLE = "table"
_SHARED_INVENTORY = "common"
_GRAVEYARD = "graveyard"
_XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_PLACEMENT = {"location.y": "0", "posZ": "0", "rotate": "0", "roll": "0"}
"""The attributes that stand a piece on the top row of Udonarium's table."""
_SQUARE_WIDTH = 50
_SQUARES_IN_ROW = 20


def read(documents: Iterable[str]) -> list[Record]:
    """Return the characters of XML documents, each of which is a character or a room."""
    records: list[Record] = []
    for text in documents:
        root = parse_xml(text)
        for element in (root, *root):
            if element.tag == "character":
                record = _record(element, number=len(records) + 1)
                # A piece that was saved by itself is wanted, wherever it lay.
                record.deleted = element is not root and element.get(_LOCATION) == _GRAVEYARD
                records.append(record)
    _number_clones([record for record in records if not record.deleted])
    return records


def write(records: Sequence[Record]) -> bytes:
    """Return a zip with a file for each character.

    They are not put in one `<room>`, which would replace the room that it is dropped into.
    """
    files = {}
    for index, record in enumerate(records):
        files[f"data_{index + 1}.xml"] = _document(record, index)
    return zipped(files)


def _record(piece: Element, number: int) -> Record:
    """Return the record of a `<character>`, given its number in the file."""
    name = piece.findtext("data/data[@name='common']/data[@name='name']", "")
    record = Record(Cell("name", name), place=message("exchange.character", number=number))
    record.palette = nonblank_lines(piece.findtext("chat-palette", ""))
    # Any other location is someone's personal inventory.
    record.secret = piece.get(_LOCATION, _TABLE) not in (_TABLE, _SHARED_INVENTORY, _GRAVEYARD)
    for element in _detail_values(piece):
        label = element.get("name", "").strip() or "data"
        text = (element.text or "").strip()
        current_value = element.get("currentValue", "")
        if label == LINES_MARKER:
            record.lines += nonblank_lines(text)
        elif element.get("type") == _GAUGE_TYPE:
            record.cells += gauge_cells(label, current_value, maximum=text)
        else:
            record.cells.append(Cell(label, text or current_value))
    additions.take_back(record)
    return record


def _detail_values(piece: Element) -> Iterator[Element]:
    """Yield the elements of a piece's sheet that hold a value, and not a group of others."""
    for detail in piece.findall("data/data[@name='detail']"):
        for element in detail.iter("data"):
            if len(element) == 0:
                yield element


def _number_clones(records: Sequence[Record]) -> None:
    """Number each repeat of a name from 2, and keep the name that it had as an extra.

    A room's copies of a piece share its name, and the GM cannot easily edit the save to fix that.
    """
    taken = {fold(record.name.text) for record in records}
    last_numbers: dict[str, int] = {}
    for record in records:
        name = record.name.text
        number = last_numbers.get(fold(name), 0) + 1
        if number > 1 and name.strip():
            while fold(f"{name}{number}") in taken:
                number += 1
            record.extras.append(record.name)
            record.name = Cell("name", f"{name}{number}")
            taken.add(fold(record.name.text))
        last_numbers[fold(name)] = number


def _document(record: Record, index: int) -> bytes:
    """Return the XML of a character. The index places their piece beside the one before.

    Udonarium has no secret pieces, and a file cannot name the GM's personal inventory. So a secret
    piece goes to the shared one, off the table.
    """
    location = _SHARED_INVENTORY if record.secret else _TABLE
    x = (index % _SQUARES_IN_ROW) * _SQUARE_WIDTH
    piece = Element("character", {_LOCATION: location, **_PLACEMENT, "location.x": str(x)})
    sheet = _add_data(piece, "character")
    image = _add_data(sheet, "image")
    _add_data(image, "imageIdentifier", type="image")
    common = _add_data(sheet, "common")
    _add_data(common, "name", record.name.text)
    _add_data(common, "size", "1")
    _add_detail(sheet, record)
    palette = SubElement(piece, "chat-palette", dicebot="DiceBot")
    palette.text = "\n".join(record.palette)
    indent(piece)
    return xml_safe(f"{_XML_DECLARATION}\n{tostring(piece, 'unicode')}\n").encode()


def _add_detail(sheet: Element, record: Record) -> None:
    """Add a record's gauges as resources, its other cells as abilities, and its lines as a note."""
    gauges, other_cells = split_gauges(record.cells)
    detail = _add_data(sheet, "detail")
    resources = _add_data(detail, "リソース")
    for heading, value, maximum in gauges:
        _add_data(resources, heading, str(maximum), type=_GAUGE_TYPE, currentValue=str(value))
    abilities = _add_data(detail, "能力")
    for cell in other_cells:
        _add_data(abilities, cell.heading, cell.text)
    if record.lines or record.additions:
        information = _add_data(detail, "情報")
        for cell in record.additions:
            _add_data(information, cell.heading, cell.text)
    if record.lines:
        _add_data(information, LINES_MARKER, "\n".join(record.lines), type="note")


def _add_data(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    """Add a `<data>` element to a parent, and return it."""
    element = SubElement(parent, "data", {**attributes, "name": name})
    element.text = text
    return element
