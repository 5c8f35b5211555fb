"""Text as spreadsheets copy it, and the true cause for a file that is not read."""

import io
import zipfile

import pytest

from aoe_tui.session.user_files import dropped_paths
from data.exchange.formats.archive import zipped
from data.exchange.importing import is_pasted
from tests.support.tables import refusal_of, table_with

ROSTER = "name\tkind\thp\n鬼\tboss\t30\n"
PIECE = '{"kind":"character","data":{"name":"Quill","status":[{"label":"HP","value":7,"max":9}]}}'


def copied(cell):
    """Return what a spreadsheet puts on the clipboard for a cell with quotes or line breaks."""
    return '"' + cell.replace('"', '""') + '"\r\n'


def corrupt_lzma_zip():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("campaign.json", "{}" * 100)
        archive.writestr("data.xml", "<room/>" * 100)
    return buffer.getvalue().replace(b"\x05\x00\x5d", b"\x05\x00\xff")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("cell.txt", PIECE),
        ("cell.json", PIECE),
        ("cell.csv", PIECE),
        ("cell.txt", 'add "Quill" kind=npc max-hp=9\nset Quill hp=7'),
    ],
)
def test_what_is_copied_out_of_a_cell_is_read(import_file, name, cell):
    table = table_with()
    import_file(table, copied(cell), name)
    assert (table.who("Quill").hp, table.who("Quill").max_hp) == (7, 9)
    assert is_pasted(copied(cell))


def test_a_column_of_cells_gives_a_character_for_each(import_file):
    table = table_with()
    import_file(table, copied(PIECE) + copied(PIECE.replace("Quill", "Ink")))
    assert [who.name for who in table.state.roster] == ["Quill", "Ink"]


@pytest.mark.parametrize("options", [{}, {"palette_of": "Rin"}])
def test_a_palette_loses_the_quotes_of_its_cell_and_keeps_its_own(import_file, options):
    table = table_with("add Rin kind=npc")
    import_file(table, copied('2d6 "Ha!"\n1d6') + '"Halt."\n', "Rin.txt", **options)
    assert table.who("Rin").palette == ['2d6 "Ha!"', "1d6", '"Halt."']


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (zipped({"content.xml": b"<a/>", "META-INF/manifest.xml": b"<a/>"}), "(.ods)"),
        (zipped({"Index/Document.iwa": b"\0"}), "Numbers"),
        (zipped({"__data.json": b"{}"}), "not an Udonarium save or a workbook"),
        (zipped({"data.xml": "<room>鬼</room>".encode("cp932")}), "data.xml is not UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "old Excel file (.xls)"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (ROSTER.encode("utf-16"), "This is UTF-16 text. Give --encoding utf-16."),
        ("名前,種別\n鬼,敵".encode("utf-16-le"), "--encoding utf-16-le"),
        (corrupt_lzma_zip(), "a method other than deflate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_read_is_refused_with_the_true_cause(import_file, contents, cause):
    report = import_file(table_with(), contents)
    assert cause in report
    assert "cp932" not in report


def test_utf16_is_read_once_it_is_named(import_file):
    contents = ROSTER.encode("utf-16")
    assert "UTF-16" in import_file(table_with(), contents, encoding="cp932")
    assert import_file(table_with(), contents, encoding="utf-16") == "鬼: boss, HP 30/30"


def test_a_corrupt_lzma_zip_is_not_restored(home, tmp_path):
    path = tmp_path / "backup.zip"
    path.write_bytes(corrupt_lzma_zip())
    assert "is not a backup of a campaign" in refusal_of(lambda: home.restore(path, "Tale"))


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("Rin's foes (2).csv", ["Rin's foes (2).csv"]),
        (r"Rin\'s\ foes\ \(2\).csv", ["Rin's foes (2).csv"]),
        ('"Rin\'s foes (2).csv"', ["Rin's foes (2).csv"]),
        (r"'Rin'\''s foes (2).csv' b.csv", ["Rin's foes (2).csv", "b.csv"]),
        ("b.csv missing.csv", []),
        ("Rin's", []),
    ],
)
def test_a_dropped_path_is_found_however_the_terminal_quotes_it(tmp_path, monkeypatch, text, paths):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Rin's foes (2).csv").touch()
    (tmp_path / "b.csv").touch()
    assert dropped_paths(text) == paths
