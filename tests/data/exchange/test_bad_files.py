"""Whatever a file holds, it is imported or refused, and soon."""

import io
import json
import struct
import tracemalloc
import zipfile
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.cli.exchange import FORMATS
from aoe_tui.games.registry import GAMES
from data.exchange.exporting import export_characters
from data.exchange.formats.archive import MAX_BYTES, MAX_ENTRIES, MAX_TAGS, is_zip, unzipped, zipped
from tests.support.tables import demo_table, table_with

SHEET = "xl/worksheets/sheet1.xml"
SCRAPS = [
    b'"',
    b",",
    b"\n",
    b"<",
    b"&",
    b"-",
    b"9" * 30,
    b"\x00",
    b"\xff",
    b"[",
    b"null",
    b" ",
    b"\\ud800",
    b"/",
]
WORDS = st.sampled_from(
    ["", "HP", "HP max", "MP", "種別", "状態", "dead", "オーダー", "alias", "0", "-1", "3/", "1e9"]
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS
entries = st.lists(
    st.fixed_dictionaries({"label": WORDS, "value": scalars}, optional={"max": scalars})
)
anything = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=4
)


@cache
def sample(game, file_format):
    table = demo_table(game)
    names = [who.name for who in table.state.everyone[:2]]
    return export_characters(table, file_format, names).contents


def parts_of(contents):
    return unzipped(contents, lambda name: True)


def mangled(contents, random):
    """Return the contents with up to three scraps put in, or put in place of a few bytes."""
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(contents) + 1)
        scrap = random.choice([b"", *SCRAPS])
        end = start + random.choice([0, 1, 1, 9])
        contents = contents[:start] + scrap + contents[end:]
    return contents


def assert_imported_or_refused(import_file, game, contents):
    table = table_with(game=game)
    report = import_file(table, contents)
    refused = report.endswith(("Nothing was imported.", "nothing in it to import."))
    assert (table.store.head.count == 0) == refused


@pytest.mark.parametrize("file_format", FORMATS)
@given(st.randoms(use_true_random=True))
def test_a_mangled_file_is_imported_or_refused(import_file, file_format, random):
    for game in GAMES:
        contents = sample(game, file_format)
        assert_imported_or_refused(import_file, game, mangled(contents, random))
        if is_zip(contents):
            parts = parts_of(contents)
            name = random.choice(list(parts))
            parts[name] = mangled(parts[name], random)
            assert_imported_or_refused(import_file, game, zipped(parts))


@pytest.mark.parametrize("game", GAMES)
@given(
    st.fixed_dictionaries(dict.fromkeys(("status", "params"), entries | anything)),
    anything,
    st.binary(),
)
def test_any_json_and_any_bytes_are_imported_or_refused(import_file, game, data, memo, noise):
    piece = {"kind": "character", "data": {"name": "A", **data, "memo": memo}}
    assert_imported_or_refused(import_file, game, json.dumps(piece))
    assert_imported_or_refused(import_file, game, noise)


def understated():
    """Return a zip whose one file holds 100 MB and declares 100 bytes."""
    contents = bytearray(zipped({"data.xml": b" " * 10 * MAX_BYTES}))
    struct.pack_into("<I", contents, contents.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(contents)


def bzipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("data.xml", "<room/>")
    return buffer.getvalue()


def with_sheet(change):
    parts = parts_of(sample("aoe", "xlsx"))
    return zipped({**parts, SHEET: change(parts[SHEET])})


def sharing_a_text():
    """Return a workbook whose 10,000 cells all refer to one text of 1 MB."""
    content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    override = f'<Override PartName="/xl/texts.xml" ContentType="{content_type}"/>'.encode()
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = '<row><c t="s"><v>0</v></c></row>' * 10_000
    parts = parts_of(sample("aoe", "xlsx"))
    content_types = parts["[Content_Types].xml"]
    parts["[Content_Types].xml"] = content_types.replace(b"<Override", override + b"<Override", 1)
    parts["xl/texts.xml"] = f"<sst {namespace}><si><t>{'x' * 1_000_000}</t></si></sst>".encode()
    parts[SHEET] = f"<worksheet {namespace}><sheetData>{rows}</sheetData></worksheet>".encode()
    return zipped(parts)


ENTITIES = '<!DOCTYPE room [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
OVERSIZED = {
    "big zip": (lambda: zipped({"data.xml": b" " * (MAX_BYTES + 1)}), "expands past"),
    "understated zip": (understated, "zip cannot be read"),
    "bzip2": (bzipped, "other than deflate"),
    "many files": (
        lambda: zipped({f"{number}.xml": b"" for number in range(MAX_ENTRIES + 1)}),
        "at most 5000 files",
    ),
    "many tags": (lambda: "<room>" + "<a>" * MAX_TAGS, "expands past"),
    "entities": (lambda: f"{ENTITIES}<room>&b;</room>", "declares a document type"),
    "big sheet": (lambda: with_sheet(lambda sheet: sheet + b" " * MAX_BYTES), "expands past"),
    "sheet entities": (
        lambda: with_sheet(lambda sheet: ENTITIES.encode() + sheet),
        "cannot be read",
    ),
    "far row": (
        lambda: with_sheet(lambda sheet: sheet.replace(b'r="3"', b'r="999999999"')),
        "at most 20000",
    ),
    "long namespace": (
        lambda: f'<room xmlns="{"n" * 100_000}">{"<a/>" * 100_000}</room>',
        "expands past",
    ),
    "shared text": (sharing_a_text, "characters of text"),
    "deep json": (lambda: '{"a":' * 100_000, "not a CCFOLIA character"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_what_expands_past_the_limits_is_refused(import_file, name):
    make_file, reason = OVERSIZED[name]
    contents = make_file()
    table = table_with()
    assert reason in import_file(table, contents)
    tracemalloc.start()
    import_file(table, contents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * MAX_BYTES
