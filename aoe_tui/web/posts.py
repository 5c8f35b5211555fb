"""Answering a post: an answer's button, a typed line, or a verb's form."""

import asyncio
from collections.abc import Mapping
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web

from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal, message
from aoe_tui.odds.stopping import Stopped
from aoe_tui.session.table import Reply
from aoe_tui.web.guest import Guest
from aoe_tui.web.pages.outcome import Outcome
from aoe_tui.web.visit import Visit

_FORM_TYPE = "application/x-www-form-urlencoded"
_MAX_FIELDS = 500
_REDRAWING_BUTTONS = {"show", "fold", "advice"}
_ENTRY_BYTES = 200
"""About what an entry takes in the log, besides its line, its events and its dice."""
_DIE_BYTES = 30
"""About what the record of one die takes."""


async def answer_post(visit: Visit) -> web.StreamResponse:
    """Carry out a post, once, and return the page or the data that says what came of it."""
    limits = visit.room.limits
    try:
        body, post = await _read(visit.request, limits.patience_seconds)
    except web.HTTPRequestEntityTooLarge:
        return await _answer(visit, {}, _too_long(visit))
    except (ValueError, TimeoutError):
        return await _answer(visit, {}, Outcome(400, [message("web.unreadable")]))
    if any(len(text) > limits.line_characters for text in post.values()):
        return await _answer(visit, post, _too_long(visit))
    if post.keys() & _REDRAWING_BUTTONS:
        return await _redrawn_form(visit, post)
    outcome = await visit.guest.nonces.once(
        post.get("nonce", ""), body, lambda: _outcome_of(visit, post)
    )
    return await _answer(visit, post, outcome or Outcome(409, [message("web.expired")]))


async def _read(request: web.Request, patience: float) -> tuple[bytes, dict[str, str]]:
    """Return a post's body and its fields. Of two with one name, the later counts."""
    if request.content_type != _FORM_TYPE:
        raise ValueError("not a plain form")
    async with asyncio.timeout(patience):
        body = await request.read()
    fields = parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=_MAX_FIELDS)
    return body, dict(fields)


def _too_long(visit: Visit) -> Outcome:
    return Outcome(413, [message("web.too-long", most=visit.room.limits.line_characters)])


async def _outcome_of(visit: Visit, post: Mapping[str, str]) -> Outcome:
    view = visit.guest.view
    try:
        if "verb" in post:
            form = await visit.form(post["verb"], post)
            line = view.format_command(view.command_of(form.model))
        else:
            line = post.get("answer") or post.get("line", "")
        if is_blank(line):
            raise Refusal("web.blank")
        if view.is_query(line):
            reply = await visit.guest.odds.run(lambda: view.ask(line))
            return Outcome(lines=reply.events)
        return await _act(visit, line, post.get("stamp", ""))
    except Refusal as refusal:
        return Outcome(422, [refusal.message])
    except Stopped:
        return Outcome(503, [message("web.too-slow")])


async def _act(visit: Visit, line: str, stamp: str) -> Outcome:
    """Take an action within the guest's allowances, and show it to every seat at once."""
    guest = visit.guest
    if guest.is_paused:
        return Outcome(403, [message("web.paused")])
    if not guest.actions.take_one():
        return Outcome(429, [message("web.too-fast")])
    async with guest.acting:
        if not guest.logged_bytes.has(await _dice_of_aside(guest, line) * _DIE_BYTES):
            return Outcome(429, [message("web.too-much")])
        reply = await visit.room.writer.act(guest.token, line, stamp)
        guest.logged_bytes.spend(_logged_bytes(line, reply))
    visit.room.refresh()
    return Outcome(acted=True)


async def _dice_of_aside(guest: Guest, line: str) -> int:
    """Try out a line such as `roll`, away from the save lock, and return how many dice it threw.

    Any other action throws only what a sheet allows, and gives 0.
    """
    table = guest.view.table
    command = table.read(line)
    if not table.grammar[command.verb].aside:
        return 0
    return await guest.try_out(lambda: table.try_out(table.checked(command)).dice)


def _logged_bytes(line: str, reply: Reply) -> int:
    """Return about what an action added to the log. Its true size could tell of a secret."""
    seen = len(msgspec.json.encode([line, reply.events]))
    dice = reply.result["dice"]
    assert isinstance(dice, list)
    return _ENTRY_BYTES + seen + len(dice) * _DIE_BYTES


async def _redrawn_form(visit: Visit, post: Mapping[str, str]) -> web.Response:
    """Return a form after an edit, or only its boxes or its odds. This changes nothing."""
    if not visit.wants_json:
        return await visit.form_page(post)
    try:
        form = await visit.form(post.get("verb", ""), post)
    except Refusal as refusal:
        return web.json_response({"notice": visit.notice(Outcome(422, [refusal.message]))})
    if post.get("show") == "odds":
        return web.json_response({"odds": await visit.odds_of(form)})
    boxes, hints = form.boxes(visit.canvas), form.hints(visit.canvas)
    return web.json_response({"stamp": form.view.stamp, "boxes": boxes, "hints": hints})


async def _answer(visit: Visit, post: Mapping[str, str], outcome: Outcome) -> web.Response:
    if visit.wants_json:
        nonce = visit.guest.nonces.issue()
        answer = {"acted": outcome.acted, "notice": visit.notice(outcome), "nonce": nonce}
        return web.json_response(answer, status=outcome.status)
    if outcome.acted:
        return web.Response(status=303, headers={"Location": visit.canvas.link()})
    if visit.request.query.get("page") == "form":
        return await visit.form_page(post, outcome)
    return await visit.main_page(outcome, post)
