"""A campaign of an older format, converted in memory as it is read."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import Entry, Head, gap_entry
from data.campaigns import migrations
from data.campaigns.entries import decode_entry
from data.campaigns.journal import CURRENT
from data.campaigns.saved import CurrentFile, SavedCampaign, Sealed
from data.campaigns.storage import Damaged


class OldCampaign(SavedCampaign):
    """It can only be read. Its files stay as they are until it is upgraded."""

    def __init__(self, folder: Path, current: CurrentFile, lost: Collection[Sealed] = ()) -> None:
        """The entries of the files in `lost` are read as a gap."""
        super().__init__(folder, current.identity)
        self._lost = lost
        with self._converting():
            old = migrations.READERS[current.format].read(current, [file.name for file in lost])
            self._raw = migrations.migrated(old, current.format)
            self.head = msgspec.convert(self._raw.head, Head)
        self._check_head()

    def entry(self, number: int) -> Entry:
        with self._offering_repair(), self._converting():
            raw = self._raw.entry(number)
            if raw is None:
                return self._gap(number)
            return decode_entry(GAMES[self.head.game], msgspec.json.encode(raw))

    def _gap(self, number: int) -> Entry:
        file = next(file for file in self._lost if file.first <= number <= file.last)
        following = self.entry(file.last + 1)
        return gap_entry(
            number, range(file.first, file.last + 1), following.session, following.time
        )

    @contextmanager
    def _converting(self) -> Iterator[None]:
        """Refuse JSON that does not have the shape that its format had."""
        try:
            yield
        except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
            raise Damaged(self.folder / CURRENT, "foreign") from None
