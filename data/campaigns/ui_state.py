"""Where the GM was in a campaign. It is a convenience, so losing it is never an error."""

from contextlib import suppress
from pathlib import Path

import msgspec

from aoe_tui.core.messages import Refusal
from data.campaigns.storage import read_whole, write_whole

_FILE = "seat.json"
_MAX_LINES = 200


class UiState(msgspec.Struct):
    """The GM's last screen, and the prompt's history."""

    screen: str = ""
    count: int = -1
    """The length of the log when they were last seen, or -1 if they left by themselves."""
    history: list[str] = []

    @classmethod
    def of(cls, folder: Path) -> "UiState":
        """Read a campaign's, or start afresh if that fails."""
        try:
            return msgspec.json.decode(read_whole(folder / _FILE), type=cls)
        except (Refusal, ValueError):
            return cls()

    def save(self, folder: Path) -> None:
        """Write it if that is possible, without waiting for the disk."""
        del self.history[:-_MAX_LINES]
        with suppress(Refusal):
            write_whole(folder / _FILE, msgspec.json.encode(self), sync=False)
