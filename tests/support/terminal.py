"""The real program on a real pseudo-terminal."""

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


class Terminal:
    def __init__(self, *command, size=(80, 24), controlling=True, **environment):
        self.master, slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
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
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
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
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join(
            "".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows
        )

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def receive(self, seconds):
        try:
            data = (
                os.read(self.master, 1 << 16)
                if select.select([self.master], [], [], seconds)[0]
                else b""
            )
        except OSError:
            data = b""
        self.output += data
        return data

    def read(self, seconds):
        data = self.receive(seconds)
        self.stream.feed(data)
        return data

    def until(self, wanted):
        """Text on the screen, wherever its lines break, or a condition."""
        deadline = time.monotonic() + PATIENCE
        while not (
            wanted() if callable(wanted) else "".join(wanted.split()) in "".join(self.text.split())
        ):
            assert time.monotonic() < deadline, f"{wanted!r} never came:\n{self.text}"
            self.read(0.02)

    def settle(self, seconds=0.3):
        while self.read(seconds):
            pass

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
