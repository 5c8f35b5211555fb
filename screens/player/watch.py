"""The players' app. It only reads: it has no prompt, no form and no way to a file or a shell."""

from itertools import takewhile

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from aoe_tui.core.catalogues import Language
from aoe_tui.core.events.session import SummaryHeading
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.passages import passage_of
from aoe_tui.players.projection import KnownEntry
from aoe_tui.players.view import PlayersView, build_players_view
from data.campaigns.following import Follower
from screens.keys import key_name
from screens.player.reader import EntryReader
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
        self._panes = Vertical(self._sides, self._calls, self._log_view, self._sheets, id="watched")
        self._reader = EntryReader(self._translator)
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield self._title_line
        yield self._panes
        yield self._reader
        yield self._footer

    def on_mount(self) -> None:
        """Draw the view, and start watching the campaign for changes."""
        self._redraw()
        self.call_after_refresh(self._read_if_long, list(self._view.log[:1]))
        self.set_interval(_POLL_SECONDS, self._poll)

    def on_key(self, event: events.Key) -> None:
        """Quit, switch between the fight and the sheets, switch the language, or scroll."""
        key = key_name(event)
        if key in ("q", "ctrl+c"):
            self.exit()
        elif key in ("escape", "enter", "s", "tab") and self._reader.display:
            self._show_reader(False)
        elif key in ("s", "tab"):
            self._toggle_sheets()
        elif key == "L":
            self._translator.switch_language()
            self._redraw()
        elif cursor_step(key) and self._reader.display:
            self._reader.move(cursor_step(key))
            self._draw_footer()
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
                    self._update_reader(old_view)
        except Refusal:
            return

    def _update_reader(self, old_view: PlayersView) -> None:
        """Bring the reader up to date. It makes way for what is new, unless someone is using it."""
        log = self._view.log
        new = list(takewhile(lambda logged: logged not in old_view.log, log))[::-1]
        reader = self._reader
        if reader.display:
            standing = [logged for logged in reader.entries if logged in log]
            if _has_passage(standing) and (reader.is_in_use or not new):
                reader.show(standing + new)
                self._draw_footer()
                return
            self._show_reader(False)
        self.call_after_refresh(self._read_if_long, new)

    def _read_if_long(self, entries: list[KnownEntry]) -> None:
        """Open the reader on new entries, if they have a passage and the log cannot show them."""
        entries = [logged for logged in entries if logged in self._view.log]
        if not _has_passage(entries):
            return
        width, height = self._log_view.size
        if not width or len(self._reader.lines_of(entries, width)) >= height:
            self._reader.open(entries)
            self._show_reader(True)

    def _show_reader(self, is_shown: bool) -> None:
        self._reader.display = is_shown
        self._panes.display = not is_shown
        self.call_after_refresh(self._draw_footer)

    def _redraw(self) -> None:
        translator = self._translator
        calls = [Text(f" {translator(call)}", styles.STRONG) for call in self._view.calls]
        self._title_line.draw(lambda width: [self._title(width)])
        self._calls.draw(lambda width: calls)
        self._calls.display = bool(calls)
        self._reader.show(self._reader.entries)
        self._draw_footer()
        self._draw_sides()
        self._draw_sheets()
        self._log_view.show(iter(self._view.log), translator.text("key.log.label"))

    def _title(self, width: int) -> Text:
        """Return the header: the campaign, the round or the session, the scene, and whose it is."""
        translator = self._translator
        view = self._view
        title = Text(f" {self._follower.name}  {translator(view.heading)}", styles.STRONG)
        if view.scene:
            title.append(f"  {translator.text('watch.scene', title=view.scene)}")
        if not view.member:
            return styles.fitted(title, width)
        whose = Text(f"{translator.text('watch.player', who=view.member)} ", styles.WARNING)
        return styles.at_both_ends(title, whose, width)

    def _draw_footer(self) -> None:
        translator = self._translator
        is_reading = self._reader.display
        keys = translator.text("watch.reading-keys" if is_reading else "watch.keys")
        footer = Text.assemble((f" {keys}", styles.QUIET))
        if is_reading and (count := self._reader.lines_below):
            footer.append(f"  {translator.text('watch.more', count=count)}", styles.WARNING)
        self._footer.draw(lambda width: [footer])

    def on_resize(self) -> None:
        """Count again how much of the reader is out of sight."""
        self.call_after_refresh(self._draw_footer)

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
        sections = [Section([self._translator.text("side-pane.sheets")], items)]
        if self._view.people:
            sections.insert(0, self._people_section())
        self._sheets.show(sections)

    def _people_section(self) -> Section[int]:
        """Return the people whom the players have met, each with what they know under the name."""
        texts = []
        for row in self._view.people:
            name, about = map(self._translator, row.cells)
            texts += [Text(name, styles.HEADING), *map(Text, about.splitlines())]
        # The keys are below 0, so that the cursor stays put when a sheet gains a line.
        items = [Item([text], -place) for place, text in enumerate(texts, 1)]
        return Section([self._translator.text("watch.people")], items)


def _has_passage(entries: list[KnownEntry]) -> bool:
    return any(passage_of(event) for logged in entries for event in logged.entry.events)
