"""Cutting up a random table's text, as BCDice and CCFOLIA have it, and as `rows=` has it."""

import re

from aoe_tui.core.dice.limits import clipped
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import IME_DASHES, keyword, printable

_RANGE_MARK = f"[-－–—~～〜{IME_DASHES}]"
_ROW_START = rf"\s*(?P<low>\d{{1,6}})\s*(?:{_RANGE_MARK}\s*(?P<high>\d{{1,6}})\s*)?[:：]"

ROW = re.compile(rf"{_ROW_START}(?P<text>.*)")
"""Matches a row such as `3:fog` or `1-2:rain`."""

_CCFOLIA_COMMAND = "/roll-table"
# The first line of a table for BCDice 2, such as `1d6:Weather`.
_DICE_AND_TITLE = re.compile(r"(?P<dice>\d*[dDｄＤ]\w+)\s*[:：]\s*(?P<title>.+)")
# A bar of either width that is not escaped, and that the start of the next row follows.
_ROW_SEPARATOR = re.compile(rf"(?<!\\)[|｜](?={_ROW_START})")


def split_table_text(text: str) -> tuple[str, str, list[str]]:
    """Split a table's text into its title, its dice and its rows. Blank lines are skipped."""
    all_lines = [printable(line).strip() for line in text.splitlines()]
    lines = [line for line in all_lines if line]
    if lines and keyword(lines[0]) == _CCFOLIA_COMMAND:
        del lines[0]
    title, dice, rows = _split_heading(lines)
    for row in rows:
        if not ROW.fullmatch(row):
            number = all_lines.index(row) + 1
            raise Refusal("table-text.bad-line", number=number, row=clipped(row))
    return title, dice, rows


def _split_heading(lines: list[str]) -> tuple[str, str, list[str]]:
    """Return the title and the dice, which have a line each or share one, and the other lines."""
    if len(lines) >= 2 and ROW.fullmatch(lines[1]):
        heading = _DICE_AND_TITLE.fullmatch(lines[0])
        if heading is None:
            raise Refusal("table.too-short")
        return heading["title"], heading["dice"], lines[1:]
    if len(lines) < 3:
        raise Refusal("table.too-short")
    return lines[0], lines[1], lines[2:]


def join_rows(rows: list[str]) -> str:
    """Put rows on one line with bars between them, so that `split_rows` gives them back."""
    escaped = []
    for row in rows:
        text = re.sub("([|｜])", r"\\\1", row)
        # A space keeps a backslash at the end from escaping the bar that comes next.
        escaped.append(f"{text} " if text.endswith("\\") else text)
    return "|".join(escaped)


def split_rows(text: str) -> list[str]:
    """Split a line of rows at its bars. One that follows a backslash is part of a row's text."""
    rows = []
    start = 0
    for separator in _ROW_SEPARATOR.finditer(text):
        rows.append(text[start : separator.start()])
        start = separator.end()
    rows.append(text[start:])
    return [re.sub(r"\\([|｜])", r"\1", row).strip() for row in rows]
