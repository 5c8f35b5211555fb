"""The server as `running` runs it, seen through bare connections on 127.0.0.1."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import make_mocked_request

from aoe_tui.web import connections
from aoe_tui.web.server import running
from aoe_tui.web.streams import Stream
from tests.support.served import PATIENCE


@pytest.fixture
async def wire(host):
    async with AsyncExitStack() as clients, AsyncExitStack() as server:
        bound = socket.create_server(("127.0.0.1", 0))
        address = bound.getsockname()

        async def start(**options):
            await server.enter_async_context(running(host.app(**options), [bound]))

        async def connect(first_line=None):
            reader, writer = await asyncio.open_connection(*address)
            clients.callback(writer.close)
            if first_line:
                writer.write(f"{first_line}\r\nHost: table.test\r\n\r\n".encode())
            return reader

        yield SimpleNamespace(start=start, connect=connect, stop=server.aclose)


async def rest_of(reader):
    """Return all that the server sends before it hangs up."""
    with suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


async def test_a_malformed_request_gets_the_usual_answer_and_nothing_is_logged(host, wire, caplog):
    caplog.set_level(logging.DEBUG)
    await wire.start()
    path = host.invite("Rin").path
    assert b"200 OK" in await (await wire.connect(f"GET {path} HTTP/1.1")).readline()
    answers = [
        await rest_of(await wire.connect(line))
        for line in ("GET / HTTP/1.0", f"GET {path} HTTP/9", f"GET {path}{'a' * 9000} HTTP/1.1")
    ]
    assert answers[0].startswith(b"HTTP/1.0 404") and len(set(answers)) == 1
    assert path not in caplog.text


async def test_idle_strangers_make_way_for_a_player_and_never_push_one_out(host, wire):
    await wire.start(strangers=2)
    stream = await wire.connect(f"GET {host.invite('Mei').path}?get=events HTTP/1.1")
    await stream.readuntil(b"event: parts")
    idle = [await wire.connect() for _ in range(3)]
    assert await rest_of(idle[0]) == b""
    player = await wire.connect(f"GET {host.invite('Rin').path} HTTP/1.1")
    assert b"200 OK" in await player.readline()
    await wire.stop()
    assert b"event: closed" in await rest_of(stream)


async def test_a_stranger_is_dropped_after_a_while_and_a_token_has_few_connections(host, wire):
    await wire.start(connections=1, patience_seconds=0.3)
    line = f"GET {host.invite('Mei').path}?get=icon.svg HTTP/1.1"
    first = await wire.connect(line)
    await first.readuntil(b"</svg>")
    await (await wire.connect(line)).readuntil(b"</svg>")
    assert (await rest_of(first)).strip() == b""
    assert await rest_of(await wire.connect()) == b""


async def test_a_peer_with_a_global_address_is_dropped(host, wire, monkeypatch):
    assert all(map(connections.is_global, ("8.8.8.8", "::ffff:8.8.8.8", "2606:4700::1")))
    local = ("127.0.0.1", "192.168.1.9", "100.64.0.1", "::ffff:10.0.0.1", "fe80::1%eth0")
    assert not any(map(connections.is_global, local))
    monkeypatch.setattr(connections, "is_global", lambda address: True)
    await wire.start(local_peers_only=True)
    assert await rest_of(await wire.connect(f"GET {host.invite('Rin').path} HTTP/1.1")) == b""


async def test_a_reader_who_stops_reading_is_cut_off():
    async def never_drains(data):
        await asyncio.Event().wait()

    request = make_mocked_request("GET", "/")
    request.writer.write = never_drains
    await asyncio.wait_for(Stream("en").send(request, "nonce", patience=0.01), PATIENCE)
    request.transport.abort.assert_called_once()
