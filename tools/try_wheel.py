"""Try an installed aoe-tui, to see that its script, games, catalogues and styles all shipped."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from data.campaigns.home import Home
from screens.app import GameMasterApp

SCRIPT = Path(sys.executable).with_name("aoe-tui")


async def main() -> None:
    """Play, export and open each game's demo."""
    for game in GAMES.values():
        name = create_demo(Home(), game)
        subprocess.run([SCRIPT, "run", "--campaign", name, "-c", "initiative"], check=True)
        for arguments in (["log", name, "--format", "html"], ["export", name, "--format", "xlsx"]):
            subprocess.run(
                [SCRIPT, *arguments, "-o", "out"],
                check=True,
                env={**os.environ, "AOE_TUI_LANG": "ja"},
            )
        with Home().open(name) as campaign:
            app = GameMasterApp(Home(), campaign)
            async with app.run_test():
                assert "Log" in app.export_screenshot()


asyncio.run(main())
assert len(GAMES) == 4
subprocess.run([SCRIPT, "restore", "old.zip", "Old"], check=True)
subprocess.run([SCRIPT, "run", "--campaign", "Old", "-c", "show fight"], check=True)
