"""Normalising what the GM types: case, width, and characters that steer a terminal."""

import re
import unicodedata
from functools import lru_cache

# An IME gives one of these for the hyphen key.
_DASHES = str.maketrans("ー−‐―", "----")


# Control characters, line and direction controls, byte order marks and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


@lru_cache(8192)
def fold(text: str) -> str:
    """Text without its case and width."""
    return unicodedata.normalize("NFKC", text).casefold()


def keyword(text: str) -> str:
    """A verb, key, number or fixed word as the grammar compares it."""
    return fold(text).translate(_DASHES).strip()


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _UNPRINTABLE.sub("", re.sub("[\t\n]", " ", text))
