"""What every app here needs to be at home on a real terminal, over a slow or broken link."""

import asyncio
import codecs
import gc
import os
import select
import sys
from functools import partial
from pathlib import Path
from threading import Thread
from typing import NoReturn

from rich.text import Text
from textual import events
from textual.app import App
from textual.drivers import linux_driver


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.animation_level = "none"
        self.unhandled: asyncio.Queue[events.Event] = asyncio.Queue()

    def run_on_terminal(self) -> int:
        """The mouse stays the terminal's own, so that text can be selected and no motion is reported."""
        # Textual's input thread dies of a byte that is not UTF-8, and offers no setting for that.
        forgiving = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: forgiving
        Thread(target=_end_with_the_terminal, daemon=True).start()
        gc.freeze()  # What is loaded by now stays, so no sweep need look at it.
        self.run(mouse=False)
        return self.return_code or 0

    def last_words(self, error: Exception) -> str:
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        """What no screen could contain ends the app with a message, not with a traceback full of secrets."""
        self._exception, self._return_code = error, 1
        self._exception_event.set()
        self.panic(Text(self.last_words(error)))

    def on_ready(self) -> None:
        self.run_worker(self._feed)

    def on_key(self, event: events.Key) -> None:
        if event.key == "ctrl+q":
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.unhandled.put_nowait(event)
        else:
            await super().on_event(event)

    async def _feed(self) -> NoReturn:
        """Keys that arrive in one burst would otherwise overtake the focus changes that they cause."""
        while True:
            await App.on_event(self, await self.unhandled.get())
            for _ in range(3):  # The key bubbles, then the messages that it caused, then theirs.
                for node in (self.focused or self.screen).ancestors_with_self:
                    done = asyncio.Event()
                    if node.call_later(done.set):
                        await done.wait()
            self.unhandled.task_done()


def _end_with_the_terminal() -> None:
    """A terminal can go without sending SIGHUP. All is saved already, and a clean exit would block on it."""
    watch = select.poll()
    watch.register(sys.stdin, select.POLLHUP)
    watch.poll()
    os._exit(1)
