"""The players' screen. It only reads, and it has no prompt, no form and no way to a file or a shell."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from aoe_tui.core.events.session import SummaryHeading
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.catalogues import Language
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.view import PlayersView, build_players_view
from aoe_tui.session.table import Table
from data.campaigns.saved import SavedCampaign
from screens.keys import pressed
from screens.terminal import TerminalApp
from widgets import styles
from widgets.grid import Grid, Item, Section, move_for
from widgets.lines import Lines
from widgets.log_view import LogView

_SECONDS_BETWEEN_LOOKS = 0.08


class WatchApp(TerminalApp):
    def __init__(
        self,
        campaign: SavedCampaign,
        reopen: Callable[[], SavedCampaign],
        language: Language = "en",
    ) -> None:
        super().__init__()
        table = Table(campaign)
        self._campaign, self._reopen = campaign, reopen
        self._watched: PlayersView = build_players_view(table)
        self._translator = Translator(table.game, language, brief=True)
        self._heading, self._footer = Lines(id="title"), Lines(id="footer")
        self._sides: Grid[int] = Grid(id="fighters")
        self._sheets: Grid[int] = Grid(id="panes", wrap=True)
        self._sheets.display = self._sheets.active = False
        self._recent = LogView(self._translator)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._sides, self._recent, self._sheets, self._footer)

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look)

    def on_key(self, event: events.Key) -> None:
        key = pressed(event)
        if key in ("q", "ctrl+c"):
            self.exit()
        elif key in ("s", "tab"):
            self._sheets.display = not self._sheets.display
            self._sides.display = self._recent.display = not self._sheets.display
        elif key == "L":
            self._translator.switch_language()
            self._draw()
        elif rows := move_for(key):
            (self._sheets if self._sheets.display else self._recent).move(rows)

    def last_words(self, error: Exception) -> str:
        return self._translator.text("watch.stopped")

    def _look(self) -> None:
        """While the campaign cannot be read, what was last seen stays."""
        try:
            if self._campaign.is_stale:
                self._campaign = self._reopen()
                before, self._watched = self._watched, build_players_view(Table(self._campaign))
                if before != self._watched:
                    self._draw()
        except Refusal:
            return

    def _draw(self) -> None:
        translator, seen = self._translator, self._watched
        heading = Text(f" {self._campaign.name}  {translator(seen.heading)}", styles.STRONG)
        self._heading.draw(lambda width: [heading])
        self._footer.draw(lambda width: [Text(f" {translator.text('watch.keys')}", styles.QUIET)])
        self._sides.show(
            [
                Section(
                    [*map(translator, side.headings)],
                    [Item([Text(translator(cell)) for cell in row.cells]) for row in side.rows],
                )
                for side in seen.sides
            ]
        )
        lines = (
            Text(translator(each), styles.HEADING if isinstance(each, SummaryHeading) else "")
            for each in seen.sheets
        )
        self._sheets.show([Section([], [Item([line], at) for at, line in enumerate(lines)])])
        self._recent.show(iter(seen.log), translator.text("key.log.label"))
