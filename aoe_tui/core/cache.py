"""A cache for what follows from a sheet, which forecasts and odds ask for many times over."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")
R = TypeVar("R")

_MAX_ENTRIES = 10_000


def cache_by_content(work: Callable[[T], R]) -> Callable[[T], R]:
    """Cache a function by all that its argument holds, so that there is nothing to invalidate.

    `work` must read nothing else and change nothing, and callers must not change its result. The
    key is a 64-bit hash of the contents, as keeping a whole sheet for each entry fills memory.
    """
    known: dict[int, R] = {}

    @wraps(work)
    def cached(value: T) -> R:
        key = hash(encode(value))
        answer = known.get(key)
        if answer is None:
            if len(known) >= _MAX_ENTRIES:
                known.clear()
            answer = known[key] = work(value)
        return answer

    return cached
