"""The forecast and balance dialogs, from an encounter on the roster."""

import math
import re

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table

LINES = [
    "add Rin orders=ESP,AI,DI attack=4 hit=50 evade=1 initiative=9 release=950",
    "add Ghoul kind=enemy attack=6 hit=50 evade=10 initiative=1 template",
    "encounter Gate Ghoul:1",
    "encounter Hall Ghoul:2",
]


def campaign_with(home, *lines):
    name = home.create("Saga", GAMES["aoe"])
    with home.open(name) as campaign:
        table = Table(campaign)
        for line in (*LINES, *lines):
            table.run(line)
    return name


async def select(gm, name):
    await gm.press("1", "end")
    for _ in range(6):
        if re.search(rf"^> *{name}", gm.sees, re.MULTILINE):
            return
        await gm.press("up")
    raise AssertionError(gm.sees)


async def test_one_key_forecasts_the_selected_encounter(open_app, home, monkeypatch):
    monkeypatch.setattr("screens.gm.query_screen.DEFAULT_RUNS", 20)
    monkeypatch.setattr("aoe_tui.odds.forecast_verbs.DEFAULT_RUNS", 20)
    async with open_app(campaign_with(home, "skill Rin Nova for=attack up area power=9")) as gm:
        await select(gm, "Hall")
        await gm.press("P")
        await gm.wait()
        assert "Forecast: Hall" in gm.sees
        assert "The party wins 100%" in gm.sees
        assert " Rin ........ 0% 1.0 51% 1 ####" in " " + gm.reads
        await gm.press("B")
        assert gm.line == "balance Hall"


async def test_a_balance_is_applied_by_one_key_and_undone_by_one(open_app, home):
    async with open_app(campaign_with(home)) as gm:
        table = gm.table
        before = table.store.head.state
        await select(gm, "Gate")
        await gm.type("B0\n")
        await gm.wait()
        assert "The party wins 100% now, and 0% after this change" in gm.sees
        assert "10 -> 13" in gm.sees
        assert "These foes are also in: Hall." in gm.sees
        assert table.store.head.state == before
        with home.open_shared("Saga") as campaign:
            Table(campaign).run("set Ghoul name=Wight")
            await gm.press("enter")
            assert "No one is called Ghoul." in gm.sees
            assert "10 -> 13" in gm.sees
            Table(campaign).run("undo")
        await gm.press("enter")
        assert gm.table.sheet("Ghoul").max_hp == 13
        table.look(math.inf, is_typing=False)
        await gm.press("z")
        assert gm.table.store.head.state == before


async def test_a_chance_out_of_reach_says_so_and_changes_nothing(open_app, home):
    async with open_app(campaign_with(home)) as gm:
        before = gm.table.store.head
        await gm.type(":balance Gate win=70 by=hp\n")
        await gm.wait()
        assert "The nearest is 100%" in gm.reads
        await gm.press("enter")
        assert "Roster" in gm.sees
        assert gm.table.store.head == before
