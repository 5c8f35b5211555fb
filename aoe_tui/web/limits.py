"""How much one token, and how much a stranger, may ask of the server."""

import time
from typing import NamedTuple

from msgspec import Struct


class Rate(NamedTuple):
    """How much may be spent at once, and how much of that comes back each second."""

    burst: float
    per_second: float


class Limits(Struct, frozen=True):
    """The server's limits. Each is for one token, apart from those on strangers."""

    body_bytes: int = 16_384
    line_characters: int = 500
    """For a line, and for each box of a form."""
    requests: Rate = Rate(120, 10)
    actions: Rate = Rate(30, 1)
    logged_bytes: Rate = Rate(500_000, 100)
    """What a seat's actions add to the campaign's log."""
    thinking_seconds: Rate = Rate(10, 0.1)
    """Processor time for odds and advice, and as much again for forms and trial rolls."""
    odds_seconds: float = 2
    """How long one question about the odds may take. They are answered one at a time."""
    log_entries: int = 1000
    """How far back the pages of the log go."""
    streams: int = 16
    connections: int = 32
    nonces: int = 256
    strangers: int = 64
    """Connections that have shown no token yet, from all addresses together."""
    patience_seconds: float = 10
    """How long a client has to show a token, to send a body, or to take a stream's message."""


DEFAULT_LIMITS = Limits()


class Allowance:
    """A token bucket. One large cost can overdraw it, and then it takes longer to come back."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.burst
        self._counted_at = time.monotonic()

    def has(self, amount: float) -> bool:
        """Return whether this much is left."""
        now = time.monotonic()
        regained = (now - self._counted_at) * self._rate.per_second
        self._left = min(self._rate.burst, self._left + regained)
        self._counted_at = now
        return self._left >= amount

    def spend(self, amount: float) -> None:
        """Spend this much, whether or not it is left."""
        self._left -= amount

    def take_one(self) -> bool:
        """Spend 1 if that is left, and return whether it was."""
        if not self.has(1):
            return False
        self.spend(1)
        return True
