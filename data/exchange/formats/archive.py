"""Reading and writing zips and XML, within limits that are checked before the work is done."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from data.exchange.records import xml_safe

MAX_BYTES = 10_000_000
MAX_TAGS = 300_000
MAX_ENTRIES = 5000

_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
"""How a zip starts, if it has files and if it is empty."""
_ENTRY_SIGNATURE = b"PK\x01\x02"
"""How each entry of a zip's directory starts."""
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The compression methods that `zipfile` can stop unpacking at a given size."""
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_LONG_NAMESPACE = re.compile(rb"""xmlns(?:[^=]{200}|[^=]*+=\s*+(?:"[^"]{200}|'[^']{200}))""")
"""A namespace of 200 bytes or more. A parser would copy it into the name of every tag in it."""


def is_zip(contents: bytes) -> bool:
    """Return whether a file starts as a zip does."""
    return contents.startswith(_ZIP_SIGNATURES)


def unzipped(contents: bytes, is_wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """Return the wanted files of a zip by name. Together they are held to the limits on XML."""
    if contents.count(_ENTRY_SIGNATURE) > MAX_ENTRIES:
        raise Refusal("exchange.entries", most=MAX_ENTRIES)
    try:
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            entries = [entry for entry in archive.infolist() if is_wanted(entry.filename)]
            if sum(entry.file_size for entry in entries) > MAX_BYTES:
                raise _too_big()
            parts = {entry.filename: _read_entry(archive, entry) for entry in entries}
    except _ZIP_ERRORS as error:
        raise Refusal("exchange.bad-zip", cause=printable(str(error))) from None
    _require_within_limits(b"".join(parts.values()))
    return parts


def zipped(parts: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files, which are given by name."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


def parse_xml(text: str) -> Element:
    """Return the root of an XML document. Control characters are ignored, as Udonarium does."""
    text = xml_safe(text).lstrip()
    _require_within_limits(text.encode())
    try:
        return ElementTree.fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("exchange.entities") from None
    except ParseError as error:
        raise Refusal("exchange.bad-xml", cause=str(error)) from None


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack a file, but no more than the size that it declares, whatever it holds."""
    if entry.compress_type not in _BOUNDED_METHODS:
        raise Refusal("exchange.zip-method")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _require_within_limits(xml: bytes) -> None:
    """Refuse XML that would take too much memory or time to parse."""
    if len(xml) > MAX_BYTES or xml.count(b"<") > MAX_TAGS:
        raise _too_big()
    if _LONG_NAMESPACE.search(xml.replace(b"\0", b"")):  # Zero bytes would hide one in UTF-16.
        raise _too_big()


def _too_big() -> Refusal:
    return Refusal("exchange.expands", megabytes=MAX_BYTES // 1_000_000, tags=MAX_TAGS)
