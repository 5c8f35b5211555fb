"""Matching what the GM typed to what they meant."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from aoe_tui.core.phrase import Phrase, Refusal, label, say

T = TypeVar("T")

# An IME gives one of these for the hyphen key.
_DASHES = str.maketrans("ー−‐―", "----")
# Control characters, line and direction controls, byte order marks and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_MOST_LISTED = 14
_LONGEST_ECHO = 80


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


def find(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The one that `typed` names, in full or by a unique prefix. `what` is a key under `unknown`."""
    named, wanted = list(named), fold(typed)
    starting: list[tuple[str, T]] = []
    for name, thing in named:
        if fold(name) == wanted:
            return thing
        if fold(name).startswith(wanted) and not any(_same(thing, other) for _, other in starting):
            starting.append((name, thing))
    if len(starting) == 1:
        return starting[0][1]
    if starting:
        raise Refusal("name.ambiguous", typed=typed, names=[name for name, _ in starting][:_MOST_LISTED])
    raise unknown(typed, [name for name, _ in named], what)


def unknown(typed: str, names: Iterable[str], what: str) -> Refusal:
    return Refusal(
        "name.unknown", what=label("unknown", what), typed=typed[:_LONGEST_ECHO], hint=_nearest(typed, names)
    )


def _nearest(typed: str, names: Iterable[str]) -> Phrase:
    folded = {fold(name): name for name in names}
    wanted = fold(typed)
    near = get_close_matches(wanted[:_LONGEST_ECHO], folded) or [
        name for name in folded if name.startswith(wanted)
    ]
    if near:
        return say("name.nearest", names=[folded[name] for name in near][:_MOST_LISTED])
    if len(folded) > _MOST_LISTED:
        return say("name.some", names=list(folded.values())[:_MOST_LISTED])
    return say("name.all", names=list(folded.values())) if folded else say("name.nothing")


def _same(one: object, other: object) -> bool:
    """Whether two names lead to one thing. Two characters that are alike are still two."""
    return one == other if isinstance(one, int | str) else one is other
