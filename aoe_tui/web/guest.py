"""All that the server keeps for one token: what it shows, its streams and its allowances."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.odds.stopping import Stopped
from aoe_tui.players.seat.prompts import Prompt
from aoe_tui.players.seat.seat import Seat
from aoe_tui.players.seat.view import SeatView
from aoe_tui.web.guards import report
from aoe_tui.web.limits import Allowance, Limits
from aoe_tui.web.nonces import Nonces
from aoe_tui.web.pages.asking import Weighed, draw_prompts, weigh_answers
from aoe_tui.web.pages.outcome import Outcome
from aoe_tui.web.pages.painting import Canvas
from aoe_tui.web.pages.parts import live_parts
from aoe_tui.web.streams import Stream
from aoe_tui.web.thinking import Thinker

T = TypeVar("T")

_ODDS_DELAY_SECONDS = 0.02
"""Odds compete with the event loop for the processor, so the news goes out to every seat first."""


class Guest:
    """The holder of one token, on however many pages."""

    def __init__(self, token: str, pc_id: int, seat: Seat, limits: Limits) -> None:
        self.token = token
        self.pc_id = pc_id
        self.seat = seat
        """To look with. Actions go through the room's writer."""
        self.streams: list[Stream] = []
        self.nonces: Nonces[Outcome] = Nonces(limits.nonces)
        self.requests = Allowance(limits.requests)
        self.actions = Allowance(limits.actions)
        self.logged_bytes = Allowance(limits.logged_bytes)
        self.acting = asyncio.Lock()
        """Held for each action, so that a seat has one place in the queue to save."""
        self.odds = Thinker(limits)
        self._trials = Thinker(limits)
        self.view: SeatView
        self.is_paused = False
        self._canvases: dict[Language, Canvas] = {}
        self._parts: dict[Language, dict[str, str]] = {}
        self._questions: dict[Language, str] = {}
        self._known: Json | None = None
        """The state that the prompts were made from, as the seat knows it."""
        self._stamp = ""
        self._prompts: list[Prompt] = []
        self._weighed: dict[str, Weighed] = {}
        self._weighing: asyncio.Task[None] | None = None

    def show(self, view: SeatView, *, is_paused: bool) -> None:
        """Take a new view, and send its streams whatever has changed."""
        known = view.state.saved()
        if known != self._known or is_paused != self.is_paused:
            self._prompts = [] if is_paused else view.prompts()
            self._stop_weighing()
            if self._prompts:
                self._weighing = asyncio.create_task(self._weigh_answers())
        if view.stamp != self._stamp:
            self._weighed = {}
        self.view, self.is_paused = view, is_paused
        self._known, self._stamp = known, view.stamp
        self._parts = {}
        self._send()

    def canvas(self, language: Language) -> Canvas:
        """Return what its pages are drawn with. No other guest shares what that keeps."""
        if language not in self._canvases:
            self._canvases[language] = Canvas(self.view.game, language)
        return self._canvases[language]

    def parts(self, language: Language) -> dict[str, str]:
        """Return the live parts of the page. They are drawn once, for all of its streams."""
        canvas = self.canvas(language)
        if language not in self._parts:
            self._parts[language] = live_parts(
                canvas, self.view, is_asked=bool(self._prompts), is_paused=self.is_paused
            )
        if self._prompts and language not in self._questions:
            self._questions[language] = draw_prompts(
                canvas, self.view, self._prompts, self._weighed
            )
        parts = self._parts[language]
        return {**parts, "ask": self._questions[language]} if self._prompts else parts

    async def try_out(self, work: Callable[[], T]) -> T:
        """Fill in a form or try a line, away from the event loop. Past the allowance, refuse."""
        try:
            return await self._trials.run(work)
        except Stopped:
            raise Refusal("web.too-fast") from None

    async def wait_for_odds(self) -> None:
        """Wait until the answers have their odds, or those have been given up."""
        if self._weighing:
            await asyncio.wait([self._weighing])

    def send_away(self, reason: str) -> None:
        """End every stream, and stop working for it."""
        self._stop_weighing()
        for stream in self.streams:
            stream.end(reason)

    def _stop_weighing(self) -> None:
        if self._weighing:
            self._weighing.cancel()

    def _send(self) -> None:
        self._questions = {}
        for stream in self.streams:
            stream.show(self.parts(stream.language))

    async def _weigh_answers(self) -> None:
        """Work out the odds of the answers that the player is offered, and show those in time."""
        await asyncio.sleep(_ODDS_DELAY_SECONDS)
        weighing = weigh_answers(self.view, self._prompts)
        found: dict[str, Weighed] = {}
        try:
            with suppress(Stopped):
                await self.odds.run(lambda: found.update(weighing))
            self._weighed = found
            self._send()
        except Exception as error:
            report(error)
