"""Large windows have side panes and cut nothing that fits, and any window can be resized."""

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.following import Follower
from screens.player.watch import WatchApp
from tests.support.keyboard import GM

LARGE = (160, 48)
LONG_NAME = "Annabelle-of-the-Northern-Marsh"
FIGHT = (
    f"add {LONG_NAME} orders=ESP,AI,DI hp=20 attack=5",
    f"skill {LONG_NAME} Starfall order=ESP for=attack mod=4",
    "add Imp kind=enemy hp=30 defence=1 evade=5 hit=5",
    "fight",
    f"initiative totals={LONG_NAME}:99,Imp:1",
    f"attack {LONG_NAME} Imp total=50",
)


@pytest.fixture
def fight(home):
    """Give the name of a campaign in which an attack has just hit."""
    name = home.create("marsh", GAMES["aoe"], [])
    with home.open(name) as campaign:
        table = Table(campaign)
        for line in FIGHT:
            table.run(line)
    return name


async def test_the_fight_has_the_sums_and_the_sheet_and_survives_resizing(open_app, fight):
    async with open_app(fight, size=LARGE) as gm:
        await gm.press("home")
        large = gm.sees
        assert f"> {LONG_NAME} " in large
        assert "─ Skills" in large
        assert "protection" in large
        for size in [(80, 24), (40, 10), (119, 30)]:
            await gm.pilot.resize_terminal(*size)
            await gm.press()
            assert "─ Skills" not in gm.sees
        await gm.pilot.resize_terminal(*LARGE)
        await gm.press()
        assert gm.sees == large


async def test_the_last_hit_is_marked_until_another_or_an_undo(open_app, fight):
    async with open_app(fight) as gm:
        assert "took 5" in gm.row("Imp")
        await gm.do(f"damage {LONG_NAME} 3")
        assert "took 3" in gm.sees
        assert "took 5" not in gm.sees
        await gm.press("z")
        assert "took 5" in gm.row("Imp")


async def test_the_rosters_cursor_goes_from_the_sheet_to_the_skills_beside_it(open_app, fight):
    async with open_app(fight, size=LARGE) as gm:
        await gm.press("1")
        assert f"> {LONG_NAME} " in gm.sees
        assert "─ Party" in gm.sees.splitlines()[1]
        assert "─ Skills" in gm.sees.splitlines()[1]
        await gm.press("tab", "end", "up", "up")
        assert "> Starfall" in gm.sees
        await gm.pilot.resize_terminal(80, 24)
        await gm.press("enter")
        assert gm.line.startswith(f"skill {LONG_NAME} Starfall")


async def test_the_log_has_the_selected_entry_in_full(open_app, fight):
    async with open_app(fight, size=LARGE) as gm:
        await gm.press("4")
        assert "Entry 6, in full" in gm.sees
        assert "Hit: 6 power -1 protection = 5 damage." in gm.sees
        await gm.press("up")
        assert "Entry 5, in full" in gm.sees


async def test_the_picker_has_the_selected_party(open_app, fight):
    async with open_app(size=LARGE) as gm:
        assert LONG_NAME in gm.sees


async def test_the_players_see_the_sides_the_sheets_and_the_log_at_once(home, fight):
    app = WatchApp(Follower(lambda: home.read(fight)))
    async with app.run_test(size=LARGE) as pilot:
        await pilot.pause()
        players = GM(app, pilot)
        assert "─ Party" in players.sees.splitlines()[1]
        assert "─ Log" in players.sees.splitlines()[1]
        assert players.row(LONG_NAME)
        assert app.query_one("#sheets").size.height > 10
