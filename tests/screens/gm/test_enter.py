"""Enter alone takes a new GM through the demo's evening."""

import pytest


async def press_enter_until(gm, is_done, limit):
    """Press Enter, and fail on a form that would be refused."""
    for _ in range(limit):
        if is_done():
            return
        model = gm.app.screen.form.model
        assert not (model and model.preview.refusal), gm.sees
        await gm.answer("enter")
    raise AssertionError(gm.sees)


@pytest.mark.parametrize(
    ("seed", "initiative"), [(1, "individual"), (2, "sides"), (3, "individual")]
)
async def test_enter_alone_plays_the_fight_to_its_end(open_app, seed, initiative):
    async with open_app(demo="aoe") as gm:
        gm.table._random.seed(seed)
        await gm.do("end", f"rule initiative={initiative}")
        await gm.press("f", "enter")
        await press_enter_until(gm, lambda: not gm.table.state.running, limit=300)
        assert gm.show("fight")["winner"]
        for who in gm.table.state.present("party"):
            assert (who.sheet.tonight.ups, who.sheet.tonight.converged) == (0, 0)
            chosen = [skill for skill in who.sheet.skills if not skill.when]
            assert not any(skill.used for skill in chosen)


async def test_enter_goes_from_a_won_fight_to_the_next_session(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("scene next", "scene close", "status Rin flight", "end winner=party")
        assert "X clears statuses" in gm.sees
        await gm.press("enter")
        assert gm.line == "recover"
        await gm.press("enter")
        assert gm.show("Rin")["hp"] == 16
        assert "Won by" in gm.sees
        for name in ("Rin", "天城葵", "Mei", "黒田"):
            await gm.do(f"lastcheck {name} total=1")
        await press_enter_until(gm, lambda: gm.table.state.session == 2, limit=30)
        assert gm.app.screen.NAME == "roster"


async def test_one_key_clears_the_statuses_that_a_fight_left(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("status party poison", "end winner=party")
        assert "X Clear statuses" in gm.sees
        await gm.press("X")
        assert not any(who.statuses for who in gm.table.state.roster)
        assert "Clear statuses" not in gm.sees
