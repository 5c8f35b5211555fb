"""Parsing TOML once. What it says is kept in the user's cache folder, which is far quicker to read.

A copy is used only if it was made from the very same texts, so it is never stale. Without a folder
that can be written, the texts are parsed each time.
"""

import os
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, Struct, msgpack
from platformdirs import user_cache_path


class _Parsed(Struct):
    texts: list[bytes]
    tables: list[dict[str, Any]]


def parse_cached(name: str, texts: list[bytes]) -> list[dict[str, Any]]:
    """Return the table of each TOML text. `name` says which copy to use or to replace."""
    copy = user_cache_path("aoe-tui") / f"{name}.msgpack"
    with suppress(OSError, DecodeError, UnicodeError):
        parsed = msgpack.decode(copy.read_bytes(), type=_Parsed)
        if parsed.texts == texts:
            return parsed.tables

    import tomllib

    tables = [tomllib.loads(text.decode()) for text in texts]
    draft = copy.with_suffix(f".{os.getpid()}")  # Another process must never read half a copy.
    with suppress(OSError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(msgpack.encode(_Parsed(texts, tables)))
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
    return tables
