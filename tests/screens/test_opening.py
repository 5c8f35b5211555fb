"""Where a campaign opens, and what its header says."""

from datetime import datetime, timedelta

import pytest
from rich.cells import cell_len

from tests.support.scenario_screen import RED_TIDE, campaign_with


def played_hours_ago(monkeypatch, hours):
    then = datetime.now().astimezone() - timedelta(hours=hours)
    monkeypatch.setattr("aoe_tui.session.history.now", then.isoformat)


@pytest.mark.parametrize(
    ("lines", "hours", "tab"),
    [
        ([], 7, "[1 Roster]"),
        (["scene next"], 5, "[5 Scenario]"),
        (["scene next", "fight encounter=Cistern"], 7, "[2 Combat]"),
    ],
)
async def test_the_first_screen(home, open_app, monkeypatch, lines, hours, tab):
    played_hours_ago(monkeypatch, hours)
    async with open_app(campaign_with(home, RED_TIDE, *lines)) as gm:
        assert tab in gm.sees


async def test_after_six_hours_the_recap_comes_first_and_any_key_closes_it(
    home, open_app, monkeypatch
):
    played_hours_ago(monkeypatch, 7)
    async with open_app(campaign_with(home, RED_TIDE, "scene next")) as gm:
        await gm.press("down")
        assert "Harbour at dusk" in gm.sees.partition("GM only")[0]
        assert "The clinic" not in gm.sees.partition("GM only")[0]
        await gm.press("\n")
        assert "[5 Scenario]" in gm.sees
        assert "Tide table" in gm.show("scenario")["unshared"]


@pytest.mark.parametrize(
    ("language", "heading", "tab"),
    [("en", "PREPARATION", "5 Scenario"), ("ja", "戦闘準備", "5 シナリオ")],
)
async def test_a_long_scene_title_leaves_room_for_the_rest(home, open_app, language, heading, tab):
    lines = (f"scene title={'港の倉庫街' * 9}", "fight encounter=Cistern")
    async with open_app(campaign_with(home, RED_TIDE, *lines), language=language) as gm:
        header = gm.sees.splitlines()[0]
        assert header.startswith(" 港の倉庫街")
        assert heading in header
        assert header.endswith(tab)
        assert cell_len(header) < 80
