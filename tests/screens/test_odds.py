"""The odds that a form shows, and the forecast dialog."""

import asyncio
import re
from threading import Event, current_thread, main_thread

import pytest
from textual import events

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.stopping import Stopped, raise_if_stopped
from tests.support.terminal import PATIENCE


async def test_a_form_shows_its_chance_and_one_key_takes_advice(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=Rin:999", "set 鬼蜘蛛 evade=80")
        await gm.type("a")
        await gm.wait()
        assert "% to hit" in gm.sees
        await gm.press("f5")
        assert "Nova" in gm.line
        assert "converge=1 kuze" in gm.line


async def test_the_check_form_draws_the_curve_with_the_target_and_each_pcs_chance(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("c66")
        await gm.wait()
        assert "--^66==" in gm.sees
        assert "█" in gm.sees
        assert "黒田" in gm.sees.split("Unaided")[1]


async def test_a_forecast_refines_in_the_background_and_can_be_stopped(open_app):
    async with open_app(demo="aoe") as gm:
        before = gm.table.store.head
        await gm.type(":forecast runs=20\n")
        await gm.wait()
        assert "from 20 runs" in gm.sees
        assert "A skilled side" in gm.sees
        await gm.press("escape", *":forecast runs=100000\n")
        assert "Esc stops" in gm.sees
        await gm.press("escape")
        await gm.wait()
        assert gm.table.store.head == before


async def test_a_forecast_that_fails_midway_says_why_and_leaves_the_app_open(open_app, monkeypatch):
    def failing(work, numbers):
        yield work(numbers[0])
        raise Refusal("forecast.no-foes")

    monkeypatch.setattr("aoe_tui.odds.forecast.parallel_map", failing)
    async with open_app(demo="aoe") as gm:
        reason = Translator(gm.table.game).text("forecast.no-foes")
        await gm.type(":forecast\n")
        await gm.wait()
        assert reason in gm.sees


@pytest.fixture
def endless(monkeypatch):
    """Make all odds, advice and forecasts go on until they are stopped. Gives an event for that."""
    stopped = Event()

    def work(*arguments, **options):
        assert current_thread() is not main_thread()
        while not stopped.wait(0.01):
            try:
                raise_if_stopped()
            except Stopped:
                stopped.set()
                raise

    for name in ("answer_odds", "answer_advice"):
        monkeypatch.setattr(f"aoe_tui.odds.queries.{name}", work)
    monkeypatch.setattr("aoe_tui.odds.form_odds.form_odds", work)
    monkeypatch.setattr("aoe_tui.odds.forecast.simulate", work)
    yield stopped
    stopped.set()


@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
@pytest.mark.parametrize(
    "line", ["advise attack Rin", "odds attack Rin", "forecast", "balance Second"]
)
async def test_a_slow_query_says_how_to_stop_it_and_stops(open_app, endless, line, key):
    async with open_app(demo="aoe") as gm:
        await gm.type(f":{line}\n")
        assert "Esc stops" in gm.sees
        gm.app.post_message(events.Key(key, None))
        assert await asyncio.to_thread(endless.wait, PATIENCE)
        if key == "escape":
            await gm.press()
            assert "Esc stops" not in gm.sees
            assert "bug" not in gm.sees


async def test_play_goes_on_during_a_slow_query_and_drops_its_stale_answer(open_app, endless):
    async with open_app(demo="aoe") as gm:
        await gm.do("advise attack Rin", "note meanwhile")
        assert await asyncio.to_thread(endless.wait, PATIENCE)
        assert "Note: meanwhile" in gm.sees
        assert "Esc stops" not in gm.sees


async def test_an_answer_leaves_a_half_typed_note_alone(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type(":odds check Rin for=attack vs=20\nnhalf")
        await gm.wait()
        assert gm.line == "note half"


async def test_a_query_is_answered_or_comes_back_to_be_mended(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=Rin:999", "odds attack Rin Ghoul1")
        await gm.wait()
        assert "% to hit" in gm.sees
        await gm.type(":odds attack Rin Nobody\n")
        await gm.wait()
        assert "No one is called Nobody" in gm.sees
        assert ": odds attack Rin Nobody" in gm.sees


async def test_a_search_goes_through_a_long_log_in_steps(open_app, monkeypatch):
    monkeypatch.setattr("screens.gm.log._RECENT_ENTRIES", 2)
    monkeypatch.setattr("screens.gm.log._MIN_EVENTS_PER_STEP", 2)
    monkeypatch.setattr("screens.gm.log._SECONDS_PER_STEP", 0)
    async with open_app(demo="aoe") as gm:
        await gm.do("note needle one", "note needle two", "note a", "note b", "note needle three")
        await gm.type("/needle")
        assert "needle one" not in gm.sees
        await gm.press("enter")
        await gm.wait()
        assert re.findall(r"Note: needle (\w+)", gm.sees) == ["one", "two", "three"]
        assert "Log entries with: needle" in gm.sees
