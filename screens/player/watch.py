"""The players' app. It only reads: it has no prompt, no form and no way to a file or a shell."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from aoe_tui.core.catalogues import Language
from aoe_tui.core.events.session import SummaryHeading
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.view import PlayersView, build_players_view
from data.campaigns.following import Follower
from screens.keys import key_name
from screens.terminal import TerminalApp
from widgets import styles
from widgets.grid import Grid, Item, Section, cursor_step, text_cells
from widgets.lines import Lines
from widgets.log_view import LogView

_POLL_SECONDS = 0.08


class WatchApp(TerminalApp):
    """Shows the players both sides and the log, or else their sheets, and follows the GM's game."""

    def __init__(self, follower: Follower, language: Language = "en") -> None:
        super().__init__()
        projection = follower.projection()
        self._follower = follower
        self._view: PlayersView = build_players_view(projection)
        self._translator = Translator(projection.view.game, language, brief=True)
        self._title_line = Lines(id="title")
        self._sides: Grid[int] = Grid(id="sides", wrap=True)
        self._calls = Lines(id="notice")
        self._log_view = LogView(self._translator)
        self._sheets: Grid[int] = Grid(id="sheets", wrap=True)
        self._sheets.active = False
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield self._title_line
        yield Vertical(self._sides, self._calls, self._log_view, self._sheets, id="watched")
        yield self._footer

    def on_mount(self) -> None:
        """Draw the view, and start watching the campaign for changes."""
        self._redraw()
        self.set_interval(_POLL_SECONDS, self._poll)

    def on_key(self, event: events.Key) -> None:
        """Quit, switch between the fight and the sheets, switch the language, or scroll."""
        key = key_name(event)
        if key in ("q", "ctrl+c"):
            self.exit()
        elif key in ("s", "tab"):
            self._toggle_sheets()
        elif key == "L":
            self._translator.switch_language()
            self._redraw()
        elif rows := cursor_step(key):
            pane = self._sheets if self.screen.has_class("-sheets") else self._log_view
            pane.move(rows)

    def crash_message(self, error: Exception) -> str:
        """Say only that the view has stopped, since the error itself may hold a secret."""
        return self._translator.text("watch.stopped")

    def _toggle_sheets(self) -> None:
        """Switch to the sheets, or back. A wide window shows both, and scrolls the chosen one."""
        self.screen.toggle_class("-sheets")

    def _poll(self) -> None:
        """Redraw if the view has changed. While the campaign cannot be read, the last one stays."""
        try:
            if self._follower.is_stale:
                old_view = self._view
                self._view = build_players_view(self._follower.projection())
                if self._view != old_view:
                    self._redraw()
        except Refusal:
            return

    def _redraw(self) -> None:
        translator = self._translator
        title = Text(f" {self._follower.name}  {translator(self._view.heading)}", styles.STRONG)
        calls = [Text(f" {translator(call)}", styles.STRONG) for call in self._view.calls]
        self._title_line.draw(lambda width: [title])
        self._calls.draw(lambda width: calls)
        self._calls.display = bool(calls)
        footer = Text(f" {translator.text('watch.keys')}", styles.QUIET)
        self._footer.draw(lambda width: [footer])
        self._draw_sides()
        self._draw_sheets()
        self._log_view.show(iter(self._view.log), translator.text("key.log.label"))

    def _draw_sides(self) -> None:
        sections: list[Section[int]] = []
        for side in self._view.sides:
            headings = [self._translator(heading) for heading in side.headings]
            items: list[Item[int]] = [
                Item(text_cells(self._translator, row.cells)) for row in side.rows
            ]
            sections.append(Section(headings, items))
        self._sides.show(sections)

    def _draw_sheets(self) -> None:
        items = []
        for index, line in enumerate(self._view.sheets):
            style = styles.HEADING if isinstance(line, SummaryHeading) else ""
            items.append(Item([Text(self._translator(line), style)], index))
        self._sheets.show([Section([self._translator.text("side-pane.sheets")], items)])
