"""A GM at the keyboard of the app, run without a terminal."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from textual import events

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from screens.app import GameMasterApp

NAMED_KEYS = {"\n": "enter", "\t": "tab", " ": "space"}


class GM:
    """Someone at the keyboard. Each run of keys arrives in one burst."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            character = (
                key if len(key) == 1 and key not in "\n\t" else " " if key == "space" else None
            )
            self.app.post_message(events.Key(NAMED_KEYS.get(key, key), character))
        await self.pilot.pause()
        await self.app.unhandled.join()
        await self.pilot.pause()

    async def wait(self):
        """For what is worked out in the background."""
        await asyncio.gather(
            *(each.wait() for each in self.app.workers if each.name != "_feed"),
            return_exceptions=True,
        )
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    async def do(self, *lines):
        for line in lines:
            await self.type(f":{line}\n")
            assert not self.app.screen.prompt.asking, self.sees

    @property
    def sees(self):
        return "\n".join(
            strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()
        )

    @property
    def reads(self):
        """The screen as running text, wherever its lines break."""
        return " ".join(self.sees.split())

    @property
    def table(self):
        return self.app.screen.table

    @property
    def line(self):
        """The command that the open form has built."""
        assert self.app.screen.form.model, self.sees
        return self.table.format_command(self.app.screen.form.model.command)

    def show(self, what):
        return self.table.run(f"show {what}").result

    def row(self, name):
        return next(line for line in self.sees.splitlines() if line[2:].startswith(name))


@pytest.fixture
def open_app(home):
    """Opens the app: on the picker, a campaign, or a game's demo."""

    @asynccontextmanager
    async def open_app(name=None, *, demo=None, size=(80, 24), language="en"):
        name = create_demo(home, GAMES[demo]) if demo else name
        async with AsyncExitStack() as stack:
            app = GameMasterApp(home, name and stack.enter_context(home.open(name)), language)
            gm = GM(app, await stack.enter_async_context(app.run_test(size=size)))
            await gm.press()
            yield gm

    return open_app
