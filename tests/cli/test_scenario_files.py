"""Importing and exporting a scenario, however an editor has saved it."""

import re
import unicodedata

import pytest

from aoe_tui.core.rules.story import current_story
from aoe_tui.games.registry import GAMES
from aoe_tui.scenario.reading import MAX_LENGTH
from aoe_tui.session.table import Table
from tests.scenario.reading import SAMPLE, read, shape


@pytest.fixture
def import_file(cli, home, tmp_path):
    """A function that writes a file and imports it into the campaign `c`."""
    home.create("c", GAMES["aoe"])

    def run(contents, *options, name="bell.md"):
        path = tmp_path / name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return cli("import", "c", str(path), *options)

    return run


def story(home):
    return current_story(Table(home.read("c")))


def each_line(pattern, replacement):
    return re.sub(pattern, replacement, SAMPLE, flags=re.MULTILINE)


def wide_marks(heading):
    return heading[0].translate(str.maketrans("#:=,305", "＃：＝、３０５"))


SAME = {
    "a BOM": "\ufeff" + SAMPLE,
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "CR": SAMPLE.replace("\n", "\r"),
    "Notepad": "\ufeff" + SAMPLE.replace("\n", "\r\n").rstrip(),
    "blank lines first": "\n\n" + SAMPLE,
    "trailing spaces": each_line("$", "  "),
    "indented": each_line("^(?=[#>])", "  "),
    "no blank lines": each_line("^\n", ""),
    "no front matter": SAMPLE.partition("---\n\n")[2],
    "no space after a sign": each_line("^(#+|>) ", r"\1"),
    "no-break spaces": each_line("^(#+|>) ", "\\1\xa0"),
    "closed headings": each_line("^(#+) .*", r"\g<0> \1"),
    "bold headings": each_line("^(#+) (.*)", r"\1 **\2**"),
    "deeper headings": each_line("^#", "##"),
    "full-width headings": each_line("^#.*", wide_marks),
    "full-width quotes": each_line("^> ?", "＞\u3000"),
    "tildes": SAMPLE.replace("```", "~~~"),
    "rules between scenes": each_line("^## ", "---\n\n## "),
    "a table": SAMPLE.replace("The ferryman", "| a | b |\n|---|---|\n| 1 | 2 |\n\nThe ferryman"),
    "a table of contents": SAMPLE.replace("An inv", "<!-- TOC -->\n- [A](#a)\n\n[TOC]\n\nAn inv"),
    "Notion's callouts": each_line("^### Clue", "<aside>\n💡 A hint.\n\n</aside>\n\n### Clue"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_sample_is_the_same_however_it_is_saved(import_file, home, text):
    assert import_file(text).exit_code == 0
    assert shape(story(home).scenario) == shape(read(SAMPLE))


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("cp932", "--encoding cp932"), ("utf-16", "--encoding utf-16"), ("utf-16-le", "not text")],
)
def test_another_encoding_is_refused_until_it_is_named(import_file, home, encoding, cause):
    refused = import_file(SAMPLE.encode(encoding))
    assert (refused.exit_code, story(home)) == (1, None)
    assert cause in refused.stderr
    import_file(SAMPLE.encode(encoding), "--encoding", encoding)
    assert story(home).scenario == read(SAMPLE)


@pytest.mark.parametrize("text", [SAMPLE, SAME["CRLF"], "no\tline end  "])
def test_export_gives_the_file_back(import_file, cli, tmp_path, text):
    import_file(text)
    assert cli("export", "c", "--format", "md").stdout_bytes == text.encode()
    cli("export", "c", "--format", "md", "-o", str(tmp_path / "out.md"))
    assert (tmp_path / "out.md").read_bytes() == text.encode()


def test_export_needs_a_scenario_and_takes_no_names(import_file, cli):
    assert "has no scenario" in cli("export", "c", "--format", "md").stderr
    assert "--who picks characters" in cli("export", "c", "--format", "md", "--who", "A").stderr


def test_a_preview_lists_what_was_found_and_changes_nothing(import_file, home):
    assert import_file(SAMPLE, "--preview").stdout.splitlines()[:4] == [
        "Scenario: The Salt Bell",
        "  3 scenes: The causeway, The vestry, The belfry",
        "  To share: Ferry notice, 古い手紙 (for Rin, 黒田), Sexton Abe, The register",
        "Prepared: Sexton Abe, Drowned, Bell Warden, Ringers.",
    ]
    assert story(home) is None


@pytest.mark.parametrize("suffix", [".md", ".MD", ".markdown", ".md.txt"])
def test_with_no_title_it_has_its_files_name(import_file, home, suffix):
    import_file("# A\n# B", name=unicodedata.normalize("NFD", "ガラス v1.2") + suffix)
    assert story(home).scenario.title == "ガラス v1.2"


def test_a_bad_line_imports_nothing_of_any_file(import_file, home, tmp_path):
    (tmp_path / "a.csv").write_text("name,kind,hp\nImp,enemy,3\n")
    refused = import_file(SAMPLE.replace("Drowned:2", "Nobody:2"), str(tmp_path / "a.csv"))
    assert refused.exit_code == 1
    assert "bell.md: Line 53: " in refused.stderr
    assert home.read("c").head.count == 0


def test_a_long_file_is_taken_up_to_the_limit(import_file, home):
    assert "at most 1" in import_file("a" * (MAX_LENGTH + 1)).stderr
    import_file("a" * MAX_LENGTH)
    assert len(story(home).scenario.source) == MAX_LENGTH


async def test_the_import_dialog_takes_a_scenario(open_app, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text(SAMPLE, encoding="utf-8")
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.type("Ia.md")
        await gm.wait()
        assert "3 scenes: The causeway, The vestry, The belfry" in gm.reads
        await gm.press("ctrl+s")
        assert gm.show("scenario")["title"] == "The Salt Bell"
        assert "scenario ..." in gm.sees
