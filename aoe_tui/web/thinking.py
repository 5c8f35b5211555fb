"""Work that may be slow, done for one token away from the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from aoe_tui.odds.stopping import Stopped, raise_if_stopped, stoppable
from aoe_tui.web.limits import Allowance, Limits

T = TypeVar("T")


class Thinker:
    """A thread that does one thing at a time, each by a deadline, within an allowance of time."""

    def __init__(self, limits: Limits) -> None:
        self._seconds = limits.odds_seconds
        self._allowance = Allowance(limits.thinking_seconds)
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], T]) -> T:
        """Return what `work` gives, or raise `Stopped`. Cancelling this stops the work too."""
        deadline = time.monotonic() + self._seconds
        unwanted = Event()

        def should_stop() -> bool:
            return unwanted.is_set() or time.monotonic() > deadline

        try:
            return await asyncio.wrap_future(self._thread.submit(self._run, work, should_stop))
        finally:
            unwanted.set()

    def _run(self, work: Callable[[], T], should_stop: Callable[[], bool]) -> T:
        if not self._allowance.has(0):
            raise Stopped
        start = time.thread_time()
        try:
            with stoppable(should_stop):
                raise_if_stopped()
                return work()
        finally:
            self._allowance.spend(time.thread_time() - start)
