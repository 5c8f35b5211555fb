"""A TinyDB storage whose file is always either the old contents or the new."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from aoe_tui.core.phrase import Refusal, label

FORMAT = 1

Tables = dict[str, dict[str, Any]]


class Damaged(Refusal):
    def __init__(self, path: Path, how: str) -> None:
        super().__init__("file.damaged", path=str(path), how=label("damage", how))


class Stamp(msgspec.Struct):
    """The one document of the table `file`. The checksum covers every other table."""

    format: int
    checksum: int = 0


class AtomicStorage(Storage):
    """Keeps the tables in memory. Nothing reaches the file until `commit`."""

    def __init__(self, path: Path, *, new: bool = False) -> None:
        self._path = path
        self._saved: Tables = {} if new else _load(path)
        self._tables = self._saved

    def read(self) -> Tables:
        return dict(self._tables)

    def write(self, data: Tables) -> None:
        self._tables = data

    def commit(self) -> None:
        """On failure the tables go back to what the file holds."""
        tables = {name: msgspec.Raw(msgspec.json.encode(table)) for name, table in self._tables.items()}
        stamp = Stamp(FORMAT, zlib.crc32(msgspec.json.encode(tables)))
        try:
            write_whole(self._path, msgspec.json.encode({"file": {"1": stamp}, **tables}))
        except Refusal:
            self.roll_back()
            raise
        self._saved = self._tables

    def roll_back(self) -> None:
        self._tables = self._saved


def write_whole(path: Path, contents: bytes, *, sync: bool = True) -> None:
    """Write beside the file, sync, rename over it, and sync the folder."""
    draft = path.with_name(f".{path.name}.new")
    with refusing("file.unwritable", path):
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(contents)
                file.flush()
                if sync:
                    os.fsync(file.fileno())
            draft.replace(path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
        if sync:
            sync_folder(path.parent)


def read_whole(path: Path) -> bytes:
    with refusing("file.unreadable", path):
        if not path.exists():
            raise Damaged(path, "missing")
        return path.read_bytes()


def sync_folder(path: Path) -> None:
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def refusing(key: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(key, path=str(path), cause=error.strerror or str(error)) from None


def _load(path: Path) -> Tables:
    contents = read_whole(path)
    try:
        tables = msgspec.json.decode(contents, type=Tables)
        stamp = msgspec.convert(tables.pop("file")["1"], Stamp)
    except (msgspec.ValidationError, KeyError):
        raise Damaged(path, "foreign") from None
    except (ValueError, RecursionError):
        raise Damaged(path, "garbled" if contents else "empty") from None
    if stamp.format > FORMAT:
        raise Refusal("file.newer", path=str(path), found=stamp.format, known=FORMAT)
    if stamp.checksum != zlib.crc32(msgspec.json.encode(tables)):
        raise Damaged(path, "edited")
    return tables
