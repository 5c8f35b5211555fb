"""Stopping a slow query: exact odds, advice and forecasts ask as they go whether to give up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_conditions: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("conditions", default=())
"""The `should_stop` of each `stoppable` block that this thread is in."""


class Stopped(Exception):
    """A query was given up, because its answer is no longer wanted."""


@contextmanager
def stoppable(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Make this thread's queries raise `Stopped` once `should_stop` returns true.

    Blocks may nest, and any of them can stop the query. A forecast plays its fights as they are
    asked for, so it has to be iterated inside the block.
    """
    token = _conditions.set((*_conditions.get(), should_stop))
    try:
        yield
    finally:
        _conditions.reset(token)


def raise_if_stopped() -> None:
    """Raise `Stopped` if a `stoppable` block around this call says to stop."""
    for should_stop in _conditions.get():
        if should_stop():
            raise Stopped
