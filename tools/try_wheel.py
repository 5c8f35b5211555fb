"""Try an installed aoe-tui, to see that its script, games, catalogues and styles all shipped.

It reaches every dependency, so it also shows whether the installed versions of those will do.
"""

import asyncio
import os
import socket
import subprocess
import sys
from pathlib import Path

import segno
from aiohttp import ClientSession

from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.web.server import build_app, running
from data.campaigns.demo import create_demo
from data.campaigns.home import Home
from data.campaigns.invitations import Invitations
from screens.app import GameMasterApp

SCRIPT = Path(sys.executable).with_name("aoe-tui")
PATIENCE_SECONDS = 120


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


async def play_an_attack() -> None:
    """Roll initiative and attack by keys, with the odds in view."""
    with Home().open(create_demo(Home(), GAMES[DEFAULT_GAME])) as campaign:
        app = GameMasterApp(Home(), campaign)
        async with app.run_test() as pilot:
            await pilot.press("f", "enter", "a")
            await app.pending_input.join()
            for worker in list(app.workers):
                if worker.name != "input":
                    await worker.wait()
            await pilot.pause()
            assert "%&#160;to&#160;hit" in app.export_screenshot()
            await pilot.press("enter")
            await app.pending_input.join()
        assert campaign.entry(campaign.head.count).line.startswith("attack")


async def serve_a_seat() -> None:
    """Fetch a seat's page and its files, and make a QR code of its link."""
    with Home().open_shared("demo") as campaign, socket.create_server(("127.0.0.1", 0)) as bound:
        invitations = Invitations(campaign.folder)
        link = f"http://127.0.0.1:{bound.getsockname()[1]}/s/{invitations.invite(1, campaign)}"
        app = build_app(
            campaign, invitations, "en", public_url=None, local_peers_only=True, on_presence=print
        )
        async with running(app, [bound]), ClientSession(raise_for_status=True) as client:
            for query in ("", "?page=form&verb=check", "?get=seat.css", "?get=seat.js"):
                async with client.get(link + query) as response:
                    assert await response.text()
    assert segno.make(link).matrix


def exchange_characters() -> None:
    """Write the demo's characters as a workbook and as XML, and read each back."""
    for file_format, file in (("xlsx", "out.xlsx"), ("udonarium", "out.zip")):
        name = Home().create(file_format, GAMES[DEFAULT_GAME])
        export = ["export", "demo", "--who", "Rin", "--format", file_format, "-o", file]
        subprocess.run([SCRIPT, *export], check=True)
        subprocess.run([SCRIPT, "import", name, file], check=True)


asyncio.run(asyncio.wait_for(play_an_attack(), PATIENCE_SECONDS))
exchange_characters()
asyncio.run(serve_a_seat())
asyncio.run(main())
assert len(GAMES) == 4
subprocess.run([SCRIPT, "restore", "old.zip", "Old"], check=True)
subprocess.run([SCRIPT, "run", "--campaign", "Old", "-c", "show fight"], check=True)
