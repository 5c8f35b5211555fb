"""A numbered series of documents that never change, such as the log's entries.

The newest are a table of `campaign.json`, so that one write saves them with the state. Once that
table is full it moves to a sealed file, which keeps the cost of a save flat.
"""

import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.table import Document

from aoe_tui.core.stored import FrozenStored
from data.campaigns.storage import (
    Damaged,
    Fields,
    decode_file,
    encode_file,
    from_fields,
    read_whole,
    refusing_foreign,
    to_fields,
    write_whole,
)

T = TypeVar("T")

CURRENT = "campaign.json"
MAX_DOCUMENTS = 200
MAX_BYTES = 64_000
"""The table is full at either of these."""


class SealedFile(FrozenStored, frozen=True):
    """What `campaign.json` knows of a sealed file."""

    name: str
    first: int
    last: int
    checksum: int
    """The CRC-32 of the whole file."""

    def check(self, path: Path, contents: bytes) -> None:
        """Refuse contents that are not this file's, byte for byte."""
        if zlib.crc32(contents) != self.checksum:
            raise Damaged(path, "edited" if contents else "empty")


class Journal(Generic[T]):
    """The documents of the table `name`. The table `name-files` lists their sealed files."""

    def __init__(
        self, folder: Path, current: TinyDB, name: str, decode: Callable[[bytes], T]
    ) -> None:
        """`decode` raises `msgspec.ValidationError` for a document that is not of this series."""
        self._folder = folder
        self._name = name
        self._decode = decode
        self._newest = current.table(name, cache_size=0)
        self._files = current.table(f"{name}-files", cache_size=0)
        self._sealed: list[SealedFile] = []
        self._bytes = 0
        self.reread()

    def reread(self) -> None:
        """Catch up with the tables, after they were loaded or rolled back."""
        self._sealed = from_fields(self._files.all(), list[SealedFile], self._folder / CURRENT)
        self._bytes = len(msgspec.json.encode(self._newest.all()))

    @property
    def count(self) -> int:
        return self._sealed_count + len(self._newest)

    def get(self, number: int) -> T:
        """Return the record with this number, or raise `Damaged`."""
        fields: object
        if number > self._sealed_count:
            path = self._folder / CURRENT
            fields = self._newest.get(doc_id=number)
        else:
            file = self._sealed[bisect_left(self._sealed, number, key=lambda file: file.last)]
            path = self._folder / file.name
            fields = _read_sealed(path, file).get(str(number))
        with refusing_foreign(path):
            return self._decode(msgspec.json.encode(fields))

    def append(self, records: Iterable[T]) -> None:
        """Add records. Sealed files are written at once, but count only once `campaign.json` is."""
        number = self.count
        room = MAX_DOCUMENTS - len(self._newest)
        documents = []
        for record in records:
            number += 1
            documents.append(Document(self._encode(record), number))
            self._bytes += sum(map(len, documents[-1].values()))
            if len(documents) >= room or self._bytes >= MAX_BYTES:
                self._seal([*self._newest.all(), *documents])
                documents, room = [], MAX_DOCUMENTS
        if documents:
            self._newest.insert_multiple(documents)

    def replace(self, file: SealedFile, records: Iterable[T]) -> None:
        """Put other records in the place of a sealed file's. The old file is left as it is."""
        numbered = enumerate(records, file.first)
        new = self._write([Document(self._encode(record), number) for number, record in numbered])
        self._files.update(to_fields(new), doc_ids=[self._sealed.index(file) + 1])
        self.reread()

    @property
    def _sealed_count(self) -> int:
        return self._sealed[-1].last if self._sealed else 0

    def _encode(self, record: T) -> Fields:
        """Encode a record, making sure that it would open again."""
        encoded = msgspec.json.encode(record)
        self._decode(encoded)
        return msgspec.json.decode(encoded, type=Fields)

    def _seal(self, documents: list[Document]) -> None:
        file = self._write(documents)
        self._sealed.append(file)
        self._files.insert(Document(to_fields(file), len(self._sealed)))
        self._newest.truncate()
        self._bytes = 0

    def _write(self, documents: list[Document]) -> SealedFile:
        name = self._free_name()
        contents = encode_file(
            {self._name: {str(document.doc_id): document for document in documents}}
        )
        write_whole(self._folder / name, contents)
        return SealedFile(name, documents[0].doc_id, documents[-1].doc_id, zlib.crc32(contents))

    def _free_name(self) -> str:
        """Return a name that no file has had: not a lost one, and not one of an older format."""
        taken = {file.name for file in self._sealed}
        number = len(self._sealed) + 1
        while (name := f"{self._name}-{number:05}.json") in taken or (self._folder / name).exists():
            number += 1
        return name


@lru_cache(maxsize=32)
def _read_sealed(path: Path, file: SealedFile) -> dict[str, Fields]:
    """Return a sealed file's documents by number."""
    contents = read_whole(path)
    file.check(path, contents)
    _, tables = decode_file(path, contents)
    return next(iter(tables.values()))
