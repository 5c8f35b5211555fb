"""A campaign as one zip file. `zipfile` is imported on use, since it would slow every start."""

from __future__ import annotations

import io
import re
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from aoe_tui.core.messages import Refusal
from data.campaigns.journal import CURRENT
from data.campaigns.reading import read_campaign, sealed_files
from data.campaigns.saved import CurrentFile, NeedsRepair, SavedCampaign, Sealed
from data.campaigns.storage import read_whole, refusing, write_whole

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_FILE_BYTES = 1_000_000_000
"""For one file of a campaign, which has to fit in memory."""

CAMPAIGN_FILE = re.compile(r"campaign\.json|(log|library)-\d+\.json")


class Backup:
    """An open backup. Its files may lie in a folder and among others, as in a zip made by hand."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path = path
        self._archive = archive
        folder = self._campaign_folder()
        self.name = archive.comment.decode(errors="replace") or folder.name or path.stem
        """The name that the campaign had."""
        self.files: dict[str, ZipInfo] = {}
        for info in archive.infolist():
            member = PurePosixPath(info.filename)
            if member.parent == folder and CAMPAIGN_FILE.fullmatch(member.name):
                self.files[member.name] = info

    def read(self, name: str) -> bytes:
        """Return one of the campaign's files, of no more than the size that the zip declares."""
        info = self.files[name]
        _require_small(self.path, info.file_size)
        with self._archive.open(info) as file:
            return file.read(info.file_size)

    def unpack(self, folder: Path) -> None:
        """Write the campaign's files into a folder, if the disk has room for them."""
        sizes = [info.file_size for info in self.files.values()]
        _require_small(self.path, max(sizes))
        if sum(sizes) > shutil.disk_usage(folder).free:
            raise Refusal("backup.no-room", path=str(self.path), megabytes=sum(sizes) // 10**6)
        for name in self.files:
            write_whole(folder / name, self.read(name))

    @contextmanager
    def campaign(self) -> Iterator[SavedCampaign]:
        """Unpack it to a folder that is gone afterwards, and read the campaign."""
        with tempfile.TemporaryDirectory() as folder:
            self.unpack(Path(folder))
            yield read_campaign(Path(folder))

    def _campaign_folder(self) -> PurePosixPath:
        members = map(PurePosixPath, self._archive.namelist())
        folders = [member.parent for member in members if member.name == CURRENT]
        if not folders or any(".." in folder.parts for folder in folders):
            raise Refusal("backup.not-one", path=str(self.path))
        if len(folders) > 1:
            raise Refusal(
                "backup.several", path=str(self.path), names=[each.name for each in folders]
            )
        return folders[0]


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Open a backup. Any fault of the zip that shows inside becomes a refusal."""
    from zipfile import BadZipFile, ZipFile

    try:
        with refusing("file.unreadable", path), ZipFile(path) as archive:
            yield Backup(path, archive)
    except (BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError):
        raise Refusal("backup.not-one", path=str(path)) from None


def is_backup(path: Path) -> bool:
    """Whether a file is a zip with any campaign in it, sound or not."""
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(path) as archive:
            return any(PurePosixPath(name).name == CURRENT for name in archive.namelist())
    except (OSError, BadZipFile):
        return False


def packed(folder: Path, without: Collection[Sealed] = ()) -> bytes:
    """Return a backup of the campaign. Refuses if any file is damaged, so that no backup is bad."""
    from zipfile import ZIP_DEFLATED, ZipFile

    current = CurrentFile(folder)
    backup = io.BytesIO()
    with ZipFile(backup, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = folder.name.encode()
        _require_small(current.path, len(current.contents))
        archive.writestr(CURRENT, current.contents)
        for file in sealed_files(current):
            if file in without:
                continue
            path = folder / file.name
            try:
                contents = read_whole(path)
                file.check(path, contents)
            except Refusal as damage:
                raise NeedsRepair(damage, folder) from None
            _require_small(path, len(contents))
            archive.writestr(file.name, contents)
    return backup.getvalue()


def _require_small(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("backup.too-big", path=str(path), megabytes=MAX_FILE_BYTES // 10**6)
