"""The GM's screens work in every game, and show what is particular to each."""

import pytest
from textual.events import Key, Paste

from aoe_tui.games.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
async def test_every_screen_and_form_of_each_demo_opens(open_app, game):
    async with open_app(demo=game) as gm:
        first_name = gm.table.state.roster[0].name
        await gm.type("f\n")
        for screen in "1342":
            await gm.type(screen)
            assert first_name in gm.sees
        formless = {"undo", "redo", "pass", "guard", "recap", "scenario"}
        for verb in sorted(set(gm.table.grammar) - formless):
            await gm.send(Key("ctrl+p", None), Paste(verb), Key("enter", None))
            assert "Esc Back" in gm.sees or gm.app.screen.notice.lines(80), verb
            await gm.press("escape")
        await gm.press("ctrl+p", *"scenario\n")  # The screen of that name comes before the verb.
        assert "[5 Scenario]" in gm.sees


async def test_a_command_that_takes_nothing_runs_without_a_form(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("ctrl+p", *"recap\n")
        assert type(gm.app.screen).__name__ == "RecapScreen"


async def test_damage_after_an_opposed_check_goes_to_the_loser(open_app):
    async with open_app(demo="noisyblue") as gm:
        await gm.type("f\n:oppose Ann Thug skill=Talk total=5 def-total=19\nd3\n")
        assert (gm.table.who("Ann").hp, gm.table.who("Thug").hp) == (12, 5)


async def test_the_footer_has_a_games_own_keys_where_they_fit_and_always_help(open_app):
    async with open_app(demo="verse") as gm:
        await gm.type("f\n")
        assert "m Cast" in gm.sees
        await gm.type("4/Al\n")
        assert "? Help" in gm.sees
