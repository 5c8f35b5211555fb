"""Who may stay connected: a few strangers for a short while, and a few connections a token."""

import asyncio
from collections import Counter
from ipaddress import IPv6Address, ip_address
from typing import cast

from aiohttp import web

from aoe_tui.web.guards import not_found
from aoe_tui.web.limits import Limits

_KEEPALIVE_SECONDS = 75
_MAX_HEADERS = 64


def is_global(address: str) -> bool:
    """Return whether an address is on the internet, and not on this machine or a local network."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        return parsed.ipv4_mapped.is_global
    return parsed.is_global


class Gate:
    """Counts connections. At a limit an old one makes way, so that idle ones lock nobody out."""

    def __init__(self, limits: Limits, *, local_peers_only: bool) -> None:
        self._limits = limits
        self._local_peers_only = local_peers_only
        self._strangers: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        """Those that have shown no token, oldest first, each with the timer that will drop it."""
        self._holders: dict[asyncio.Transport, int] = {}
        """The PC whose token each of the others last showed, least recently used first."""

    def admit(self, transport: asyncio.Transport) -> None:
        """Give a new connection a while to show a token, or drop it for its address."""
        address = _address_of(transport)
        if not address or (self._local_peers_only and is_global(address)):
            transport.abort()
            return
        loop = asyncio.get_running_loop()
        timer = loop.call_later(self._limits.patience_seconds, self._drop, transport)
        self._strangers[transport] = timer
        if len(self._strangers) > self._limits.strangers:
            busiest, _ = Counter(map(_address_of, self._strangers)).most_common(1)[0]
            self._drop(next(old for old in self._strangers if _address_of(old) == busiest))

    def recognise(self, transport: asyncio.Transport | None, pc_id: int) -> None:
        """Count a connection against the token that it has just shown."""
        if transport is None or not (transport in self._strangers or transport in self._holders):
            return
        self.forget(transport)
        self._holders[transport] = pc_id
        own = [held for held, holder in self._holders.items() if holder == pc_id]
        if len(own) > self._limits.connections:
            self._drop(own[0])

    def forget(self, transport: asyncio.Transport) -> None:
        """Stop counting a connection."""
        self._holders.pop(transport, None)
        if timer := self._strangers.pop(transport, None):
            timer.cancel()

    def _drop(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()


class Connection(web.RequestHandler):
    """One client's connection, which passes the gate and is never logged."""

    def __init__(self, server: web.Server, gate: Gate) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # None is how aiohttp turns it off.
            keepalive_timeout=_KEEPALIVE_SECONDS,
            max_headers=_MAX_HEADERS,
            auto_decompress=False,
        )
        self._gate = gate

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._admitted = cast(asyncio.Transport, transport)
        self._gate.admit(self._admitted)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._gate.forget(self._admitted)
        super().connection_lost(exc)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answer a malformed request. aiohttp would log its first line, with the token in it."""
        return not_found()

    def log_exception(self, *args: object, **kw: object) -> None:
        """Log nothing of a broken connection, for the same reason."""


def _address_of(transport: asyncio.Transport) -> str:
    """Return the peer's address, or nothing if it had gone before it was accepted."""
    peer = transport.get_extra_info("peername")
    return peer[0] if peer else ""
