"""Searching a scenario, and opening a hit."""

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.scenario.search import search_scenario
from tests.scenario.reading import SAMPLE, SAMPLE_FILE, read


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("ＦＥＲＲＹＭＡＮ", [("The causeway", "The ferryman saw the sexton row out.")]),
        ("vestry", [("The vestry", "The vestry")]),
        ("rope confesses", [("The vestry", "A deaf old man, with rope burns on his palms.")]),
        ("引き上げ", [("The causeway", "鐘を引き上げてはならない。")]),
        ("after dusk", [("The causeway", "No crossings after dusk, by order of the parish.")]),
        ("hp=45", [("The belfry", 'add "Bell Warden" kind=boss hp=45 template')]),
        ("ferryman safe", []),
        (" ", []),
    ],
)
def test_a_hit_has_every_word(query, hits):
    found = search_scenario(read(SAMPLE), query)
    assert [(hit.chapter.title, hit.line) for hit in found] == hits


async def test_a_hit_opens_its_part_and_gives_nothing(open_app, home, monkeypatch):
    monkeypatch.chdir(SAMPLE_FILE.parent)
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.do(f"scenario file={SAMPLE_FILE.name}", "note Ask about the stubs")
        await gm.type("/stubs\n")
        assert "Ask about the stubs" in gm.sees
        assert "is saved" not in gm.sees
        assert "The stubs all bear" in gm.row("The register")
        await gm.press("down", "enter")
        assert gm.app.screen.panes.selected.title == "The register"
        assert gm.table.store.head.count == 2


async def test_a_hit_far_down_a_scene_comes_into_view(open_app, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    filler = "Rain.\n" * 60
    (tmp_path / "a.md").write_text(f"# T\n## A\n## B\n{filler}The [b]key[/] is here.\n{filler}")
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.do("scenario file=a.md")
        await gm.type("/key here\n\n")
        assert gm.app.screen.NAME == "scenario"
        assert "The [b]key[/] is here." in gm.sees
