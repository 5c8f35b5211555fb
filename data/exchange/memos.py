"""A piece's memo, which has several lines in CCFOLIA and is one line as an extra."""

import json
from collections.abc import Mapping

import msgspec

from data.exchange.records import LINE_JOINER, Cell, one_line, plain_number

MEMO = "memo"
LAYOUT = "memo layout"
"""The extra that lists what stood around a memo's lines, if that was more than a line break."""


def memo_cells(memo: str) -> list[Cell]:
    """Return the extras that keep a memo: its text, and its layout if it needs one."""
    text = plain_number(one_line(memo))
    if not text:
        return []
    cells = [Cell(MEMO, text)]
    if text.replace(LINE_JOINER, "\n") != memo and (gaps := _gaps(memo, text)):
        cells.append(Cell(LAYOUT, json.dumps(gaps)))
    return cells


def memo_of(extras: Mapping[str, str]) -> str:
    """Return the memo that these extras keep, or nothing if none would give them back."""
    lines = extras.get(MEMO, "").split(LINE_JOINER)
    for memo in (_laid_out(lines, extras.get(LAYOUT, "")), "\n".join(lines)):
        cells = memo_cells(memo)
        if cells and all(extras.get(cell.heading) == cell.text for cell in cells):
            return memo
    return ""


def _gaps(memo: str, text: str) -> list[str]:
    """Return what a memo has before, between and after the parts of its one-line text."""
    gaps = []
    rest = memo
    for part in text.split(LINE_JOINER):
        if not part or part not in rest:
            return []
        gap, _, rest = rest.partition(part)
        gaps.append(gap)
    return [*gaps, rest]


def _laid_out(lines: list[str], layout: str) -> str:
    """Return lines with a layout's gaps around them, or nothing if it is not their layout."""
    try:
        gaps = msgspec.json.decode(layout, type=list[str])
    except msgspec.DecodeError:
        return ""
    if len(gaps) != len(lines) + 1:
        return ""
    return "".join(gap + line for gap, line in zip(gaps, [*lines, ""], strict=True))
