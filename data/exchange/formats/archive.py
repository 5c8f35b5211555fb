"""Zip and XML, within limits that are checked before the work is done."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable

MAX_BYTES = 10_000_000
MAX_TAGS = 300_000
MAX_ENTRIES = 5000

_ENTRY = b"PK\x01\x02"
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The methods that `zipfile` can stop unpacking at a given size."""
_LONG_NAMESPACE = re.compile(rb"""xmlns(?:[^=]{200}|[^=]*+=\s*+(?:"[^"]{200}|'[^']{200}))""")
"""A parser copies a namespace into the name of every tag that is in it."""
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_zip(contents: bytes) -> bool:
    return contents.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzipped(contents: bytes, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    if contents.count(_ENTRY) > MAX_ENTRIES:
        raise Refusal("exchange.entries", most=MAX_ENTRIES)
    try:
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            entries = [each for each in archive.infolist() if wanted(each.filename)]
            if sum(each.file_size for each in entries) > MAX_BYTES:
                raise _too_big()
            parts = {each.filename: _read(archive, each) for each in entries}
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OverflowError,
        RuntimeError,
        ValueError,
    ) as error:
        raise Refusal("exchange.bad-zip", cause=printable(str(error))) from None
    _require_modest(b"".join(parts.values()))
    return parts


def zipped(parts: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


def parsed(text: str) -> Element:
    """Without its control characters, as Udonarium reads it."""
    text = xml_safe(text).lstrip()
    _require_modest(text.encode())
    try:
        return ElementTree.fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("exchange.entities") from None
    except ParseError as error:
        raise Refusal("exchange.bad-xml", cause=str(error)) from None


def xml_safe(text: str) -> str:
    return _CONTROLS.sub("", text)


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """No more than the size that it declares, whatever it holds."""
    if entry.compress_type not in _BOUNDED:
        raise Refusal("exchange.zip-method")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _require_modest(xml: bytes) -> None:
    if (
        len(xml) > MAX_BYTES
        or xml.count(b"<") > MAX_TAGS
        or _LONG_NAMESPACE.search(xml.replace(b"\0", b""))
    ):
        raise _too_big()


def _too_big() -> Refusal:
    return Refusal("exchange.expands", megabytes=MAX_BYTES // 1_000_000, tags=MAX_TAGS)
