"""Not working the same thing out twice, as a forecast and the odds would many times over."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")
R = TypeVar("R")

_MAX_BYTES = 2_000_000


def cache_by_content(work: Callable[[T], R]) -> Callable[[T], R]:
    """A cache that goes by all that the argument holds, so that one which has changed is worked out anew.

    `work` must read nothing else and change nothing, and callers must not change what it gives.
    """
    known: dict[bytes, R] = {}

    @wraps(work)
    def recall(value: T) -> R:
        key = encode(value)
        if (answer := known.get(key)) is None:
            if len(known) * len(key) > _MAX_BYTES:
                known.clear()
            answer = known[key] = work(value)
        return answer

    return recall
