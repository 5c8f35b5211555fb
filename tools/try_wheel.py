"""Use an installed aoe-tui: the script, the catalogues, the demos and the styles must all have shipped."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from data.campaigns.home import Home
from screens.app import GameMasterApp


async def main() -> None:
    script = Path(sys.executable).with_name("aoe-tui")
    for game in GAMES.values():
        name = create_demo(Home(), game)
        subprocess.run([script, "run", "--campaign", name, "-c", "initiative"], check=True)
        for arguments in (["log", name, "--format", "html"], ["export", name, "--format", "xlsx"]):
            subprocess.run(
                [script, *arguments, "-o", "out"],
                check=True,
                env={**os.environ, "AOE_TUI_LANG": "ja"},
            )
        with Home().open(name) as campaign:
            app = GameMasterApp(Home(), campaign)
            async with app.run_test():
                assert "Log" in app.export_screenshot()


asyncio.run(main())
