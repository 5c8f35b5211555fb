"""The campaign as the server follows it, and the guests who are looking at it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.players.seat.seat import NotSeated, Seat
from aoe_tui.session.history import Head
from aoe_tui.web.guards import report
from aoe_tui.web.guest import Guest
from aoe_tui.web.limits import Limits
from aoe_tui.web.pages.parts import LOG_ENTRIES
from aoe_tui.web.saving import Writer
from aoe_tui.web.streams import Stream
from data.campaigns.campaign import Campaign
from data.campaigns.invitations import Invitations

_POLL_SECONDS = 0.04
_SECONDS_AFTER_A_FAULT = 5


class Room:
    """Keeps each guest's view up to date. It only reads, on the event loop, and takes no lock."""

    def __init__(
        self,
        campaign: Campaign,
        invitations: Invitations,
        language: Language,
        limits: Limits,
        on_presence: Callable[[dict[int, int]], None],
    ) -> None:
        self.language = language
        self.limits = limits
        self.writer = Writer(campaign.folder, language)
        self._campaign = campaign
        self._invitations = invitations
        self._on_presence = on_presence
        self._guests: dict[int, Guest] = {}
        self._shown: dict[int, tuple[Head, bool]] = {}
        """The head that each guest's view was made from, and whether they were paused."""
        self._presence: dict[int, int] = {}

    def guest_with(self, token: str) -> Guest | None:
        """Return the holder of a token, or None if it opens no seat."""
        self.refresh()
        pc_id = self._invitations.pc_for(token, self._campaign)
        if pc_id is None:
            return None
        if pc_id not in self._guests:
            seat = Seat(self._campaign, pc_id, self.language)
            self._guests[pc_id] = Guest(token, pc_id, seat, self.limits)
        return self._guests[pc_id]

    def update(self, guest: Guest) -> None:
        """Give a guest a new view if theirs is behind. Raise `NotSeated` if their PC is gone."""
        head = self._campaign.head
        is_paused = self._invitations.is_paused(guest.pc_id)
        shown_head, was_paused = self._shown.get(guest.pc_id, (None, False))
        if shown_head is not head or was_paused != is_paused:
            guest.show(guest.seat.look(LOG_ENTRIES + 1), is_paused=is_paused)
            self._shown[guest.pc_id] = (head, is_paused)

    def refresh(self) -> None:
        """Read what has been saved, and bring it to every stream.

        While the campaign cannot be read, the last views stay.
        """
        if self._invitations.is_stale:
            with suppress(Refusal):  # Then nobody is invited.
                self._invitations.reread()
        with suppress(Refusal):
            self._campaign.catch_up()
        for guest in list(self._guests.values()):
            if self._invitations.pc_for(guest.token, self._campaign) != guest.pc_id:
                self._send_away(guest, "revoked")
            elif guest.streams:
                self._update_streams(guest)

    async def follow(self) -> None:
        """Refresh for as long as the server runs."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                if self._presence:
                    self.refresh()
            except Exception as error:
                report(error)
                await asyncio.sleep(_SECONDS_AFTER_A_FAULT)

    @contextmanager
    def streaming(self, guest: Guest, language: Language) -> Iterator[Stream]:
        """Open a stream. At the limit the oldest makes way, as a sleeping phone's may be dead."""
        stream = Stream(language)
        stream.show(guest.parts(language))
        guest.streams.append(stream)
        if len(guest.streams) > self.limits.streams:
            guest.streams.pop(0).end("crowded")
        try:
            self._tell_presence()
            yield stream
        finally:
            if stream in guest.streams:
                guest.streams.remove(stream)
            self._tell_presence()

    def close(self) -> None:
        """End every stream."""
        for guest in list(self._guests.values()):
            self._send_away(guest, "closed")
        self.writer.close()

    def _update_streams(self, guest: Guest) -> None:
        """Update a guest. A fault in one seat's view ends its streams, and spares the others."""
        try:
            self.update(guest)
        except NotSeated:
            self._send_away(guest, "revoked")
        except Exception as error:
            report(error)
            self._send_away(guest, "closed")

    def _send_away(self, guest: Guest, reason: str) -> None:
        guest.send_away(reason)
        del self._guests[guest.pc_id]
        self._shown.pop(guest.pc_id, None)
        self._tell_presence()

    def _tell_presence(self) -> None:
        guests = self._guests.values()
        presence = {guest.pc_id: len(guest.streams) for guest in guests if guest.streams}
        if presence != self._presence:
            self._presence = presence
            self._on_presence(dict(presence))
