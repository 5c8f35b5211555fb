"""One writer to a campaign, and taking that place from a process that has lost its terminal."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aoe_tui.core.messages import Refusal

_MAX_WAIT = 5
"""Seconds to wait for another process to finish one save."""


class InUse(Refusal):
    """Another process has the campaign open for play."""


class Lock:
    """The right to write to a campaign. It ends with its process.

    The writer is whoever has locked the file that is now called `lock`, so taking over is
    replacing that file.
    """

    def __init__(self, folder: Path, *, take: bool = False) -> None:
        self._path = folder / "lock"
        with _alone_in(folder):
            if take:
                self._path.unlink(missing_ok=True)
            self._file = _open_lock(self._path)
            if not _try_lock(self._file):
                self.release()
                raise InUse("campaign.in-use", name=folder.name)

    @property
    def is_held(self) -> bool:
        """Whether nobody has taken the campaign over."""
        return self._path.exists() and os.path.samestat(self._path.stat(), os.fstat(self._file))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep others from taking over during a save. Refuses if somebody already has."""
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
    deadline = time.monotonic() + _MAX_WAIT
    try:
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                raise Refusal("campaign.stuck", name=folder.name)
            time.sleep(0.002)
        yield
    finally:
        os.close(descriptor)


def _open_lock(path: Path) -> int:
    """Open a lock file for writing, which an exclusive lock needs on NFS. See flock(2)."""
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
