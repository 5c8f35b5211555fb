"""The app: it opens a campaign, switches between its screens, and feeds them keys one at a time."""

import asyncio
from contextlib import ExitStack

from textual import events
from textual.app import App

from aoe_tui.core.grammar.words import Command
from aoe_tui.table import Table
from data.campaign import Campaign
from data.home import Home
from screens.combat import CombatScreen
from screens.ending import EndingScreen
from screens.log import LogScreen
from screens.picker import PickerScreen
from screens.roster import RosterScreen
from screens.table_screen import Evening, TableScreen


class GameMasterApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "aoe-tui"

    def __init__(self, home: Home, campaign: Campaign | None = None) -> None:
        super().__init__()
        self.theme = "ansi-dark"
        self.animation_level = "none"
        self.unhandled: asyncio.Queue[events.Event] = asyncio.Queue()
        self._home = home
        self._campaign = campaign
        self._held = ExitStack()

    async def on_mount(self) -> None:
        if self._campaign:
            await self._sit(self._campaign)
        else:
            await self.push_screen(PickerScreen(self._home, self._open))
        self.run_worker(self._feed())

    def on_unmount(self) -> None:
        self._held.close()

    async def _open(self, name: str) -> None:
        await self._sit(self._held.enter_context(self._home.open(name)))

    async def _sit(self, campaign: Campaign) -> None:
        evening = Evening(campaign.name, Table(campaign), self._go, campaign.write_out)
        for screen in (RosterScreen, CombatScreen, EndingScreen, LogScreen):
            self.install_screen(screen(evening), screen.NAME)
        state = evening.table.state
        await self.push_screen("combat" if state.running or state.attack else "roster")
        if state.attack:
            self.get_screen("combat", TableScreen).open_form(Command("defend"))

    async def _go(self, name: str) -> TableScreen:
        screen = self.get_screen(name, TableScreen)
        if screen is not self.screen:
            await self.switch_screen(screen)
        return screen

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.unhandled.put_nowait(event)
        else:
            await super().on_event(event)

    async def _feed(self) -> None:
        """Keys that arrive in one burst would otherwise overtake the focus changes that they cause."""
        while True:
            await App.on_event(self, await self.unhandled.get())
            for _ in range(3):  # The key bubbles, then the messages that it caused, then theirs.
                for node in (self.focused or self.screen).ancestors_with_self:
                    done = asyncio.Event()
                    if node.call_later(done.set):
                        await done.wait()
            self.unhandled.task_done()
