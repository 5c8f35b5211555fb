"""Each screen of each game, with its colours. `SNAPSHOTS=write pytest` rewrites them.

A snapshot holds the terminal's own escape codes, so `less -R FILE` shows it as the GM sees it.
"""

import os
import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from data.campaigns.following import Follower
from data.hosting.address import Address
from data.hosting.process import Status, claiming
from screens.player.watch import WatchApp
from tests.support.hosting import has_adapters

SNAPSHOTS = Path(__file__).parent / "snapshots"
SMALL = (80, 24)
LARGE = (160, 48)
ENTERS_PLAYED = 8
# Each snapshot, and the keys that lead to it from the one before.
SMALL_TOUR = {
    "combat": [],
    "main form": ["a"],
    "check": ["escape", "c"],
    "status": ["escape", "s"],
    "roster": ["escape", "1"],
    "add": ["a"],
    "skill": ["escape", "s"],
    "text": ["escape", "E"],
    "import": ["escape", "I"],
    "ending": ["escape", "3"],
    "log": ["4"],
    "scenario": ["5"],
    "recap": ["R"],
    "help": ["escape", "2", "?"],
}
LARGE_TOUR = {
    "combat": [],
    "main form": ["a"],
    "roster": ["escape", "1"],
    "log": ["4"],
    "scenario": ["5"],
}


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("aoe_tui.session.table.Random", lambda seed: Random(1))


def in_colour(app, home):
    """Return the screen with its escape codes, less the path and times that differ between runs."""
    console = Console(force_terminal=True, color_system="standard")
    rows = [strip.render(console) for strip in app.screen._compositor.render_strips()]
    # The path may have been cut short to fit the screen.
    text = re.sub(re.escape(str(home.path)[:20]) + r"[^\x1b\n]*", "HOME", "\n".join(rows))
    return re.sub(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?", "YYYY-MM-DD", text)


async def tour(open_app, home, game, language, size, stops):
    """Return each screen on the way, after the demo's fight has been played for a while."""
    name = create_demo(home, GAMES[game], language)
    seen = {}
    async with open_app(language=language, size=size) as gm:
        seen["picker"] = in_colour(gm.app, home)
        await gm.press("enter")
        for _ in range(ENTERS_PLAYED):
            await gm.answer("enter")
        await gm.answer("escape")
        for stop, keys in stops.items():
            await gm.answer(*keys)
            await gm.wait()
            seen[stop] = in_colour(gm.app, home)
    app = WatchApp(Follower(lambda: home.read(name)), language)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        seen["watch"] = in_colour(app, home)
    return "".join(f"==== {stop}\n{screen}\n" for stop, screen in seen.items())


def assert_as_stored(seen, file_name, width):
    path = SNAPSHOTS / file_name
    if os.environ.get("SNAPSHOTS") == "write":
        path.write_text(seen, encoding="utf-8")
    stored = path.read_text(encoding="utf-8")
    words = Text.from_ansi(seen).plain
    assert words == Text.from_ansi(stored).plain
    assert seen == stored, "Only the colours differ."
    assert max(map(cell_len, words.splitlines())) <= width


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES)
async def test_each_screen(open_app, home, game, language):
    seen = await tour(open_app, home, game, language, SMALL, SMALL_TOUR)
    assert_as_stored(seen, f"{game}.{language}.80x24.ansi", width=80)


@pytest.mark.parametrize("game", GAMES)
async def test_the_main_screens_in_a_large_window(open_app, home, game):
    seen = await tour(open_app, home, game, "en", LARGE, LARGE_TOUR)
    assert_as_stored(seen, f"{game}.en.160x48.ansi", width=160)


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_inviting(open_app, home, monkeypatch, language):
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: "hR4k_9vQz2LmX7-bTn0cYw")
    has_adapters(monkeypatch, wlan0="192.168.1.20/24")
    name = create_demo(home, GAMES["aoe"], language)
    seen = {}
    async with open_app(name, language=language) as gm:
        await gm.answer("escape", "V")
        seen["question"] = in_colour(gm.app, home)
        with claiming(home.folder(name), detached=False) as claim:
            claim.publish(Status(Address(24000, lan="192.168.1.20"), {1: 1}))
            await gm.answer("escape", "V", "enter")
            seen["link"] = in_colour(gm.app, home)
    joined = "".join(f"==== {stop}\n{screen}\n" for stop, screen in seen.items())
    assert_as_stored(joined, f"seats.{language}.80x24.ansi", width=80)
