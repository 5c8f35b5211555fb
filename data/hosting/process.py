"""Starting, finding and stopping a campaign's one server, from any process.

A server holds a lock for as long as it lives, so a killed one leaves nothing that misleads. It runs
only while its *lease*, an empty file, is there. To stop it is to delete that, so no process id is
kept and no signal is sent.
"""

import fcntl
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread

import msgspec

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from data.campaigns.lock import opened_lock, try_lock
from data.campaigns.saved import SEATS_FOLDER
from data.campaigns.seats_folder import make_seats_folder
from data.campaigns.storage import refusing, write_whole
from data.hosting.address import Address

_LOCK = Path(SEATS_FOLDER, "server-lock")
_STATUS = Path(SEATS_FOLDER, "server.json")
_DETACHED_LEASE = Path(SEATS_FOLDER, "lease-detached")
_FOREGROUND_LEASE = Path(SEATS_FOLDER, "lease-foreground")


class Status(msgspec.Struct, frozen=True):
    """What a running server says of itself."""

    address: Address
    streams: dict[int, int] = {}
    """How many pages are open, by the PC's id."""

    @property
    def connected(self) -> set[int]:
        """The ids of the PCs whose seats are open."""
        return {pc_id for pc_id, count in self.streams.items() if count}


def running_server(folder: Path) -> Status | None:
    """Return the status of a campaign's server, if one is running."""
    try:
        status = msgspec.json.decode((folder / _STATUS).read_bytes(), type=Status)
        with opened_lock(folder / _LOCK) as lock:
            return None if try_lock(lock, fcntl.LOCK_SH) else status
    except (OSError, ValueError):
        return None


def start_detached(folder: Path, language: Language, *, lan: bool, new_port: bool = False) -> None:
    """Start a server that outlives this process and its terminal, and wait until it answers.

    It writes to its pipe only if it cannot start, and closes the pipe once it has.
    """
    make_seats_folder(folder)
    command = [sys.executable, "-P", "-m", "aoe_tui", "serve", "--detached"]
    if lan:
        command += ["--lan"]
    if new_port:
        command += ["--port", "0"]
    environment = {"AOE_TUI_HOME": str(folder.parent.absolute()), "AOE_TUI_LANG": language}
    with refusing("file.unwritable", folder / _DETACHED_LEASE):
        (folder / _DETACHED_LEASE).touch(mode=0o600)
    with refusing("hosting.cannot-run", Path(sys.executable)):
        server = subprocess.Popen(
            [*command, "--", folder.name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd="/",
            env={**os.environ, **environment},
            start_new_session=True,
        )
    Thread(target=server.wait, daemon=True).start()  # So that it leaves no zombie.
    assert server.stdout
    with server.stdout as pipe:
        lines = pipe.read().decode(errors="replace").splitlines()
    if not running_server(folder):
        raise Refusal("hosting.not-started", cause=printable(lines[-1]) if lines else "")


def stop_detached(folder: Path) -> None:
    """Tell a server that the GM's app started to stop. One that `serve` runs goes on."""
    with suppress(OSError):
        (folder / _DETACHED_LEASE).unlink()


def stop_server(folder: Path) -> None:
    """Tell a campaign's server to stop, however it was started."""
    for lease in (_DETACHED_LEASE, _FOREGROUND_LEASE):
        with refusing("file.unwritable", folder / lease):
            (folder / lease).unlink(missing_ok=True)


class Claim:
    """A server's hold on its campaign."""

    def __init__(self, folder: Path, lease: Path) -> None:
        self._folder = folder
        self._lease = lease

    @property
    def is_wanted(self) -> bool:
        """Whether nobody has told the server to stop."""
        return self._lease.exists()

    def publish(self, status: Status) -> None:
        """Tell other processes where the server listens, and who is connected."""
        write_whole(self._folder / _STATUS, msgspec.json.encode(status), sync=False)


@contextmanager
def claiming(folder: Path, *, detached: bool) -> Iterator[Claim]:
    """Be a campaign's one server, or refuse. Whoever starts a detached one makes its lease."""
    seats = make_seats_folder(folder)
    lease = folder / (_DETACHED_LEASE if detached else _FOREGROUND_LEASE)
    with ExitStack() as stack:
        with refusing("file.unwritable", seats):
            _lock_as_server(stack.enter_context(opened_lock(folder / _LOCK)), folder)
            (folder / _STATUS).unlink(missing_ok=True)
            if not detached:
                lease.touch(mode=0o600)
        stack.callback((folder / _STATUS).unlink, missing_ok=True)
        yield Claim(folder, lease)


def _lock_as_server(lock: int, folder: Path) -> None:
    """Take the lock. Those who only look whether a server runs share it for a moment."""
    while not try_lock(lock):
        if not try_lock(lock, fcntl.LOCK_SH):
            raise Refusal("hosting.already-served", name=folder.name)
        fcntl.flock(lock, fcntl.LOCK_UN)
        time.sleep(0.001)
