"""What holds across the screens: the language, and a crowded fight."""

import os
import re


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
