"""Each screen in both languages at 80×24, as text. `SNAPSHOTS=write pytest` rewrites them."""

import os
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.following import Follower
from screens.player.watch import WatchApp
from tests.support.keyboard import GM

SNAPSHOTS = Path(__file__).parent / "snapshots"
PLAYED = [
    "rule world-hp=23000",
    "initiative totals=Mei:99,Ghoul1:98,鬼蜘蛛:97,Rin:96,黒田:9,天城葵:8,Ghoul2:7",
    "attack Mei Ghoul1 total=50",
    "attack Ghoul1 def-total=3 dice=3,4",
    "attack 鬼蜘蛛 黒田 skill=Venom def-total=9 dice=1,2,3",
]
# Each snapshot, and the keys that lead to it from the one before.
TOUR = {
    "picker": [],
    "combat": ["enter"],
    "attack": ["a"],
    "check": ["escape", "c", "6", "6"],
    "roster": ["escape", "1"],
    "add": ["a"],
    "text": ["escape", "E"],
    "import": ["escape", "I"],
    "ending": ["escape", "3"],
    "log": ["4"],
    "help": ["2", "?"],
}


def without_path_and_time(text, home):
    """Replace what differs between runs. The path may have been cut short to fit the screen."""
    text = text.replace(str(home.path)[:70], "HOME")
    text = re.sub(r"HOME.*", "HOME", text)
    return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", text)


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_each_screen(open_app, home, language):
    with home.open(create_demo(home, GAMES["aoe"])) as campaign:
        table = Table(campaign)
        for line in PLAYED:
            table.run(line)
    seen = {}
    async with open_app(language=language) as gm:
        for name, keys in TOUR.items():
            await gm.press(*keys)
            await gm.wait()
            seen[name] = without_path_and_time(gm.sees, home)
    app = WatchApp(Follower(lambda: home.read("demo")), language)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        seen["watch"] = GM(app, pilot).sees
    text = "".join(f"==== {name}\n{screen}\n" for name, screen in seen.items())
    path = SNAPSHOTS / f"{language}.txt"
    if os.environ.get("SNAPSHOTS") == "write":
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
    assert max(map(cell_len, text.splitlines())) <= 80


async def test_the_language_is_switched_in_the_app(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("L")
        assert "ログ" in gm.sees
        await gm.type("4")
        assert "戦闘" in gm.sees.splitlines()[-3] + gm.sees.splitlines()[-4]
        assert os.environ["AOE_TUI_LANG"] == "en"
        await gm.type("Ｌ")
        assert "4 Log" in gm.sees


async def test_twenty_combatants_with_long_names_scroll_and_the_newest_log_line_stays(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(
            "add とてもとても長い名前の持ち主である敵 kind=enemy count=13",
            "initiative",
            "note newest",
        )
        await gm.press("end")
        assert "Note: newest" in gm.sees
        assert re.search(r"> とても.*13 ", gm.sees)
