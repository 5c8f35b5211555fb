"""A TinyDB storage whose file is always either the old contents or the new, and says its format."""

import fcntl
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
from tinydb.storages import Storage

from aoe_tui.core.messages import Refusal, label

FORMAT = 2
DRAFT = 0
"""Counts the changes to a format that is not yet released. It is 0 once the format is."""

T = TypeVar("T")

Fields: TypeAlias = dict[str, msgspec.Raw]
"""One document. Its values stay encoded until they are needed, which also makes saving it quick."""
Tables: TypeAlias = dict[str, dict[str, Fields]]


class Damaged(Refusal):
    """A campaign's file that is missing, or does not hold what was written to it."""

    def __init__(self, path: Path, how: str) -> None:
        super().__init__("file.damaged", path=str(path), how=label("damage", how))
        self.path = path


class Stamp(msgspec.Struct):
    """The one document of the table `file`. The checksum covers every other table."""

    format: int
    checksum: int = 0
    draft: int = 0


class AtomicStorage(Storage):
    """Keeps a file's tables in memory. Nothing reaches the file until `commit`."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self._path = path
        self._saved = self._tables = tables

    def read(self) -> Tables:
        return dict(self._tables)

    def write(self, data: Tables) -> None:
        self._tables = data

    def commit(self) -> None:
        write_whole(self._path, encode_file(self._tables))
        self._saved = self._tables

    def roll_back(self) -> None:
        """Go back to the tables that the file holds."""
        self._tables = self._saved


def to_fields(record: object) -> Fields:
    """Encode a record as a document."""
    return msgspec.json.decode(msgspec.json.encode(record), type=Fields)


def from_fields(fields: Any, record_type: type[T], path: Path) -> T:
    """Decode a document that was read from `path`. A missing one is None, and is damage too."""
    with refusing_foreign(path):
        return msgspec.json.decode(msgspec.json.encode(fields), type=record_type)


@contextmanager
def refusing_foreign(path: Path) -> Iterator[None]:
    """Turn a failure to decode what was read from `path` into a refusal."""
    try:
        yield
    except (msgspec.ValidationError, UnicodeDecodeError, RecursionError):
        raise Damaged(path, "foreign") from None


def encode_file(tables: Tables) -> bytes:
    """Return the contents of a file with these tables, stamped with the current format."""
    encoded = {name: msgspec.Raw(msgspec.json.encode(table)) for name, table in tables.items()}
    stamp = Stamp(FORMAT, _checksum(encoded), DRAFT)
    return msgspec.json.encode({"file": {"1": stamp}, **encoded})


def decode_file(path: Path, contents: bytes) -> tuple[int, Tables]:
    """Return a file's format and its tables. Refuses damage, and what it could misread."""
    try:
        tables = msgspec.json.decode(contents, type=Tables)
        stamp = from_fields(tables.pop("file")["1"], Stamp, path)
        if stamp.format > FORMAT:
            raise Refusal("file.newer", path=str(path), found=stamp.format, known=FORMAT)
        if stamp.draft != (DRAFT if stamp.format == FORMAT else 0):
            raise Refusal("file.draft", path=str(path), format=stamp.format, draft=stamp.draft)
        is_intact = stamp.checksum == _checksum(tables) or stamp.checksum == _checksum(
            _compact(tables)
        )
    except (msgspec.ValidationError, KeyError):
        raise Damaged(path, "foreign") from None
    except (ValueError, RecursionError):
        raise Damaged(path, "garbled" if contents else "empty") from None
    if not is_intact:
        raise Damaged(path, "edited")
    if stamp.format < 1:
        raise Damaged(path, "foreign")
    return stamp.format, tables


def write_whole(path: Path, contents: bytes, *, sync: bool = True) -> None:
    """Write beside the file, sync, rename over it, and sync the folder."""
    draft = path.with_name(f".{path.name}.new")
    with refusing("file.unwritable", path):
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(contents)
                file.flush()
                if sync:
                    _sync(file.fileno())
            draft.replace(path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
        if sync:
            sync_folder(path.parent)


def read_whole(path: Path) -> bytes:
    """Read one of a campaign's files."""
    with refusing("file.unreadable", path):
        if not path.exists():
            raise Damaged(path, "missing")
        return path.read_bytes()


def sync_folder(path: Path) -> None:
    """Make a rename in this folder last through a power cut."""
    folder = os.open(path, os.O_RDONLY)
    try:
        _sync(folder)
    finally:
        os.close(folder)


@contextmanager
def refusing(key: str, path: Path) -> Iterator[None]:
    """Turn an error of the file system into a refusal that names the path and the cause."""
    try:
        yield
    except OSError as error:
        raise Refusal(key, path=str(path), cause=error.strerror or str(error)) from None


def _sync(descriptor: int) -> None:
    """Flush to the disk itself. On macOS that takes F_FULLFSYNC, which some file systems lack."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def _checksum(tables: object) -> int:
    return zlib.crc32(msgspec.json.encode(tables))


def _compact(tables: Tables) -> object:
    """Decode the tables fully, so that a file that was only reformatted keeps its checksum."""
    return msgspec.json.decode(msgspec.json.encode(tables))
