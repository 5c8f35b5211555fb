"""Taking the seats' actions, on a thread of their own, since a save may have to wait its turn."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.table import Reply
from data.campaigns.campaign import Campaign
from data.campaigns.invitations import Invitations
from data.campaigns.opening import open_shared


class Writer:
    """Saves one action at a time, to its own copy of the campaign, so no reader waits for it."""

    def __init__(self, folder: Path, language: Language) -> None:
        self._folder = folder
        self._language = language
        self._thread = ThreadPoolExecutor(1)

    async def act(self, token: str, line: str, stamp: str) -> Reply:
        """Run a line as the seat that a token opens. A refusal is safe to show."""
        return await asyncio.wrap_future(self._thread.submit(self._act, token, line, stamp))

    def close(self) -> None:
        """Drop the actions that have not begun."""
        self._thread.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _campaign(self) -> Campaign:
        return open_shared(self._folder)

    @cached_property
    def _invitations(self) -> Invitations:
        return Invitations(self._folder)

    def _act(self, token: str, line: str, stamp: str) -> Reply:
        """Wait for a turn, and then check the token again: the GM may have acted meanwhile."""
        with ExitStack() as turn:
            try:
                turn.enter_context(self._campaign.writing())
                self._invitations.reread()
            except Refusal:  # It may name the GM's files.
                raise Refusal("web.unsaved") from None
            pc_id = self._invitations.pc_for(token, self._campaign)
            if pc_id is None:
                raise Refusal("web.revoked")
            if self._invitations.is_paused(pc_id):
                raise Refusal("web.paused")
            return Seat(self._campaign, pc_id, self._language).run(line, stamp)
