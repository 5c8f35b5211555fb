"""Running the real program on a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

PATIENCE = 30
"""How many seconds a test waits for something before it fails."""


class Terminal:
    """A command on a pseudo-terminal, with an emulator that keeps what its screen shows.

    Other keywords are environment variables. Unless the terminal is `controlling`, the process
    gets no SIGHUP when it closes. Leaving a `with` block kills the process.
    """

    def __init__(self, *command, size=(80, 24), controlling=True, **environment):
        self.master, slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        """Every byte received so far."""
        self._set_size(size)
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={
                **os.environ,
                "TERM": "xterm-256color",
                "LANG": "C.UTF-8",
                "COLUMNS": "",
                "LINES": "",
                **environment,
            },
            start_new_session=True,
            preexec_fn=_take_controlling_terminal if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        """What the screen shows."""
        lines = []
        for y in range(self.screen.lines):
            row = self.screen.buffer[y]
            lines.append("".join(row[x].data for x in range(self.screen.columns)).rstrip())
        return "\n".join(lines)

    def send(self, keys):
        """Type a text, or raw bytes, in one burst."""
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def receive(self, seconds):
        """Wait up to so long for output and return it, without drawing it on the screen."""
        try:
            readable, _, _ = select.select([self.master], [], [], seconds)
            data = os.read(self.master, 65536) if readable else b""
        except OSError:  # The process has ended.
            data = b""
        self.output += data
        return data

    def read(self, seconds):
        """Wait up to so long for output, draw it and return it."""
        data = self.receive(seconds)
        self.stream.feed(data)
        return data

    def until(self, wanted):
        """Wait for a text to show, wherever its lines break, or for a function to return true."""
        deadline = time.monotonic() + PATIENCE
        while not self._has_come(wanted):
            assert time.monotonic() < deadline, f"{wanted!r} never came:\n{self.text}"
            self.read(0.02)

    def settle(self, seconds=0.3):
        """Read until nothing has come for so long."""
        while self.read(seconds):
            pass

    def resize(self, size):
        """Give the window a new width and height."""
        width, height = size
        self.screen.resize(height, width)
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        """Close the terminal under the process, as a dropped link does."""
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def _has_come(self, wanted):
        if callable(wanted):
            return wanted()
        return _without_spaces(wanted) in _without_spaces(self.text)

    def _set_size(self, size):
        width, height = size
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))


def _take_controlling_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def _without_spaces(text):
    return "".join(text.split())
