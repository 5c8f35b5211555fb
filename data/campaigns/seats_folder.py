"""The folder `seats/` of a campaign, which exists only once a player has been invited.

It holds the players' tokens and what the server keeps. Only its owner can enter it, no backup
includes it, and no export may write into it.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from data.campaigns.lock import opened_lock
from data.campaigns.saved import SEATS_FOLDER
from data.campaigns.storage import refusing


def make_seats_folder(campaign_folder: Path) -> Path:
    """Return the folder, after making it if it is not there yet."""
    folder = campaign_folder / SEATS_FOLDER
    with refusing("file.unwritable", folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def changing_seats(campaign_folder: Path) -> Iterator[None]:
    """Keep other processes from changing the invitations or the address until the end."""
    path = make_seats_folder(campaign_folder) / "change-lock"
    with refusing("file.unwritable", path), opened_lock(path) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
