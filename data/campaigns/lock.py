"""Taking turns to save a campaign, and the place of its one GM."""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from aoe_tui.core.messages import Refusal
from data.campaigns.storage import refusing

GM_WAIT = 5
"""Seconds that the GM's app waits for a turn to save. It takes no keys meanwhile."""
SHARED_WAIT = 60
"""Seconds that any other writer waits."""


class InUse(Refusal):
    """Another GM's app has the campaign open."""


class Lock:
    """One writer's locks on a campaign. They end with its process."""

    def __init__(self, folder: Path, max_wait: float = SHARED_WAIT) -> None:
        self._folder = folder
        self._max_wait = max_wait
        self._gm_file: int | None = None
        self._one_thread = threading.RLock()
        self._is_writing = False

    @property
    def is_held(self) -> bool:
        """Whether it may write. Only a GM whose campaign has been taken over may not."""
        if self._gm_file is None:
            return True
        try:
            return os.path.samestat((self._folder / "lock").stat(), os.fstat(self._gm_file))
        except FileNotFoundError:
            return False

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Wait for a turn, and keep others from saving or taking over. It can be nested."""
        with self._one_thread:
            if self._is_writing:
                yield
                return
            with _turn_in(self._folder, self._max_wait):
                if not self.is_held:
                    raise Refusal("campaign.taken", name=self._folder.name)
                self._is_writing = True
                try:
                    yield
                finally:
                    self._is_writing = False

    @contextmanager
    def as_gm(self, *, take: bool = False) -> Iterator[None]:
        """Be the campaign's one GM, or refuse. `take` shuts out the one before.

        The GM is whoever has locked the file that is now called `lock`, so taking over is
        replacing that file.
        """
        path = self._folder / "lock"
        with ExitStack() as stack:
            with self.writing(), refusing("file.unwritable", self._folder):
                if take:
                    path.unlink(missing_ok=True)
                file = stack.enter_context(opened_lock(path))
                if not try_lock(file):
                    raise InUse("campaign.in-use", name=self._folder.name)
            self._gm_file = file
            try:
                yield
            finally:
                self._gm_file = None


@contextmanager
def _turn_in(folder: Path, max_wait: float) -> Iterator[None]:
    """Hold `save-lock`. Whoever is next holds `save-queue`, so nobody can go twice before them."""
    deadline = time.monotonic() + max_wait
    with ExitStack() as stack:
        with refusing("file.unwritable", folder), opened_lock(folder / "save-queue") as queue:
            saving = stack.enter_context(opened_lock(folder / "save-lock"))
            for file in (queue, saving):
                while not try_lock(file):
                    if time.monotonic() > deadline:
                        raise Refusal("campaign.stuck", name=folder.name)
                    time.sleep(0.001)
        yield


@contextmanager
def opened_lock(path: Path) -> Iterator[int]:
    """Open a lock file for writing, which an exclusive lock needs on NFS. See flock(2)."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def try_lock(descriptor: int, kind: int = fcntl.LOCK_EX) -> bool:
    """Take a lock if that needs no wait, and return whether it was taken."""
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
