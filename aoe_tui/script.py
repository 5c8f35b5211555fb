"""Playing lines from a file or a pipe."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.phrase import Refusal
from aoe_tui.table import Outcome, Table


class Played(NamedTuple):
    number: int
    outcome: Outcome | Refusal


def play_lines(table: Table, lines: Iterable[bytes]) -> Iterator[Played]:
    """One line at a time, so that each answer can be given before the next line is read."""
    for number, raw in enumerate(lines, 1):
        try:
            if not is_blank(line := _decoded(raw)):
                yield Played(number, table.run(line))
        except Refusal as refusal:
            yield Played(number, refusal)


def _decoded(raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("line.not-utf8") from None
