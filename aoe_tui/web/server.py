"""The seats' server. Its one address is `/s/TOKEN`, whose query picks a page, file or stream."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from importlib.resources import files

from aiohttp import hdrs, web

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.seat.seat import NotSeated
from aoe_tui.web.connections import Connection, Gate
from aoe_tui.web.guards import add_headers, is_cross_site, not_found, report
from aoe_tui.web.limits import DEFAULT_LIMITS, Limits
from aoe_tui.web.posts import answer_post
from aoe_tui.web.room import Room
from aoe_tui.web.visit import Visit, language_of
from data.campaigns.campaign import Campaign
from data.campaigns.invitations import Invitations

_ROOM = web.AppKey("room", Room)
_GATE = web.AppKey("gate", Gate)
_PUBLIC_URL = web.AppKey("public_url", str)

_PREFIX = "/s/"
_FILE_TYPES = {"seat.css": "text/css", "seat.js": "text/javascript", "icon.svg": "image/svg+xml"}
_SHUTDOWN_SECONDS = 0.5


def build_app(
    campaign: Campaign,
    invitations: Invitations,
    language: Language,
    *,
    public_url: str | None,
    local_peers_only: bool,
    on_presence: Callable[[dict[int, int]], None],
    limits: Limits = DEFAULT_LIMITS,
) -> web.Application:
    """Return the app that serves a campaign's seats.

    It keeps `campaign` and `invitations` up to date, and uses them on the event loop only.
    `on_presence` gets the number of open streams by PC id, whenever that changes.
    """
    app = web.Application(middlewares=[_answer_everything], client_max_size=limits.body_bytes)
    app[_ROOM] = Room(campaign, invitations, language, limits, on_presence)
    app[_GATE] = Gate(limits, local_peers_only=local_peers_only)
    app[_PUBLIC_URL] = public_url or ""
    app.cleanup_ctx.append(_following)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_end_streams)
    return app


@asynccontextmanager
async def running(app: web.Application, sockets: Iterable[socket.socket]) -> AsyncIterator[None]:
    """Serve an app on bound sockets, behind its gate and with no access log."""
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    assert runner.server
    connect = partial(Connection, runner.server, app[_GATE])
    try:
        with ExitStack() as listeners:
            for bound in sockets:
                listener = await asyncio.get_running_loop().create_server(connect, sock=bound)
                listeners.callback(listener.close)
            yield
    finally:
        await runner.cleanup()


async def _following(app: web.Application) -> AsyncIterator[None]:
    task = asyncio.create_task(app[_ROOM].follow())
    yield
    task.cancel()


async def _end_streams(app: web.Application) -> None:
    app[_ROOM].close()


@web.middleware
async def _answer_everything(request: web.Request, handler: object) -> web.StreamResponse:
    """Answer any request. There is no router, whose own answers would tell paths apart."""
    room = request.app[_ROOM]
    guest = None
    try:
        if request.path.startswith(_PREFIX):
            guest = room.guest_with(request.path.removeprefix(_PREFIX))
        if guest is None:
            return not_found()
        request.app[_GATE].recognise(request.transport, guest.pc_id)
        if not guest.requests.take_one():
            return _plainly(request, 429, "web.too-fast")
        room.update(guest)
        return await _answer_guest(Visit(request, room, guest))
    except NotSeated:
        return not_found()
    except Refusal:
        return _plainly(request, 503, "seat.unavailable") if guest else not_found()
    except Exception as error:
        report(error)
        if request.writer.output_size and request.transport:  # It is too late for another answer.
            request.transport.abort()
        return _plainly(request, 500, "web.failed") if guest else not_found()


async def _answer_guest(visit: Visit) -> web.StreamResponse:
    request = visit.request
    if request.method == hdrs.METH_POST:
        if is_cross_site(request, request.app[_PUBLIC_URL]):
            return _plainly(request, 403, "web.cross-site")
        return await answer_post(visit)
    if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
        return not_found()
    match request.query.get("get"), request.query.get("page"):
        case None, None:
            return await visit.main_page()
        case None, "form":
            return await visit.form_page({})
        case None, "log" | "handouts" | "sheet" as page:
            return visit.reading_page(page)
        case "events", None if request.method == hdrs.METH_GET:
            with visit.room.streaming(visit.guest, visit.language) as stream:
                nonce = visit.guest.nonces.issue()
                return await stream.send(request, nonce, visit.room.limits.patience_seconds)
        case name, None if name in _FILE_TYPES:
            text = (files("aoe_tui.web") / "static" / name).read_text(encoding="utf-8")
            return web.Response(text=text, content_type=_FILE_TYPES[name])
    return not_found()


def _plainly(request: web.Request, status: int, key: str) -> web.Response:
    """Refuse a guest in one sentence, which costs next to nothing, and hang up."""
    language = language_of(request, request.app[_ROOM].language)
    response = web.Response(status=status, text=Translator(None, language).text(key))
    response.force_close()
    return response
