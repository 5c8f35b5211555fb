"""The standard streams, which a shell may have closed or sent to a full disk."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from aoe_tui.cli.shared import translator


class _ClosedStream(io.RawIOBase):
    """Stands in for a closed stream, which Python gives as None. Using it fails with the reason."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise OSError(errno.EBADF, self._reason)

    def write(self, data: object) -> NoReturn:
        raise OSError(errno.EBADF, self._reason)


def prepare_streams() -> None:
    """Make all output UTF-8, and make the use of a closed stream an error like any other."""
    if sys.stdin is None:
        closed = _ClosedStream(translator.text("cli.input-closed"))
        sys.stdin = io.TextIOWrapper(io.BufferedReader(closed))
    if sys.stdout is None:
        closed = _ClosedStream(translator.text("cli.output-closed"))
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(closed))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def report_failure(error: OSError) -> None:
    """Say why reading or writing failed, and drop the output that could not be written."""
    cause = error.strerror or str(error)
    if error.filename:
        cause = f"{os.fsdecode(error.filename)}: {cause}"
    with suppress(OSError):
        click.echo(translator.text("cli.io-failed", cause=cause), err=True)
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout = io.StringIO()  # Or Python would try again as it exits, and complain.
