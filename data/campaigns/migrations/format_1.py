"""The files of format 1.

`campaign.json` has the head and the newest 200 to 399 log entries. Each older 200 are in
`log-00001.json` and on.
"""

from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from aoe_tui.core.stored import Json
from data.campaigns.migrations.raw import RawCampaign
from data.campaigns.saved import CurrentFile
from data.campaigns.storage import Damaged, Fields, decode_file, from_fields, read_whole

_ENTRIES_IN_A_FILE = 200


class _Count(msgspec.Struct):
    count: int


class LogFile(NamedTuple):
    """A sealed log file."""

    name: str
    first: int
    last: int

    def check(self, path: Path, contents: bytes) -> None:
        self.entries(path, contents)

    def entries(self, path: Path, contents: bytes) -> dict[str, Fields]:
        """Return the entries by number. The file's own stamp has to say format 1."""
        version, tables = decode_file(path, contents)
        log = tables.get("log", {})
        if version != 1 or set(log) != set(map(str, range(self.first, self.last + 1))):
            raise Damaged(path, "foreign")
        return log


def sealed_files(current: CurrentFile) -> list[LogFile]:
    """Return the files that this `campaign.json` needs beside it."""
    count = from_fields(_head(current), _Count, current.path).count
    lasts = range(_ENTRIES_IN_A_FILE, count - _ENTRIES_IN_A_FILE + 1, _ENTRIES_IN_A_FILE)
    return [
        LogFile(f"log-{number:05}.json", last - _ENTRIES_IN_A_FILE + 1, last)
        for number, last in enumerate(lasts, 1)
    ]


def read(current: CurrentFile, lost: Container[str]) -> RawCampaign:
    """Open the campaign. The entries of the files named in `lost` are given up."""
    files = sealed_files(current)

    @lru_cache(maxsize=2)
    def entries_of(file: LogFile) -> dict[str, Fields]:
        path = current.path.with_name(file.name)
        return file.entries(path, read_whole(path))

    def entry(number: int) -> Json | None:
        index = (number - 1) // _ENTRIES_IN_A_FILE
        if index >= len(files):
            entries = current.tables.get("log", {})
        elif files[index].name in lost:
            return None
        else:
            entries = entries_of(files[index])
        return from_fields(entries.get(str(number)), dict[str, Any], current.path)

    return RawCampaign(from_fields(_head(current), dict[str, Any], current.path), entry)


def _head(current: CurrentFile) -> Fields | None:
    return current.tables.get("head", {}).get("1")
