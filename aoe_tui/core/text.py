"""Normalising what the GM types: case, width, and characters that steer a terminal."""

import re
import unicodedata
from functools import lru_cache

IME_DASHES = "ー−‐―"
"""What a Japanese input method may give for the hyphen key."""

_DASHES_TO_HYPHENS = str.maketrans(dict.fromkeys(IME_DASHES, "-"))

# Control characters, line and direction controls, byte order marks and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


@lru_cache(8192)
def fold(text: str) -> str:
    """Return text without its case and width, as names are compared."""
    return unicodedata.normalize("NFKC", text).casefold()


def keyword(text: str) -> str:
    """Return a verb, key, number or fixed word as the grammar compares it."""
    return fold(text).translate(_DASHES_TO_HYPHENS).strip()


def printable(text: str) -> str:
    """Return text on one line, without the characters that could steer a terminal."""
    one_line = re.sub("[\t\n]", " ", text)
    return _UNPRINTABLE.sub("", one_line)


def printable_lines(text: str) -> str:
    """Return text with plain line breaks, and no other character that could steer a terminal."""
    lines = re.sub("\r\n?|[\u2028\u2029]", "\n", text)
    return _UNPRINTABLE.sub(lambda match: match[0] if match[0] in "\t\n" else "", lines)
