import pytest

from aoe_tui.games.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
async def test_every_screen_and_form_of_each_demo_opens(sit, game):
    async with sit(demo=game) as gm:
        first = gm.table.state.roster[0].name
        await gm.type("f\n")
        for screen in "1342":
            await gm.type(screen)
            assert first in gm.sees
        for verb in sorted(set(gm.table.grammar) - {"undo", "redo", "pass", "guard"}):
            await gm.press("ctrl+p", *f"{verb}\n")
            assert "Esc Back" in gm.sees or gm.app.screen.notice.lines(80), verb
            await gm.press("escape")
