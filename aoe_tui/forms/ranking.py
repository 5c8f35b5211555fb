"""How well a topic of help matches what was typed."""

import re
from collections.abc import Sequence
from enum import IntEnum

from aoe_tui.core.text import fold

_SEPARATORS = re.compile(r"[\s\-・【】〈〉《》「」]+")


class Rank(IntEnum):
    """The ways to match, the best first."""

    WHOLE_NAME = 0
    START_OF_NAME = 1
    PART_OF_NAME = 2
    TEXT = 3


def rank(query: str, names: Sequence[str], text: str) -> Rank | None:
    """Return how a query matches a topic, if it does. Case, width and hyphens do not count."""
    words = _SEPARATORS.split(fold(query))
    joined = "".join(words)
    joined_names = [_SEPARATORS.sub("", fold(name)) for name in names]
    if joined in joined_names:
        return Rank.WHOLE_NAME
    if any(name.startswith(joined) for name in joined_names):
        return Rank.START_OF_NAME
    if any(joined in name for name in joined_names):
        return Rank.PART_OF_NAME
    everything = fold(" ".join([*names, text]))
    if all(word in everything for word in words):
        return Rank.TEXT
    return None
