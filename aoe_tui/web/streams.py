"""A seat's server-sent events: the parts of its page, each time that they change."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from aoe_tui.core.catalogues import Language

_PING_SECONDS = 15
"""A page that hears nothing for much longer than this connects again."""


class Stream:
    """One open page. It holds only the newest content, so a slow reader piles nothing up."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._parts: Mapping[str, str] = {}
        self._ending = ""
        self._has_news = asyncio.Event()

    def show(self, parts: Mapping[str, str]) -> None:
        """Have these parts sent, by name. Not even a ping is moved if none has changed."""
        if parts != self._parts:
            self._parts = parts
            self._has_news.set()

    def end(self, reason: str) -> None:
        """Have the stream closed, after an event that is named for the reason."""
        self._ending = reason
        self._has_news.set()

    async def send(self, request: web.Request, nonce: str, patience: float) -> web.StreamResponse:
        """Answer a request until the stream is ended, or its reader has gone or stopped reading."""
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        response.force_close()
        sent: Mapping[str, str] = {}

        async def write(event: str, content: object = "") -> None:
            async with asyncio.timeout(patience):
                encoded = json.dumps(content, ensure_ascii=False)
                await response.write(f"event: {event}\ndata: {encoded}\n\n".encode())

        try:
            await response.prepare(request)
            await write("nonce", nonce)
            while not self._ending:
                self._has_news.clear()
                news = {name: part for name, part in self._parts.items() if sent.get(name) != part}
                sent = self._parts
                await (write("parts", news) if news else write("ping"))
                await self._wait_for_news()
            await write(self._ending)
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return response

    async def _wait_for_news(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PING_SECONDS):
                await self._has_news.wait()
