"""A campaign as one zip file: by hand, and by itself as each session starts."""

import io
import re
import time
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from aoe_tui.core.phrase import Refusal
from data.storage import read_whole, refusing, write_whole

KEPT = 10
BIGGEST_PART = 50_000_000
BIGGEST_WHOLE = 500_000_000

PARTS = re.compile(r"campaign\.json|log-\d+\.json")
_FOLDER = "backups"
_HOURS_BETWEEN_EVENINGS = 6


def packed(folder: Path) -> bytes:
    """The current file is read first: the sealed files that it needs were there before it."""
    contents = io.BytesIO()
    with ZipFile(contents, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = folder.name.encode()
        archive.writestr("campaign.json", read_whole(folder / "campaign.json"))
        for sealed in sorted(folder.glob("log-*.json")):
            archive.writestr(sealed.name, read_whole(sealed))
    return contents.getvalue()


def unpack(path: Path, folder: Path) -> str:
    """Gives the name that the campaign had."""
    try:
        with refusing("file.unreadable", path), ZipFile(path) as archive:
            parts = archive.infolist()
            if not parts or not all(PARTS.fullmatch(part.filename) for part in parts):
                raise Refusal("backup.not-one", path=str(path))
            sizes = [part.file_size for part in parts]
            if max(sizes) > BIGGEST_PART or sum(sizes) > BIGGEST_WHOLE:
                raise Refusal(
                    "backup.too-big", path=str(path), part=BIGGEST_PART // 10**6, whole=BIGGEST_WHOLE // 10**6
                )
            for part in parts:
                with archive.open(part) as file:
                    write_whole(folder / part.filename, file.read(part.file_size))
            return archive.comment.decode(errors="replace") or path.stem
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal("backup.not-one", path=str(path)) from None


def kept(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted((folder / _FOLDER).glob("*.zip"))


def keep(folder: Path, count: int, session: int) -> None:
    with refusing("file.unwritable", folder):
        (folder / _FOLDER).mkdir(mode=0o700, exist_ok=True)
        write_whole(folder / _FOLDER / f"{count:08}-session-{session}.zip", packed(folder))
        for old in kept(folder)[:-KEPT]:
            old.unlink()


def is_due(folder: Path, count: int) -> bool:
    """Whether there is play that no backup holds, from before this evening."""
    if not (backups := kept(folder)):
        return True
    stale = time.time() - backups[-1].stat().st_mtime > _HOURS_BETWEEN_EVENINGS * 3600
    return stale and not backups[-1].name.startswith(f"{count:08}")


def is_backup(path: Path) -> bool:
    with refusing("file.unreadable", path), ZipFile(path) as archive:
        return all(map(PARTS.fullmatch, archive.namelist()))
