"""The backups in a campaign's own `backups` folder."""

import re
import shlex
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from aoe_tui.core.messages import Refusal
from data.campaigns.backup_file import open_backup, packed
from data.campaigns.saved import SavedCampaign, Sealed
from data.campaigns.storage import Damaged, refusing, write_whole

FOLDER = "backups"
KEPT = 10
"""How many automatic backups stay. Any other file in the folder is left alone."""

_AUTOMATIC = re.compile(r"\d{8,}-session-\d+\.zip")
_HOURS_BETWEEN_EVENINGS = 6


def newest_first(folder: Path) -> list[Path]:
    """Return every zip among the campaign's backups, by the time that it was written."""
    zips = [path for path in (folder / FOLDER).glob("*.zip") if path.is_file()]
    return sorted(zips, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def is_automatic(path: Path) -> bool:
    """Whether a backup is named as the program names its own."""
    return bool(_AUTOMATIC.fullmatch(path.name))


def automatic(folder: Path) -> list[Path]:
    """Return the automatic backups, the one with the most play first."""
    return sorted(filter(is_automatic, newest_first(folder)), reverse=True)


def newest_sound(folder: Path) -> Path | None:
    """Return the newest backup that `restore` would accept."""
    for path in newest_first(folder):
        try:
            with open_backup(path) as backup, backup.campaign() as campaign:
                campaign.verify()
        except Refusal:
            continue
        return path
    return None


def keep(folder: Path, name: str, without: Collection[Sealed] = ()) -> Path:
    """Write a backup under this name, of all but the files that were given up."""
    path = folder / FOLDER / name
    with refusing("file.unwritable", path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
    write_whole(path, packed(folder, without))
    return path


def keep_automatic(campaign: SavedCampaign) -> None:
    """Write a backup, and only then drop the oldest automatic ones."""
    head = campaign.head
    new = keep(campaign.folder, f"{head.count:08}-session-{head.state['session']}.zip")
    older = [path for path in automatic(campaign.folder) if path != new]
    for path in older[KEPT - 1 :]:
        with refusing("file.unwritable", path):
            path.unlink()


def is_due(campaign: SavedCampaign) -> bool:
    """Whether there is play that no automatic backup holds, from before this evening."""
    if not (backups := automatic(campaign.folder)):
        return True
    is_old = time.time() - backups[0].stat().st_mtime > _HOURS_BETWEEN_EVENINGS * 3600
    return is_old and not backups[0].name.startswith(f"{campaign.head.count:08}-")


def offering_a_backup(refusal: Refusal, folder: Path) -> Refusal:
    """Add to a refusal the command that restores the newest sound backup, if there is one."""
    if backup := newest_sound(folder):
        return Refusal(
            "file.restorable",
            damage=refusal.message,
            path=shlex.quote(str(backup)),
            name=shlex.quote(f"{folder.name} 2"),
        )
    return refusal


@contextmanager
def offered_on_damage(folder: Path) -> Iterator[None]:
    """If `campaign.json` turns out to be damaged, say how to restore the newest sound backup."""
    try:
        yield
    except Damaged as damage:
        raise offering_a_backup(damage, folder) from None
