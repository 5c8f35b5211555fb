"""One request with a good token, and the pages that can answer it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import urlencode

from aiohttp import hdrs, web
from markupsafe import Markup

from aoe_tui.core.catalogues import LANGUAGES, Language
from aoe_tui.core.messages import Refusal, message
from aoe_tui.odds.stopping import Stopped
from aoe_tui.players.seat.prompts import Answer
from aoe_tui.web.guest import Guest
from aoe_tui.web.pages.forms import PostedForm
from aoe_tui.web.pages.outcome import Outcome
from aoe_tui.web.pages.painting import Canvas
from aoe_tui.web.pages.parts import handouts_page, log_page, sheet_page
from aoe_tui.web.room import Room

_LOG_PAGE_ENTRIES = 50
_ENTRIES_PER_REQUEST = 20
_CHARACTERS_PER_REQUEST = 10_000
_NO_NEWS = Outcome()


def language_of(request: web.Request, default: Language) -> Language:
    """Return the language that the address names, or else the browser's favourite of ours."""
    ranked = [(2.0, request.query.get("lang", ""))]
    for wish in request.headers.get(hdrs.ACCEPT_LANGUAGE, "").lower().split(","):
        tag, _, weight = wish.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            ranked.append((float(weight or 1), tag.partition("-")[0]))
    for quality, name in sorted(ranked, key=lambda wish: -wish[0]):
        for language in LANGUAGES:
            if name == language and quality > 0:
                return language
    return default


class Visit:
    """A guest's request. Everything that it draws comes from their view."""

    def __init__(self, request: web.Request, room: Room, guest: Guest) -> None:
        self.request = request
        self.room = room
        self.guest = guest
        self.language = language_of(request, room.language)
        self.wants_json = request.headers.get(hdrs.ACCEPT) == "application/json"
        """Whether the page's script sent it, and will show the answer in place."""

    @property
    def canvas(self) -> Canvas:
        """What its pages are drawn with."""
        return self.guest.canvas(self.language)

    async def main_page(
        self, outcome: Outcome = _NO_NEWS, typed: Mapping[str, str] = {}
    ) -> web.Response:
        """Return the main page, with what was typed still in its box."""
        await self.guest.wait_for_odds()
        most = self.room.limits.line_characters
        return self._page("seat", outcome, typed=typed, max_length=most)

    def reading_page(self, page: str) -> web.Response:
        """Return the whole of the handouts or the sheet, or a stretch of the log.

        A long page counts as many requests, since it is held in memory until its reader takes it.
        """
        if page == "log":
            content = self._log()
        elif page == "handouts":
            content = handouts_page(self.canvas, self.guest.view)
        else:
            content = sheet_page(self.canvas, self.guest.view)
        requests = len(content) / _CHARACTERS_PER_REQUEST
        self.guest.requests.spend(min(requests, self.room.limits.requests.burst / 2))
        return self._page("reading", _NO_NEWS, page=page, content=content)

    async def form(self, verb: str, post: Mapping[str, str]) -> PostedForm:
        """Return a verb's form as a post leaves it."""
        view = self.guest.view
        return await self.guest.try_out(lambda: PostedForm(view, verb, self.request.query, post))

    async def form_page(self, post: Mapping[str, str], outcome: Outcome = _NO_NEWS) -> web.Response:
        """Return the page of the form that the address names, or the main one if that is gone."""
        try:
            form = await self.form(self.request.query.get("verb", ""), post)
        except Refusal as refusal:
            return await self.main_page(Outcome(outcome.status, [refusal.message]))
        return self._page(
            "form",
            outcome,
            verb=form.model.verb,
            boxes=form.boxes(self.canvas),
            hints=form.hints(self.canvas),
            odds=await self.odds_of(form),
            stamp=form.view.stamp,
        )

    async def odds_of(self, form: PostedForm) -> Markup:
        """Return a form's odds and advice, or as much as is found in time."""
        if form.model.input_error:
            return Markup()
        command = form.model.command
        try:
            odds = await self.guest.odds.run(lambda: form.view.odds(command))
        except Stopped:
            return form.odds(self.canvas, [message("web.too-slow")], None, ())
        if odds is None:
            return Markup()
        advice: Sequence[Answer] = ()
        with suppress(Stopped):
            advice = await self.guest.odds.run(lambda: form.view.advice(command))
        return form.odds(self.canvas, odds.lines, odds.curve, advice)

    def notice(self, outcome: Outcome) -> Markup:
        """Return what the player is told of a post."""
        translator = self.canvas.translator
        if self.request.query.get("page") == "form":
            translator = translator.for_forms()
        lines = [translator(line) for line in outcome.lines]
        return self.canvas.draw("notice", lines=lines, is_reply=outcome.status == 200)

    def _log(self) -> Markup:
        """Return a stretch of the log. The further back it is, the more requests it counts as."""
        furthest = self.room.limits.log_entries
        start = 0
        with suppress(ValueError):
            start = min(max(0, int(self.request.query.get("skip", ""))), furthest - 1)
        end = min(start + _LOG_PAGE_ENTRIES, furthest)
        self.guest.requests.spend(end / _ENTRIES_PER_REQUEST)
        log = self.guest.seat.look(end + 1).players_view.log
        html, count = log_page(self.canvas, log[start:end])
        skip = start + count
        if len(log) <= skip:
            return html
        older = self.canvas.link(page="log", skip=skip) if skip < furthest else ""
        return html + self.canvas.draw("older", older=older)

    def _page(self, template: str, outcome: Outcome, **values: object) -> web.Response:
        other = "en" if self.language == "ja" else "ja"
        html = self.canvas.draw(
            template,
            pc=self.guest.view.pc,
            parts=self.guest.parts(self.language),
            nonce=self.guest.nonces.issue(),
            notice=self.notice(outcome),
            unsent=self.notice(Outcome(503, [message("web.unsent")])),
            other_language="?" + urlencode({**self.request.query, "lang": other}),
            **values,
        )
        return web.Response(status=outcome.status, text=str(html), content_type="text/html")
