"""The GM's app: it opens a campaign and switches between its screens."""

from contextlib import ExitStack
from pkgutil import resolve_name
from typing import Any

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.i18n.catalogues import Language
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from data.campaigns.campaign import Campaign
from data.campaigns.home import Home
from data.campaigns.ui_state import UiState
from data.crash_reports import as_refusal
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import BY_SCREEN
from screens.terminal import TerminalApp


def _screen_class(name: str) -> Any:
    """Each is imported when it is first shown, so that a start pays for one."""
    return resolve_name(f"screens.gm.{name}:{name.title()}Screen")


class GameMasterApp(TerminalApp):
    TITLE = "aoe-tui"

    def __init__(
        self, home: Home, campaign: Campaign | None = None, language: Language = "en"
    ) -> None:
        super().__init__()
        self._translator = Translator(None, language)
        self._home = home
        self._campaign = campaign
        self._held = ExitStack()
        self._opened: OpenCampaign | None = None

    async def on_mount(self) -> None:
        if self._campaign:
            await self._show_campaign(self._campaign)
        else:
            await self.push_screen(
                _screen_class("picker")(self._home, self._translator, self._open)
            )

    def on_unmount(self) -> None:
        self._held.close()

    def last_words(self, error: Exception) -> str:
        return self._translator(as_refusal(error).message)

    async def _open(self, name: str, take: bool) -> None:
        await self._show_campaign(self._held.enter_context(self._home.open(name, take=take)))

    async def _show_campaign(self, campaign: Campaign) -> None:
        """After a dropped link the GM is back where they were. Otherwise a fight that is on comes first."""
        table = Table(campaign)
        self._translator = Translator(table.game, self._translator.language, brief=True)
        self._opened = opened = OpenCampaign(
            campaign, table, self._translator, UiState.of(campaign.folder), self._go
        )
        state, ui_state = opened.table.state, opened.ui_state
        name = ui_state.screen if ui_state.screen in BY_SCREEN else "roster"
        if (state.running or state.attack) and ui_state.count != campaign.head.count:
            name = "combat"
        screen = self._screen_called(name)
        await self.push_screen(screen)
        screen.tell_notices()
        if state.attack and name == "combat":
            screen.open_form(Command("defend"))

    def _screen_called(self, name: str) -> TableScreen:
        assert self._opened
        if not self.is_screen_installed(name):
            self.install_screen(_screen_class(name)(self._opened), name)
        return self.get_screen(name, TableScreen)

    async def _go(self, name: str) -> TableScreen:
        screen = self._screen_called(name)
        if screen is not self.screen:
            await self.switch_screen(screen)
        return screen
