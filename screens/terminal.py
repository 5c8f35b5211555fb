"""The base of both apps: what they need to work on a real terminal, over a slow or broken link."""

import asyncio
import codecs
import gc
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn

from rich.text import Text
from textual import events
from textual.app import App
from textual.drivers import linux_driver
from textual.message import Message

from screens.leaving import ExitGuard
from screens.paste import PasteParser
from screens.type_ahead import CURSOR_QUERY, GLANCE_SECONDS, TypeAhead

WIDE = 120
"""From this many columns, a screen has the class `-wide`, and shows its side panes."""
_SETTLING_ROUNDS = 3
"""The key bubbles up, then the messages that it caused, then those that they caused."""
_OBJECTS_PER_COLLECTION = 2000
"""Each frame leaves garbage. Collecting so little at a time never holds up a key for long."""


class TerminalApp(App[None], inherit_bindings=False):
    """An app that takes keys strictly in order, and ends when its terminal goes.

    It has no animation, which would send many times the bytes.
    """

    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(WIDE, "-wide")]

    def __init__(self) -> None:
        super().__init__(driver_class=_Driver, ansi_color=True)
        self.theme = "ansi-dark"
        self.animation_level = "none"
        # Each screen would mount a widget for each of these. Textual has no public setting.
        self._disable_tooltips = True
        self._disable_notifications = True
        self.pending_input: asyncio.Queue[events.Event] = asyncio.Queue()
        """Keys and pastes that have arrived, and are waiting for their turn."""
        self.type_ahead = TypeAhead()
        self._awaiting_replies: deque[Callable[[float], None]] = deque()
        """What to call with the time of each of the terminal's next replies."""
        self.is_delivering = False
        """Whether a key is having its effect."""
        self._delivered_count = 0
        self.exit_guard = ExitGuard(lambda: self._delivered_count)

    def run_on_terminal(self) -> int:
        """Run the app, and return its exit status.

        The mouse is left to the terminal, so that text can be selected and no motion is reported.
        """
        _mend_input_thread()
        self.exit_guard.start()
        self.run(mouse=False)
        return self.return_code or 0

    def question_asked(self) -> None:
        """Count the keys as blind until what is being drawn has reached the GM's eyes."""
        self.type_ahead.question_asked(expects_reply=not self.is_headless)
        self.query_cursor()

    def when_seen(self, note_time: Callable[[float], None]) -> None:
        """Call a function with the time from which keys are typed with this drawing in view."""
        if self.type_ahead.terminal_replies and not self.is_headless:
            self.query_cursor(lambda time: note_time(time + GLANCE_SECONDS))
        else:
            note_time(monotonic() + GLANCE_SECONDS)

    def before_key(self, time: float) -> None:
        """Get ready for a key or a paste that arrived at this time."""

    def query_cursor(self, on_reply: Callable[[float], None] | None = None) -> None:
        """Ask the terminal to reply once it has shown what is being drawn."""
        # Only the driver's queue puts this after the frame, and the app has no public way to it.
        if self._driver and not self.is_headless:
            self._awaiting_replies.append(on_reply or self.type_ahead.terminal_replied)
            self.call_after_refresh(self._driver.write, CURSOR_QUERY)

    def crash_message(self, error: Exception) -> str:
        """Return what to print when an error ends the app."""
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        """End the app with a message, in place of Textual's traceback, which would show secrets.

        Textual has no public hook for an error that nothing caught.
        """
        self._exception = error
        self._exception_event.set()
        self.exit(return_code=1)
        self.panic(Text(self.crash_message(error)))

    def on_ready(self) -> None:
        """Start taking keys and collecting garbage, once the first screen is ready."""
        if not self.is_headless:
            gc.freeze()  # What is loaded by this point stays, so no collection need look at it.
            gc.set_threshold(_OBJECTS_PER_COLLECTION)
            gc.enable()
        self.run_worker(self._deliver_input, name="input")

    def on_key(self, event: events.Key) -> None:
        """Quit on Ctrl+Q, from any screen or dialog."""
        if event.key == "ctrl+q":
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        """Queue keys and pastes from the terminal, and let all other events through."""
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.pending_input.put_nowait(event)
        elif isinstance(event, events.CursorPosition):
            if self._awaiting_replies:
                self._awaiting_replies.popleft()(event.time)
        else:
            await super().on_event(event)

    async def _deliver_input(self) -> NoReturn:
        """Deliver each key only when the one before it has had its full effect.

        Keys that arrive in one burst would otherwise overtake the focus changes that they cause.
        """
        while True:
            event = await self.pending_input.get()
            self.is_delivering = True
            self.type_ahead.key_arrived(event.time)
            self.before_key(event.time)
            await App.on_event(self, event)
            for _ in range(_SETTLING_ROUNDS):
                await self._wait_for_queued_messages()
            self.is_delivering = False
            self._delivered_count += 1
            self.pending_input.task_done()

    async def _wait_for_queued_messages(self) -> None:
        """Wait until each node, from the focus up to the app, has handled what it has been sent."""
        for node in (self.focused or self.screen).ancestors_with_self:
            done = asyncio.Event()
            if node.call_later(done.set):
                await done.wait()


class _Driver(linux_driver.LinuxDriver):
    """Textual's driver, which also tells the exit guard of Ctrl+Q, however busy the app is."""

    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._exit_guard = app.exit_guard

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+q":
            self._exit_guard.quit_pressed.set()
        super().process_message(message)


def _mend_input_thread() -> None:
    """Replace the decoder and the parser of Textual's input thread. It has no setting for either.

    Its decoder dies of a byte that is not UTF-8, and its parser lets a paste press keys.
    """
    decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder
    vars(linux_driver)["XTermParser"] = PasteParser
