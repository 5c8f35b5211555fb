"""Playing lines from a file or a pipe."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from aoe_tui.core.grammar.parse import MAX_LINE_LENGTH, is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.session.table import Reply, Table

_MAX_BYTES = 4 * MAX_LINE_LENGTH + 8


class Played(NamedTuple):
    number: int
    outcome: Reply | Exception
    """A refusal, or a bug. Either way the line changed nothing."""

    @property
    def refused(self) -> bool:
        return isinstance(self.outcome, Exception)


def lines_of(file: BinaryIO) -> Iterator[bytes]:
    """A line that is far too long is cut short, so that it is refused without being held in memory."""
    while line := file.readline(_MAX_BYTES):
        yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(_MAX_BYTES)


def play_lines(table: Table, lines: Iterable[bytes], *, keep_going: bool) -> Iterator[Played]:
    """One line at a time, so that each answer can be given before the next line is read."""
    for number, raw in enumerate(lines, 1):
        try:
            if not is_blank(line := _decoded(raw)):
                yield Played(number, table.run(line))
        except Exception as error:
            yield Played(number, error)
            if not keep_going:
                return


def play_atomically(table: Table, lines: Iterable[bytes], *, keep_going: bool) -> list[Played]:
    """Every line is saved or none is. In that case only the refusals are told, as nothing else happened."""
    refused: list[Played] = []
    try:
        with table.transaction():
            played = list(play_lines(table, lines, keep_going=keep_going))
            if refused := [each for each in played if each.refused]:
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
