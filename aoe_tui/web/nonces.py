"""One-use nonces, by which a post that arrives twice acts once."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Nonces(Generic[T]):
    """The newest nonces of one token. They are only in memory, so a restart voids them all."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._uses: dict[str, tuple[int, asyncio.Task[T]] | None] = {}
        """For each nonce that has been used, the hash of its post and what came of that."""

    def issue(self) -> str:
        """Return a new nonce. Past the limit, the oldest is voided."""
        nonce = secrets.token_urlsafe(16)
        self._uses[nonce] = None
        if len(self._uses) > self._limit:
            del self._uses[next(iter(self._uses))]
        return nonce

    async def once(
        self, nonce: str, post: bytes, act: Callable[[], Coroutine[Any, Any, T]]
    ) -> T | None:
        """Act on a post and return the outcome. The same post again gets the same outcome.

        Return None if the nonce is void, or was used for another post. The action goes on if its
        client hangs up, as a browser does when a button is tapped again.
        """
        if nonce not in self._uses:
            return None
        use = self._uses[nonce] or (hash(post), asyncio.create_task(act()))
        self._uses[nonce] = use
        first_post, outcome = use
        return await asyncio.shield(outcome) if first_post == hash(post) else None
