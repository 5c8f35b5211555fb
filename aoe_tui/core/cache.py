"""A cache for what follows from a sheet, which forecasts and odds ask for many times over."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")
R = TypeVar("R")

_MAX_ENTRIES = 10_000


def cache_by_content(function: Callable[[T], R]) -> Callable[[T], R]:
    """Cache a function by all that its argument holds, so that there is nothing to invalidate.

    The function must read nothing else and change nothing, and callers must not change its result.
    The key is a 64-bit hash of the contents, as keeping a whole sheet for each entry fills memory.
    """
    results: dict[int, R] = {}

    @wraps(function)
    def cached(value: T) -> R:
        key = hash(encode(value))
        result = results.get(key)
        if result is None:
            if len(results) >= _MAX_ENTRIES:
                results.clear()
            result = function(value)
            results[key] = result
        return result

    return cached
