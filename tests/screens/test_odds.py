"""The odds that a form shows, and the forecast dialog."""

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator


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
        assert "20 of 20 fights" in gm.sees
        assert "It assumes" in gm.sees
        await gm.press("escape", *":forecast runs=100000\n")
        assert "The party wins" in gm.sees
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
