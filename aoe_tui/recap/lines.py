"""Keeping a recap short."""

from collections.abc import Sequence

from aoe_tui.core.messages import Message, message

MAX_ROWS = 8
"""The most lines of one kind, of those of which a session can have any number."""
MAX_TEXT = 160
"""The most characters of a clue or a note."""


def brief(text: str) -> Message:
    """Return a text on one line, and only its start if it is long."""
    line = " ".join(text.split())
    if len(line) <= MAX_TEXT:
        return message("recap.text", text=line)
    return message("recap.cut-text", text=line[:MAX_TEXT].rstrip())


def latest(rows: Sequence[Message]) -> list[Message]:
    """Return the last few of some lines, and then how many that leaves out."""
    if len(rows) <= MAX_ROWS:
        return list(rows)
    return [*rows[-MAX_ROWS:], message("recap.earlier", count=len(rows) - MAX_ROWS)]
