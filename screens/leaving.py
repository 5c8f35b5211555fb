"""Ending the process without the app's help: on a hang-up, on a signal, or when it is stuck.

That is safe at any moment, since an action is saved whole or not at all.
"""

import os
import select
import signal
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from time import sleep
from types import FrameType

_STDIN = 0
_STDERR = 2
"""Textual draws on standard error."""
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
_STUCK_SECONDS = 3
"""How long the app may take over one key, once Ctrl+Q is waiting."""
_MAX_RESTORE_SECONDS = 2
_RESET_MODES = (
    b"\x1b[?2026l"  # End a synchronised update.
    b"\x1b[?2004l\x1b[?1004l\x1b[?2048l"  # Stop marking pastes, and reporting focus and size.
    b"\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"  # Plain text, wrapping, the shell's screen, a cursor.
)


class ExitGuard:
    """Sees to it that the process ends when it is told to, with the terminal as it was.

    `count_keys` returns how many keys the app has dealt with so far.
    """

    def __init__(self, count_keys: Callable[[], int]) -> None:
        self.quit_pressed = Event()
        """Set this from any thread as soon as Ctrl+Q arrives."""
        self.on_quit: Callable[[], None] = lambda: None
        """What quitting has to do even if the app is stuck. It is called from another thread."""
        self._count_keys = count_keys

    def start(self) -> None:
        """Note the terminal's settings, which the app has yet to change, and start watching."""
        self._settings = termios.tcgetattr(_STDIN)
        for number in _ENDING_SIGNALS:
            signal.signal(number, self._exit_on_signal)
        Thread(target=_exit_on_hang_up, daemon=True).start()
        Thread(target=self._exit_if_stuck, daemon=True).start()

    def _exit_on_signal(self, number: int, frame: FrameType | None) -> None:
        self._restore_terminal()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def _exit_if_stuck(self) -> None:
        """After Ctrl+Q, let the app work through the keys before it, until it gets no further."""
        self.quit_pressed.wait()
        count = None
        while count != self._count_keys():
            count = self._count_keys()
            sleep(_STUCK_SECONDS)
        with suppress(OSError):
            self.on_quit()
        self._restore_terminal()
        os._exit(0)

    def _restore_terminal(self) -> None:
        """Undo what the app did to the terminal. On a stalled link, an alarm ends the wait."""
        signal.alarm(_MAX_RESTORE_SECONDS)
        with suppress(OSError, termios.error):
            terminal = os.dup(_STDERR)
            os.dup2(os.open(os.devnull, os.O_WRONLY), _STDERR)  # No later frame may be drawn.
            termios.tcsetattr(_STDIN, termios.TCSANOW, self._settings)
            termios.tcflush(_STDIN, termios.TCIFLUSH)  # The shell must not run unread keys.
            os.write(terminal, _RESET_MODES)


def _exit_on_hang_up() -> None:
    """Wait for the terminal to go, which it can do without sending SIGHUP, and end the process.

    A clean exit would block on the terminal.
    """
    poller = select.poll()
    poller.register(sys.stdin, select.POLLHUP)
    poller.poll()
    os._exit(1)
