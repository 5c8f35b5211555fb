"""A server's life: taking its place, listening, and knowing when to stop."""

import asyncio
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Literal, TypeAlias

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.web.server import build_app, running
from data.campaigns.campaign import Campaign
from data.campaigns.invitations import Invitations
from data.campaigns.journal import CURRENT
from data.campaigns.saved import file_identity
from data.hosting.address import Address, listening, remember_address
from data.hosting.process import Claim, Status

IDLE_HOURS = 6
"""How long a server goes on after the last action, whoever took it."""

Ending: TypeAlias = Literal["told", "idle"]

_SECONDS_BETWEEN_LOOKS = 0.25


class Lifetime:
    """Decides when a server stops.

    `clock` gives seconds. It is the wall's, which goes on while a laptop sleeps.
    """

    def __init__(
        self, campaign: Campaign, claim: Claim, clock: Callable[[], float] = time.time
    ) -> None:
        self._file = campaign.folder / CURRENT
        self._claim = claim
        self._clock = clock
        self._last_save = file_identity(self._file)
        self._last_action = clock()
        self._is_interrupted = False

    def interrupt(self) -> None:
        """End it, as Ctrl+C does."""
        self._is_interrupted = True

    def ending(self) -> Ending | None:
        """Return why the server has to stop now, if it does."""
        if self._is_interrupted or not self._claim.is_wanted:
            return "told"
        save = file_identity(self._file)
        if save != self._last_save:
            self._last_save = save
            self._last_action = self._clock()
        is_idle = self._clock() - self._last_action >= IDLE_HOURS * 3600
        return "idle" if is_idle else None


async def host(
    campaign: Campaign,
    claim: Claim,
    address: Address,
    language: Language,
    on_ready: Callable[[], None],
    clock: Callable[[], float] = time.time,
) -> Ending:
    """Serve a campaign's seats until it is time to stop, and return why it was."""

    def publish(streams: dict[int, int]) -> None:
        with suppress(Refusal):  # A full disk costs the GM a count, and must not end a stream.
            claim.publish(Status(address, streams))

    lifetime = Lifetime(campaign, claim, clock)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, lifetime.interrupt)
    with ExitStack() as stack:
        sockets = [stack.enter_context(listening(ip, address.port)) for ip in address.hosts]
        remember_address(campaign.folder, address)
        invitations = Invitations(campaign.folder)
        invitations.bring_up_to_date(campaign)
        app = build_app(
            campaign,
            invitations,
            language,
            public_url=address.url,
            local_peers_only=address.lan is not None,
            on_presence=publish,
        )
        claim.publish(Status(address))
        async with running(app, sockets):
            on_ready()
            while not (ending := lifetime.ending()):
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    return ending
