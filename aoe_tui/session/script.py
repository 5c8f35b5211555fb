"""Playing lines from a file or a pipe."""

from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, NamedTuple

from aoe_tui.core.grammar.parse import MAX_LINE_LENGTH, is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.session.table import Reply, Table

_MAX_BYTES = 4 * MAX_LINE_LENGTH + 8
"""The longest line in UTF-8, with a byte order mark and a line ending."""


class Played(NamedTuple):
    """A line's number, and what came of it."""

    number: int
    outcome: Reply | Exception
    """An exception is a refusal or a bug. Either way the line changed nothing."""

    @property
    def refused(self) -> bool:
        return isinstance(self.outcome, Exception)


def lines_of(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file's lines. One that is far too long is cut short, to be refused unread."""
    while line := file.readline(_MAX_BYTES):
        yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(_MAX_BYTES)


def play_lines(
    run: Callable[[str], Reply], lines: Iterable[bytes], *, keep_going: bool
) -> Iterator[Played]:
    """Play and save each line, yielding what came of it before the next is read."""
    for number, raw in enumerate(lines, 1):
        try:
            line = _decoded(raw)
            if not is_blank(line):
                yield Played(number, run(line))
        except Exception as error:
            yield Played(number, error)
            if not keep_going:
                return


def play_atomically(table: Table, lines: Iterable[bytes], *, keep_going: bool) -> list[Played]:
    """Save every line and return what came of each, or save none and return the refusals."""
    lines = list(lines)  # Other writers are not kept waiting for a slow pipe.
    refused: list[Played] = []
    try:
        with table.transaction():
            played = list(play_lines(table.run, lines, keep_going=keep_going))
            refused = [line for line in played if line.refused]
            if refused:
                raise Refusal("cli.nothing-saved")
    except Refusal:
        if not refused:
            raise
    return refused or played


def _decoded(raw: bytes) -> str:
    if len(raw) >= _MAX_BYTES:
        raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("line.not-utf8") from None
