"""What a campaign's folder offers to a reader, whichever format it has."""

import os
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Protocol

import msgspec

from aoe_tui.core.execute import load_state
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import Entry, Head
from data.campaigns.journal import CURRENT
from data.campaigns.storage import Damaged, Tables, decode_file, read_whole

SEATS_FOLDER = "seats"
"""Inside a campaign's folder. `seats_folder.py` says what it is for."""

_STAMP_BYTES = 80
"""Enough of a file's start to hold its stamp."""


class Sealed(Protocol):
    """A file that never changes, with the documents numbered `first` to `last`."""

    @property
    def name(self) -> str: ...

    @property
    def first(self) -> int: ...

    @property
    def last(self) -> int: ...

    def check(self, path: Path, contents: bytes) -> None:
        """Refuse contents that are not this file's."""


class NeedsRepair(Refusal):
    """A damaged sealed file, with the command that mends it."""

    def __init__(self, damage: Refusal, folder: Path) -> None:
        super().__init__("repair.needed", damage=damage.message, name=shlex.quote(folder.name))
        self.damage = damage


class CurrentFile:
    """A campaign's `campaign.json`, as it was at one moment."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / CURRENT
        self.identity = file_identity(self.path)
        self.contents = read_whole(self.path)
        self.tables: Tables
        self.format, self.tables = decode_file(self.path, self.contents)


class SavedCampaign(ABC):
    """A campaign as it stood when it was read. Reading needs no lock."""

    head: Head

    def __init__(self, folder: Path, identity: tuple[object, ...]) -> None:
        self.folder = folder
        self._identity = identity

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_stale(self) -> bool:
        """Whether its file has changed since it was read."""
        return file_identity(self.folder / CURRENT) != self._identity

    @property
    def has_seats(self) -> bool:
        """Whether anybody has ever been invited to it, or it has been served."""
        return (self.folder / SEATS_FOLDER).exists()

    @abstractmethod
    def entry(self, number: int) -> Entry: ...

    def catch_up(self) -> bool:
        """Stay as it was read. Only a campaign of the current format can catch up."""
        return False

    def writing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def commit(self, head: Head, entries: Sequence[Entry]) -> None:
        raise TypeError("this campaign was opened for reading")

    def verify(self) -> None:
        """Refuse unless every entry can be read."""
        for number in range(self.head.count, 0, -1):
            self.entry(number)

    @contextmanager
    def _offering_repair(self) -> Iterator[None]:
        """If a sealed file turns out to be damaged, say how to mend it."""
        try:
            yield
        except Damaged as damage:
            if damage.path.name == CURRENT:
                raise
            raise NeedsRepair(damage, self.folder) from None

    def _check_head(self) -> None:
        """Refuse a state that this release cannot read whole."""
        path = self.folder / CURRENT
        if self.head.game not in GAMES:
            raise Refusal("file.other-game", path=str(path), game=self.head.game)
        try:
            state = load_state(GAMES[self.head.game], self.head.state)
            for number in state.library.entries:
                state.library.entry(int(number))
            for name in state.library.table_names:
                state.library.table(name)
        except (msgspec.ValidationError, KeyError):
            raise Damaged(path, "foreign") from None


def file_identity(path: Path) -> tuple[object, ...]:
    """Return what changes whenever the file is written.

    The stamp's checksum is part of it, since two quick saves can share an inode, a time and a size.
    """
    try:
        with path.open("rb", buffering=0) as file:
            stat = os.fstat(file.fileno())
            return stat.st_ino, stat.st_mtime_ns, stat.st_size, file.read(_STAMP_BYTES)
    except OSError:
        return ()


def damage_to(folder: Path, file: Sealed) -> Refusal | None:
    """Return what is wrong with a sealed file, if anything is."""
    path = folder / file.name
    try:
        file.check(path, read_whole(path))
    except Refusal as damage:
        return damage
    return None
