"""A campaign in the current format: the state in `campaign.json`, the log, and the library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import cast

import msgspec
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document

from aoe_tui.core.diff import Change, changes_between, patched
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.model import library
from aoe_tui.core.stored import Json, Stored
from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import Entry, Head
from data.campaigns.entries import decode_entry
from data.campaigns.head import HeadEncoder
from data.campaigns.journal import CURRENT, Journal, SealedFile
from data.campaigns.lock import Lock
from data.campaigns.saved import CurrentFile, SavedCampaign, file_identity
from data.campaigns.storage import (
    FORMAT,
    AtomicStorage,
    Tables,
    from_fields,
    refusing,
    write_whole,
)


class LibraryEdit(Stored):
    """What one save changed in the library. The library is all of these, applied in turn."""

    changes: list[Change]


class _Place(msgspec.Struct):
    """As much of a head as tells whether it comes after another."""

    game: str
    count: int


class Campaign(SavedCampaign):
    """The store that play saves to."""

    def __init__(self, folder: Path, current: CurrentFile | None, lock: Lock | None = None) -> None:
        """Without a current file it is blank until `start`."""
        super().__init__(folder, current.identity if current else file_identity(folder / CURRENT))
        self.notices: list[Message] = []
        """What the GM has yet to be told about the campaign's files."""
        self.on_new_session: Callable[[], None] = lambda: None
        self._lock = lock or Lock(folder)
        self._open(current.tables if current else {})
        self._library = library.EMPTY_LIBRARY
        if current:
            self._read_head(self._read_library())
            self._check_head()

    @property
    def is_held(self) -> bool:
        """Whether this process may write to it."""
        return self._lock.is_held

    def entry(self, number: int) -> Entry:
        with self._offering_repair():
            return self._log.get(number)

    def catch_up(self) -> bool:
        """Read what others have saved, and return whether there was anything. It takes no lock.

        A file that does not carry on from this one, such as an older copy, is refused.
        """
        if not self.is_stale:
            return False
        current = CurrentFile(self.folder)
        if not self._is_continued_by(current):
            raise Refusal("file.changed", path=str(current.path))
        known = self._storage.read()
        has_same_library = all(
            known.get(name) == current.tables.get(name) for name in ("library", "library-files")
        )
        try:
            self._open(current.tables)
            self._read_head(self._library if has_same_library else self._read_library())
        except BaseException:
            self._open(known)
            raise
        self._identity = current.identity
        return True

    def read_ahead(self) -> SavedCampaign:
        """Return the campaign as others have saved it since. This one stays as it was read."""
        ahead = copy(self)
        ahead.catch_up()
        return ahead

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock.writing():
            self.catch_up()
            yield

    def start(self, head: Head, entries: Iterable[Entry]) -> None:
        """Save a whole campaign, in one step, over whatever the folder held."""
        self.head = head
        with self._saving():
            self._put(head, entries)
        self._saved(head)

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        starts_a_session = head.state["session"] > self.head.state["session"]
        with self._saving():
            self._put(head, entries)
        self._saved(head)
        if starts_a_session:
            self.on_new_session()

    def replace_log_file(self, file: SealedFile, entries: Iterable[Entry]) -> None:
        """Put other entries in the place of a sealed log file's."""
        with self._saving():
            self._log.replace(file, entries)

    def take_notices(self) -> list[Message]:
        """Return the notices, so that each is given once."""
        notices, self.notices = self.notices, []
        return notices

    def write_out(self, name: str, text: str) -> Path:
        """Write a text file into the campaign's folder."""
        if not self.is_held:
            raise Refusal("campaign.taken", name=self.name)
        write_whole(self.folder / name, text.encode())
        return self.folder / name

    def _open(self, tables: Tables) -> None:
        self._database = TinyDB(self.folder / CURRENT, tables, storage=AtomicStorage)
        self._storage = cast(AtomicStorage, self._database.storage)
        self._heads = self._database.table("head", cache_size=0)
        self._head_encoder = HeadEncoder()
        self._log = Journal(self.folder, self._database, "log", self._decode_entry)
        self._edits = Journal(
            self.folder, self._database, "library", msgspec.json.Decoder(LibraryEdit).decode
        )

    def _read_head(self, saved_library: Json) -> None:
        head = from_fields(self._heads.get(doc_id=1), Head, self.folder / CURRENT)
        self._saved(replace(head, state={**head.state, "library": saved_library}))

    def _is_continued_by(self, current: CurrentFile) -> bool:
        if current.format != FORMAT:
            return False
        fields = current.tables.get("head", {}).get("1")
        place = from_fields(fields, _Place, current.path)
        return place.game == self.head.game and place.count >= self.head.count

    def _decode_entry(self, encoded: bytes) -> Entry:
        return decode_entry(GAMES[self.head.game], encoded)

    def _read_library(self) -> Json:
        with self._offering_repair():
            edits = [self._edits.get(number) for number in range(1, self._edits.count + 1)]
        return patched(library.EMPTY_LIBRARY, [change for edit in edits for change in edit.changes])

    def _put(self, head: Head, entries: Iterable[Entry]) -> None:
        if changes := changes_between(self._library, head.state["library"]):
            self._edits.append([LibraryEdit(changes)])
        self._log.append(entries)
        self._heads.upsert(Document(self._head_encoder.to_fields(head), 1))

    def _saved(self, head: Head) -> None:
        self.head = head
        self._library = head.state["library"]

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Write what is put inside to `campaign.json`, or else forget it."""
        path = self.folder / CURRENT
        with self._lock.writing(), refusing("file.unwritable", self.folder):
            if self.is_stale:
                raise Refusal("file.changed", path=str(path))
            try:
                yield
                self._storage.commit()
            except BaseException:
                self._storage.roll_back()
                self._log.reread()
                self._edits.reread()
                raise
            self._identity = file_identity(path)


def sealed_files(current: CurrentFile) -> list[SealedFile]:
    """Return the files that a `campaign.json` of this format needs beside it."""
    listed = [
        *current.tables.get("log-files", {}).values(),
        *current.tables.get("library-files", {}).values(),
    ]
    return from_fields(listed, list[SealedFile], current.path)
