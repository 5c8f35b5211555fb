"""One campaign's folder: a small TinyDB file that changes, and sealed ones that never do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from tinydb import TinyDB
from tinydb.table import Document, Table

from aoe_tui.core.perform import restored
from aoe_tui.core.phrase import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.history import Entry, Head
from data import backups
from data.lock import Lock
from data.storage import AtomicStorage, Damaged, refusing, write_whole

T = TypeVar("T")

CURRENT = "campaign.json"
SEAL = 200
"""Entries to a sealed file. The current file keeps between one and two times as many."""


class _File:
    def __init__(self, path: Path, *, new: bool = False) -> None:
        self.path = path
        self._db = TinyDB(path, new=new, storage=AtomicStorage)
        self.storage = cast(AtomicStorage, self._db.storage)

    def table(self, name: str) -> Table:
        return self._db.table(name, cache_size=0)

    def get(self, table: str, number: int, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.table(table).get(doc_id=number), kind)
        except msgspec.ValidationError:
            raise Damaged(self.path, "foreign") from None


class Campaign:
    """A store on disk. Reading needs no lock."""

    def __init__(self, folder: Path, first: Head | None = None, *, lock: Lock | None = None) -> None:
        """`first` starts a new campaign, in a folder that nobody else knows of yet."""
        self.folder = folder
        self._lock = lock
        self._stamp = self._file_stamp()
        self._sealed = lru_cache(maxsize=4)(lambda index: _File(self._sealed_path(index)))
        with self._offering_a_backup():
            self._file = _File(folder / CURRENT, new=first is not None)
            self.head = first or self._file.get("head", 1, Head)
            if self.head.game not in GAMES:
                raise Refusal("file.other-game", path=str(self._file.path), game=self.head.game)
            try:
                restored(GAMES[self.head.game], self.head.state)
            except msgspec.ValidationError:
                raise Damaged(self._file.path, "foreign") from None

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_stale(self) -> bool:
        """Whether its file has changed since it was read."""
        return self._file_stamp() != self._stamp

    @property
    def is_held(self) -> bool:
        return bool(self._lock and self._lock.is_held)

    def entry(self, number: int) -> Entry:
        index = (number - 1) // SEAL
        with self._offering_a_backup():
            file = self._sealed(index) if index < _sealed_count(self.head) else self._file
            return file.get("log", number, Entry)

    def verify(self) -> None:
        for number in range(1, self.head.count + 1):
            self.entry(number)

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        starts_a_session = head.state["session"] > self.head.state["session"]
        with refusing("file.unwritable", self.folder), self._lock.writing() if self._lock else nullcontext():
            if self.is_stale:
                raise Refusal("file.changed", path=str(self._file.path))
            self._save(head, entries)
            self._stamp = self._file_stamp()
        if starts_a_session and self._lock:
            self.back_up()

    def back_up(self) -> None:
        """Play does not stop for a backup that cannot be written. The next evening tries again."""
        with suppress(Refusal):
            backups.keep(self.folder, self.head.count, self.head.state["session"])

    def _save(self, head: Head, entries: Sequence[Entry]) -> None:
        """A sealed file is whole before its entries leave the current one, so a crash between loses none."""
        log = self._file.table("log")
        msgspec.json.decode(msgspec.json.encode(entries), type=list[Entry])  # Never save what would not open.
        try:
            log.insert_multiple(_document(entry, entry.number) for entry in entries)
            for index in range(_sealed_count(self.head), _sealed_count(head)):
                numbers = list(range(index * SEAL + 1, (index + 1) * SEAL + 1))
                sealed = _File(self._sealed_path(index), new=True)
                sealed.table("log").insert_multiple(log.get(doc_ids=numbers))
                sealed.storage.commit()
                log.remove(doc_ids=numbers)
            self._file.table("head").truncate()
            self._file.table("head").insert(_document(head, 1))
            self._file.storage.commit()
        except BaseException:
            self._file.storage.roll_back()
            raise
        self.head = head

    def write_out(self, name: str, text: str) -> Path:
        if not self.is_held:
            raise Refusal("campaign.taken", name=self.name)
        write_whole(self.folder / name, text.encode())
        return self.folder / name

    def _file_stamp(self) -> tuple[int, ...]:
        try:
            stat = (self.folder / CURRENT).stat()
        except OSError:
            return ()
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    @contextmanager
    def _offering_a_backup(self) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            if kept := backups.kept(self.folder):
                raise Refusal(
                    "file.restorable", damage=damage.phrase, path=str(kept[-1]), name=self.name
                ) from None
            raise

    def _sealed_path(self, index: int) -> Path:
        return self.folder / f"log-{index + 1:05}.json"


def _sealed_count(head: Head) -> int:
    return max(0, head.count // SEAL - 1)


def _document(record: Any, number: int) -> Document:
    return Document(msgspec.to_builtins(record), number)
