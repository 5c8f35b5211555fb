"""The guide is played in the real app, in both languages. `test_links.py` follows its links."""

import pytest

from aoe_tui.core.catalogues import LANGUAGES
from tools.guide.examples import code_blocks, parse
from tools.guide.reader import Reader
from tools.guide.steps import GUIDE, PLAYED_PAGES, ROOT, Keys, Line, guide_steps

MAX_PICTURE_BYTES = 60_000
SCENARIOS = {"en": "bell.md", "ja": "bell.ja.md"}


def page(language, name):
    return (GUIDE / language / name).read_text(encoding="utf-8")


def pages_in(language):
    folder = GUIDE / language
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*.md"))


def heading_levels(markdown):
    return [node.tag for node in parse(markdown).children if node.type == "heading"]


def glossary(language):
    """Return the first two cells of each row."""
    rows = [
        node.children for node in parse(page(language, "glossary.md")).walk() if node.type == "tr"
    ]
    return [[cell.children[0].content for cell in row[:2]] for row in rows if row[0].type == "td"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_goes_as_it_says(language, tmp_path):
    pictures = []

    async def note_picture(app, picture):
        pictures.append(picture.path)

    Reader(language, tmp_path, note_picture).play()
    assert len(pictures) == len(list((GUIDE / "pictures").iterdir())) / len(LANGUAGES)
    assert all(path.stat().st_size < MAX_PICTURE_BYTES for path in pictures)
    story = (tmp_path / "story.html").read_text(encoding="utf-8")
    assert {"en": "Stranger", "ja": "謎の少年"}[language] in story


@pytest.mark.parametrize(
    ("step", "wrong"),
    [
        (Keys(["n"], repeats=False, quotes=("Old campaign",)), "Old campaign"),
        (Line("add Rin orders=none"), "orders=none"),
    ],
)
def test_a_wrong_quote_or_a_refused_line_fails(step, wrong, tmp_path, monkeypatch):
    opening, new_campaign, *_ = guide_steps("en")
    monkeypatch.setattr("tools.guide.reader.guide_steps", lambda _: [opening, new_campaign, step])
    monkeypatch.setattr("tools.guide.reader._PATIENCE_SECONDS", 0)
    with pytest.raises(AssertionError, match=wrong):
        Reader("en", tmp_path, camera=None).play()


def test_both_languages_have_the_same_pages_headings_and_steps():
    assert pages_in("en") == pages_in("ja")
    for name in pages_in("en"):
        assert heading_levels(page("en", name)) == heading_levels(page("ja", name)), name
    assert list(map(type, guide_steps("en"))) == list(map(type, guide_steps("ja")))


def test_every_page_with_commands_is_played():
    names = [name for name in pages_in("en") if not name.startswith("rulings")]
    with_commands = {name for name in names if code_blocks(page("en", name))}
    assert with_commands == {f"{name}.md" for name in PLAYED_PAGES}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_excerpt_is_from_the_scenario(language):
    blocks = code_blocks(page(language, "preparing.md"))
    (excerpt,) = (block.text for block in blocks if block.tag == "markdown")
    assert excerpt in (GUIDE / "files" / SCENARIOS[language]).read_text(encoding="utf-8")


def test_the_glossaries_pair_the_same_terms_and_the_app_uses_them():
    assert glossary("en") == [terms[::-1] for terms in glossary("ja")]
    for language in LANGUAGES:
        files = (ROOT / "aoe_tui").rglob(f"*{language}.toml")
        wording = "".join(file.read_text(encoding="utf-8") for file in files).lower()
        assert [term for term, _ in glossary(language) if term.lower() not in wording] == []
