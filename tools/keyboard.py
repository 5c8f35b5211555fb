"""Pressing the keys of an app that runs without a terminal, and reading its screen."""

import asyncio

from textual import events
from textual.pilot import Pilot

from screens.terminal import TerminalApp


class Keyboard:
    """Presses keys and reads the screen. Each run of keys arrives in one burst."""

    def __init__(self, app: TerminalApp, pilot: Pilot[None], delay: float | None = None) -> None:
        """Without a `delay` in seconds, each burst waits until the process is idle."""
        self.app = app
        self.pilot = pilot
        self._delay = delay

    async def press(self, *keys: str) -> None:
        """Press keys, each a character or a name such as "escape", and wait for their effect."""
        await self.send(*map(_key_event, keys))

    async def send(self, *inputs: events.Key | events.Paste) -> None:
        """Send keys and pastes, and wait for their effect."""
        for event in inputs:
            self.app.post_message(event)
        await self.settle()
        delivered = asyncio.ensure_future(self.app.pending_input.join())
        while not delivered.done():
            await asyncio.wait([delivered], timeout=0.05)
            assert delivered.done() or not self.app.return_code, "The app has crashed."
            if self.app.return_code == 0:  # It has quit, and takes no more keys.
                delivered.cancel()
                return
        await self.settle()

    async def settle(self) -> None:
        """Wait for the app to handle what it has been sent, and to draw it."""
        await self.pilot.pause(self._delay)

    @property
    def sees(self) -> str:
        """The screen, line by line."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)


def _key_event(key: str) -> events.Key:
    if key == "\n":
        return events.Key("enter", None)
    if key == "\t":
        return events.Key("tab", None)
    if key in (" ", "space"):
        return events.Key("space", " ")
    return events.Key(key, key if len(key) == 1 else None)
