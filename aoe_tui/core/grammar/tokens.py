"""Cutting a line into words, and quoting a word so that it stays one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aoe_tui.core.messages import Refusal

# An IME gives any of these for the quote key. Inside quotes, a doubled one stands for itself.
_QUOTES = '"＂“”'
_QUOTED = rf"[{_QUOTES}]((?:[^{_QUOTES}]|{'|'.join(quote * 2 for quote in _QUOTES)})*+)[{_QUOTES}]"
_TOKEN = re.compile(rf"(?:([^\s=＝{_QUOTES}]+)[=＝])?((?:[^\s{_QUOTES}]|{_QUOTED})*+)")
_SPACE = re.compile(r"\s*")


class Token(NamedTuple):
    key: str | None
    text: str
    quoted: bool
    start: int
    end: int


def tokens(line: str, start: int = 0) -> Iterator[Token]:
    """Lazy, so that the rest of a note is never held to the rules of quoting."""
    while (start := _end(_SPACE, line, start)) < len(line):
        match = _TOKEN.match(line, start)
        assert match
        if line[match.end() : match.end() + 1].strip():
            raise Refusal("line.open-quote", typed=line[start:])
        text = re.sub(_QUOTED, _unquoted, match[2])
        yield Token(match[1], text, text != match[2], start, match.end())
        start = match.end()


def quote(text: str, *, always: bool = False) -> str:
    if text and not always and not re.search(rf"[\s=＝{_QUOTES}]", text):
        return text
    return '"' + re.sub(f"([{_QUOTES}])", r"\1\1", text) + '"'


def _unquoted(match: re.Match[str]) -> str:
    return re.sub(rf"([{_QUOTES}])\1", r"\1", match[1])


def _end(pattern: re.Pattern[str], line: str, start: int) -> int:
    match = pattern.match(line, start)
    return match.end() if match else start
