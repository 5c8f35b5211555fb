"""Entering skills and statuses at the keyboard, in a window of 80 by 24."""

import pytest


async def test_a_skill_is_entered_from_a_pattern_in_one_burst_of_keys(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("1sLeech\t")
        assert "second phase" in gm.sees
        await gm.type("drain")
        assert "When they deal damage, they heal half of that damage." in gm.reads
        await gm.type("\n")
        assert gm.table.state.roster[0].sheet.skills[-1].heal == "{amount}/2"


async def test_a_refusal_shows_as_it_is_typed(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("1sLeech\tdrain")
        await gm.fill(heal="{nonsense}")
        assert "no status, is called nonsense" in gm.reads


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("key", ["s", "i", "d", "C"])
async def test_a_form_opens_small_and_unfolds_within_the_window(open_app, key, language):
    async with open_app(demo="aoe", language=language) as gm:
        await gm.type(f"1{key}Thing")
        model = gm.app.screen.form.model
        assert len({field.argument.key for field in model.fields}) <= 8
        assert "(Ctrl+O)" in gm.sees
        await gm.press("ctrl+o")
        assert len(model.fields) > 15
        assert gm.app.screen.form.field.text == "Thing"
        await gm.fill(why="because")
        assert "[because" in gm.sees
        await gm.press("ctrl+o")
        assert "[because" in gm.sees


async def test_a_status_is_defined_listed_edited_and_dropped_on_the_roster(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("1dAblaze\tburning\n")
        assert "As their turn starts, they take 1d6 damage." in gm.reads
        await gm.type("e")
        await gm.fill(deals="3")
        await gm.type("\n")
        assert "they take 3 damage" in gm.reads
        await gm.type("D\n")
        assert "Ablaze" not in gm.show("table")["defined"]


async def test_the_text_of_a_chosen_skill_shows_on_the_form(open_app):
    async with open_app(demo="aoe") as gm:
        name = gm.table.state.roster[0].name
        await gm.do(f'skill {name} Hunch for=purpose mod=1 text="The [b]walls whisper."')
        await gm.type("c")
        await gm.fill(skill={"Hunch": True})
        assert "The [b]walls whisper." in gm.sees
