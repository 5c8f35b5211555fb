"""Every link, picture and anchor in the READMEs, the changelog and the docs leads somewhere."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent.resolve()
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    """Return the address of each link and picture, but for those to other sites."""
    parts = [part for token in tokens_of(page) for part in token.children or []]
    addresses = [part.attrs.get("href") or part.attrs.get("src") for part in parts]
    return [unquote(address) for address in addresses if address and not urlsplit(address).scheme]


def anchors_in(page):
    """Return the anchor that GitHub gives each heading. A repeated one gets a number."""
    tokens = tokens_of(page)
    anchors = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(part.content for part in tokens[index + 1].children)
            anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            numbered = [anchor, *(f"{anchor}-{number}" for number in range(1, len(anchors) + 1))]
            anchors.append(next(name for name in numbered if name not in anchors))
    return anchors


def target_of(page, link):
    path = link.partition("#")[0]
    return (page.parent / path).resolve() if path else page


def broken_links(page):
    broken = []
    for link in links_in(page):
        target = target_of(page, link)
        anchor = link.partition("#")[2]
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(link)
    return broken


def test_every_link_resolves():
    broken = [f"{page.relative_to(ROOT)}: {link}" for page in PAGES for link in broken_links(page)]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        targets = {target_of(page, link) for link in links_in(page)}
        reached += [target for target in targets if target in PAGES and target not in reached]
    assert set(PAGES) - set(reached) == set()


def test_a_missing_page_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A player's `seat`\n## 裁定\n## 裁定\n"
        "[a](#a-players-seat) [b](page.md#裁定-1) [c](https://example.org/x) `[d](code.md)`\n\n"
        "| [e](#seat) | [f](gone.md) ![g](gone.png) |\n|---|---|\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["#seat", "gone.md", "gone.png"]
