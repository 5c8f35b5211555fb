"""The GM's app: it opens a campaign and switches between its screens."""

from contextlib import ExitStack, suppress
from pkgutil import resolve_name
from time import monotonic
from typing import Any

from aoe_tui.core.catalogues import Language
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.story import is_under_way
from aoe_tui.i18n.translator import Translator
from aoe_tui.recap.span import opens_on_recap
from aoe_tui.session.gm_table import GMTable
from aoe_tui.session.table import Table
from data.campaigns.campaign import Campaign
from data.campaigns.home import Home
from data.campaigns.ui_state import UiState
from data.crash_reports import as_refusal
from screens.footer import NewsLine
from screens.gm.header import SeatsSign
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import BY_SCREEN
from screens.loading import import_for_the_first_keys
from screens.terminal import TerminalApp
from widgets.errors import reporting_errors

_POLL_SECONDS = 0.04
_SEATS_POLL_SECONDS = 0.5
_SCREEN_CLASSES = {
    "picker": "screens.gm.picker:PickerScreen",
    "roster": "screens.gm.roster:RosterScreen",
    "combat": "screens.gm.combat:CombatScreen",
    "ending": "screens.gm.ending:EndingScreen",
    "log": "screens.gm.log:LogScreen",
    "scenario": "screens.gm.scenario:ScenarioScreen",
}


class GameMasterApp(TerminalApp):
    """The GM's app. It starts in the given campaign, or else at the campaign picker."""

    TITLE = "aoe-tui"

    def __init__(
        self, home: Home, campaign: Campaign | None = None, language: Language = "en"
    ) -> None:
        super().__init__()
        self._translator = Translator(None, language)
        self._home = home
        self._campaign = campaign
        self._exit_stack = ExitStack()
        self._opened: OpenCampaign | None = None
        self.exit_guard.on_quit = self._stop_seats

    async def on_mount(self) -> None:
        """Show the first screen."""
        if self._campaign:
            await self._show_campaign(self._campaign)
        else:
            picker = _screen_class("picker")(self._home, self._translator, self._open_campaign)
            await self.push_screen(picker)

    def on_ready(self) -> None:
        """Load more once the first frame is out. Textual calls the base class's handler as well."""
        self.call_after_refresh(import_for_the_first_keys)

    def on_unmount(self) -> None:
        """Stop the players' server unless this is a crash, and close what the picker opened."""
        if not self.return_code:
            self._stop_seats()
        self._exit_stack.close()

    def crash_message(self, error: Exception) -> str:
        return self._translator(as_refusal(error).message)

    def before_key(self, time: float) -> None:
        """Note which of others' actions the GM had seen. They are then no longer news."""
        if not (self._opened and self._opened.table.arrivals):
            return
        table, screen = self._opened.table, self.screen
        if isinstance(screen, TableScreen):
            table.look(time, is_typing=screen.is_typing)
            screen.draw_status_and_footer()
        else:
            table.look(time, is_typing=True)

    def _follow_others(self) -> None:
        """Show what other writers have saved, between keys.

        A file that cannot be read is reported by the GM's next action.
        """
        assert self._opened
        if not self.screen_stack or self.is_delivering or not self.pending_input.empty():
            return
        table, screen = self._opened.table, self.screen
        with reporting_errors(screen), suppress(Refusal):
            if not isinstance(screen, TableScreen):
                self._follow_others_in_dialog(self._opened)
                return
            if self._opened.campaign.is_stale:
                table.look(monotonic(), is_typing=screen.is_typing)
                table.catch_up()
            screen.show_arrivals()

    def _follow_others_in_dialog(self, opened: OpenCampaign) -> None:
        """Keep a dialog's news up to date. An action that its refusal has named counts as drawn."""
        for arrival in opened.table.arrivals:
            if arrival.was_refused_for and not arrival.is_drawn:
                arrival.is_drawn = True
                self.when_seen(arrival.seen_from)
        for news in self.screen.query(NewsLine):
            news.follow(opened.campaign, self._translator)

    def _follow_seats(self) -> None:
        assert self._opened
        screen = self.screen_stack[-1] if self.screen_stack else None
        if self._opened.seats_sign.follow() and isinstance(screen, TableScreen):
            screen.draw_title()

    def _stop_seats(self) -> None:
        """Stop the server that an app started, unless another GM has taken the campaign over."""
        if self._opened and self._opened.campaign.has_seats and self._opened.campaign.is_held:
            from data.hosting.process import stop_detached  # Most tables never need it.

            stop_detached(self._opened.campaign.folder)

    async def _open_campaign(self, name: str, take_over: bool) -> None:
        campaign = self._exit_stack.enter_context(self._home.open(name, take=take_over))
        await self._show_campaign(campaign)

    async def _show_campaign(self, campaign: Campaign) -> None:
        """Show a campaign's first screen, and on it any attack to answer, or the recap if due."""
        table = GMTable(campaign)
        self._translator = Translator(table.game, self._translator.language, brief=True)
        ui_state = UiState.of(campaign.folder)
        self._opened = OpenCampaign(
            campaign, table, self._translator, ui_state, SeatsSign(campaign), self._switch_to
        )
        name = _first_screen(table, ui_state)
        screen = self._screen_called(name)
        await self.push_screen(screen)
        self.query_cursor()  # To learn whether this terminal replies.
        self.set_interval(_POLL_SECONDS, self._follow_others)
        self.set_interval(_SEATS_POLL_SECONDS, self._follow_seats)
        screen.show_campaign_notices()
        if table.state.attack and name == "combat":
            screen.ask_for_defence()
        elif opens_on_recap(campaign):
            screen.action_show_recap()

    def _screen_called(self, name: str) -> TableScreen:
        """Return one of the open campaign's screens, making it on first use."""
        assert self._opened
        if not self.is_screen_installed(name):
            self.install_screen(_screen_class(name)(self._opened), name)
        return self.get_screen(name, TableScreen)

    async def _switch_to(self, name: str) -> TableScreen:
        screen = self._screen_called(name)
        if screen is not self.screen:
            await self.switch_screen(screen)
        return screen


def _screen_class(name: str) -> Any:
    """Import a screen's class when it is first needed, so that a start pays for only one."""
    return resolve_name(_SCREEN_CLASSES[name])


def _first_screen(table: Table, ui_state: UiState) -> str:
    """Name the screen to start on.

    After a dropped link the GM is back where they were. Otherwise a running fight comes first, and
    then a scenario that is under way.
    """
    link_was_dropped = ui_state.count == table.store.head.count
    if not link_was_dropped:
        if table.state.running or table.state.attack:
            return "combat"
        if is_under_way(table):
            return "scenario"
    return ui_state.screen if ui_state.screen in BY_SCREEN else "roster"
