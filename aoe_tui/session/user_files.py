"""Reading a file that the GM names."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal

MAX_FILE_BYTES = 20_000_000


def read_bytes(path: str) -> bytes:
    """Read a file, or refuse with the cause. `~` stands for the home folder."""
    try:
        with Path(path).expanduser().open("rb") as file:
            contents = file.read(MAX_FILE_BYTES + 1)
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal("file.unreadable", path=path, cause=cause) from None
    if len(contents) > MAX_FILE_BYTES:
        raise Refusal("file.too-big", path=path, most=MAX_FILE_BYTES // 1_000_000)
    return contents


def read_text(path: str) -> str:
    """Read a UTF-8 text file, or refuse with the cause."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("file.not-utf8", path=path) from None


def dropped_paths(text: str) -> list[str]:
    """Return the files that typed or dropped text names, or nothing if any of them is missing.

    A terminal quotes dropped files as for a shell, which on macOS is with backslashes.
    """
    for path in (text, text.strip("\"'")):
        if _is_file(path):
            return [path]
    try:
        paths = shlex.split(text)
    except ValueError:
        return []
    return paths if all(map(_is_file, paths)) else []


def _is_file(path: str) -> bool:
    # Unlike pathlib's, these functions do not raise on a path that makes no sense.
    return os.path.isfile(os.path.expanduser(path))  # noqa: PTH111, PTH113


def expanded(grammar: Grammar, command: Command, read: Callable[[str], str] = read_text) -> Command:
    """Return a command with the contents of any file that it names, in place of the name."""
    expand = grammar[command.verb].expand
    return expand(command, read) if expand else command
