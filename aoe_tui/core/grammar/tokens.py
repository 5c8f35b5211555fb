"""Cutting a line into words, and quoting a word so that it stays one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aoe_tui.core.messages import Refusal

# An IME gives any of these for the quote key. Inside quotes, a doubled one stands for itself.
_QUOTES = '"＂“”'
_DOUBLED_QUOTE = "|".join(mark * 2 for mark in _QUOTES)
_QUOTED = rf"[{_QUOTES}]((?:[^{_QUOTES}]|{_DOUBLED_QUOTE})*+)[{_QUOTES}]"
_KEY = rf"[^\s=＝{_QUOTES}]+"
_VALUE = rf"(?:[^\s{_QUOTES}]|{_QUOTED})*+"
_TOKEN = re.compile(rf"(?:(?P<key>{_KEY})[=＝])?(?P<value>{_VALUE})")
_NOT_SPACE = re.compile(r"\S")


class Token(NamedTuple):
    """A bare word or a `key=value`, and where it stands in its line."""

    key: str | None
    text: str
    """The word or the value, without its quotes."""
    quoted: bool
    start: int
    end: int


def tokens(line: str, start: int = 0) -> Iterator[Token]:
    """Yield a line's tokens from `start` on. Refuse a quote that is never closed.

    It reads no further than it is asked to, so the rest of a note is never held to those rules.
    """
    end = start
    while first_character := _NOT_SPACE.search(line, end):
        start = first_character.start()
        match = _TOKEN.match(line, start)
        assert match
        end = match.end()
        if end < len(line) and not line[end].isspace():
            raise Refusal("line.open-quote", typed=line[start:])
        typed = match["value"]
        text = re.sub(_QUOTED, _unquote, typed)
        yield Token(match["key"], text, text != typed, start, end)


def quote(text: str, *, always: bool = False) -> str:
    """Put text in quotes if it would not otherwise be read back as one word, or `always`."""
    if text and not always and not re.search(rf"[\s=＝{_QUOTES}]", text):
        return text
    for mark in _QUOTES:
        text = text.replace(mark, mark * 2)
    return f'"{text}"'


def _unquote(quoted: re.Match[str]) -> str:
    """Return what stands between a pair of quotes, with each doubled quote made single."""
    return re.sub(rf"([{_QUOTES}])\1", r"\1", quoted[1])
