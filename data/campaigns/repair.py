"""Making a campaign with a lost or damaged sealed file whole again."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.session.history import gap_entry, now
from data.campaigns import backups
from data.campaigns.backup_file import open_backup
from data.campaigns.campaign import Campaign, sealed_files
from data.campaigns.journal import SealedFile
from data.campaigns.lock import Lock
from data.campaigns.reading import damaged_files
from data.campaigns.saved import CurrentFile, Sealed
from data.campaigns.storage import FORMAT, write_whole
from data.campaigns.upgrade import upgrade


def repair(folder: Path, *, force: bool) -> Iterator[Message]:
    """Take each damaged file from a backup, and yield what was done.

    It takes turns with other writers, so it works during play. With `force`, log entries that no
    backup has are recorded as a gap.
    """
    damaged = damaged_files(CurrentFile(folder))
    if not damaged:
        yield message("repair.sound", name=folder.name)
        return
    lost = []
    for file in damaged:
        with Lock(folder).writing():
            backup = _restore_file(folder, file)
        if backup:
            yield message("repair.restored", file=file.name, path=str(backup))
        else:
            lost.append(file)
    if lost:
        _require_losable(folder, lost, force=force)
        _record_gaps(folder, lost)
        for file in lost:
            yield message("repair.gap", file=file.name, first=file.first, last=file.last)
    yield message("repair.whole", name=folder.name)


def _restore_file(folder: Path, file: Sealed) -> Path | None:
    """Copy a sealed file from the newest backup that has it sound, and return that backup."""
    for path in backups.newest_first(folder):
        if contents := _sound_copy(path, folder, file):
            write_whole(folder / file.name, contents)
            return path
    return None


def _sound_copy(path: Path, folder: Path, file: Sealed) -> bytes | None:
    """Return a backup's copy of the file, if it has a sound one.

    Format 1 kept no checksum that tells its file from another campaign's, so there the backup
    itself has to be this campaign's.
    """
    try:
        with open_backup(path) as backup:
            is_own = backups.is_automatic(path) or backup.name == folder.name
            if file.name not in backup.files or not (is_own or isinstance(file, SealedFile)):
                return None
            contents = backup.read(file.name)
        file.check(path, contents)
    except Refusal:
        return None
    return contents


def _require_losable(folder: Path, lost: Sequence[Sealed], *, force: bool) -> None:
    """Refuse to give up log files without `force`, and the library's files at all."""
    place = str(folder / backups.FOLDER)
    if library := [file.name for file in lost if not file.name.startswith("log-")]:
        refusal = Refusal("repair.library-lost", files=library, folder=place)
        raise backups.offering_a_backup(refusal, folder)
    if not force:
        names = [file.name for file in lost]
        raise Refusal("repair.no-backup", files=names, folder=place, name=shlex.quote(folder.name))


def _record_gaps(folder: Path, lost: Sequence[Sealed]) -> None:
    lock = Lock(folder)
    with lock.writing():
        current = CurrentFile(folder)
        if current.format < FORMAT:
            with lock.as_gm():
                campaign = upgrade(current, lock, lost)
        else:
            campaign = Campaign(folder, current, lock)
            for file in reversed(sealed_files(current)):
                if file in lost:
                    _record_gap(campaign, file)
        backups.keep_automatic(campaign)


def _record_gap(campaign: Campaign, file: SealedFile) -> None:
    """Replace a file's entries by a gap, dated as the entry that follows them."""
    session = campaign.head.state["session"]
    time = now()
    if file.last < campaign.head.count:
        following = campaign.entry(file.last + 1)
        session, time = following.session, following.time
    numbers = range(file.first, file.last + 1)
    campaign.replace_log_file(
        file, [gap_entry(number, numbers, session, time) for number in numbers]
    )
