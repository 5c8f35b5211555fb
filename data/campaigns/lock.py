"""One writer to a campaign, and taking that place from a process that has lost its terminal."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aoe_tui.core.messages import Refusal

_PATIENCE = 5
"""Seconds to wait for another process to finish one save."""


class InUse(Refusal):
    pass


class Lock:
    """The writer is whoever holds the file that is now called `lock`. Its hold dies with its process."""

    def __init__(self, folder: Path, *, take: bool = False) -> None:
        self._path = folder / "lock"
        with _alone_in(folder):
            if take:
                self._path.unlink(missing_ok=True)
            self._file = _open_lock(self._path)
            if not _grabbed(self._file):
                self.release()
                raise InUse("campaign.in-use", name=folder.name)

    @property
    def is_held(self) -> bool:
        return self._path.exists() and os.path.samestat(self._path.stat(), os.fstat(self._file))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Nobody can take over halfway through, and nothing is written once somebody has."""
        with _alone_in(self._path.parent):
            if not self.is_held:
                raise Refusal("campaign.taken", name=self._path.parent.name)
            yield

    def release(self) -> None:
        os.close(self._file)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Wait until no other process is saving this campaign or taking it over."""
    descriptor = _open_lock(folder / "save-lock")
    deadline = time.monotonic() + _PATIENCE
    try:
        while not _grabbed(descriptor):
            if time.monotonic() > deadline:
                raise Refusal("campaign.stuck", name=folder.name)
            time.sleep(0.002)
        yield
    finally:
        os.close(descriptor)


def _open_lock(path: Path) -> int:
    """Open a lock file for writing, which an exclusive lock needs on NFS. See flock(2)."""
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)


def _grabbed(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
