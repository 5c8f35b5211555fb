"""The players' screen while a scenario is run."""

from contextlib import asynccontextmanager

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.scenario.commands import save_command
from aoe_tui.session.table import Table
from data.campaigns.following import Follower
from screens.player.watch import WatchApp
from tests.support.keyboard import GM
from tests.support.stories import PLAIN, SCENARIO

PAGES = [f"Line {number:02} of the letter." for number in range(1, 41)]


@pytest.fixture
def table(home):
    """Give the table of a saved campaign, in which Rin's letter is forty lines long."""
    targets = {"low": " vs=5", "high": " vs=70", "beyond": " vs=80"}
    scenario = SCENARIO.format(**PLAIN | targets | {"letter": "\n".join(PAGES)})
    with home.open(home.create("saga", GAMES["aoe"], [])) as campaign:
        table = Table(campaign)
        table.do(save_command(scenario, "Untitled"))
        table.run("add Rin hp=12 orders=ESP,AI,DI")
        table.run("add Mei hp=12 orders=ESP,AI,DI")
        yield table


@asynccontextmanager
async def watching(home, table, member=None):
    """Give the players at their screen, and a function with which the GM plays a line."""
    app = WatchApp(Follower(lambda: home.read("saga"), member))
    async with app.run_test(size=(80, 24)) as pilot:

        async def play(line):
            table.run(line)
            app._poll()
            for _ in range(4):  # The reader opens, and then counts its lines, a refresh apart.
                await pilot.pause()

        await pilot.pause()
        yield GM(app, pilot), play


async def test_the_table_sees_the_scene_and_its_words_as_text(home, table):
    async with watching(home, table) as (players, play):
        await play("scene next")
        assert "Scene: Quay" in players.sees.splitlines()[0]
        assert "│ The tide is red." in players.sees
        before = players.sees
        await play("share Letter")
        assert players.sees == before
        await play("say Rin [bold]Hush[/]")
        assert 'Rin: "[bold]Hush[/]"' in players.sees
        await play('set Shirase about="A [b]doctor"')
        await play("share Shirase")
        await players.press("s")
        assert "A [b]doctor" in players.sees


async def test_a_long_handout_opens_at_its_top_and_waits_for_its_reader(home, table):
    async with watching(home, table, "Rin") as (rin, play):
        await play("share Letter")
        first_page = rin.sees
        assert "Handout: Letter (for the eyes of Rin)" in first_page
        assert "19 more lines below" in first_page
        await rin.press("down")
        await play("note Rain")
        await rin.press("end")
        assert all(line in first_page + rin.sees for line in [*PAGES, "Note: Rain"])
        await rin.press("escape")
        assert "─ Party" in rin.sees


async def test_the_reader_makes_way_for_play_and_for_an_undo(home, table):
    async with watching(home, table, "Rin") as (rin, play):
        await play("share Letter")
        await rin.press("down")
        await play("undo")
        assert "letter" not in rin.sees
        await play("redo")
        assert PAGES[0] in rin.sees
        await play("note Rain")
        assert "─ Party" in rin.sees
        assert "Note: Rain" in rin.sees


def test_a_player_is_followed_through_a_rename_and_never_taken_for_another(home, table):
    follower = Follower(lambda: home.read("saga"), "Mei")
    for line, name in [
        ("set Mei name=May", "May"),
        ("undo", "Mei"),
        ("undo", None),
        ("add Goro hp=9 orders=ESP,AI,DI", None),
        ("add Mei hp=9 orders=ESP,AI,DI", "Mei"),
    ]:
        table.run(line)
        member = follower.projection().member
        assert (member and member.name) == name, line
