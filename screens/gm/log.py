"""The log screen: every session's entries, to search, amend, reveal and copy."""

from itertools import islice

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.entries import entry_text, search_log
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import ACTION, AMEND, REVEAL
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.log_view import LogView
from widgets.prompt import PromptMode

_MAX_SEARCHED_WHILE_TYPING = 400


class LogScreen(TableScreen):
    """The whole log with a cursor, or those of its entries that match a search."""

    NAME = "log"
    SHOWS_LOG = True

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self._full_translator = Translator(opened.table.game, opened.translator.language)
        """Words entries in full, where the other screens are brief."""
        self.entries = LogView(self._full_translator, cursor=True)
        self._search_text = ""
        self._search_limit: int | None = None
        """How many of the newest entries are searched, or None for all."""

    def compose_panes(self) -> ComposeResult:
        yield self.entries

    def redraw(self) -> None:
        self._full_translator.language = self.translator.language
        if self._search_text:
            title = self.translator.text("log.found", text=self._search_text)
            empty_text = self.translator.text("log.no-match")
        else:
            title = self.translator.text("key.log.label")
            empty_text = self.translator.text("log.empty")
        searched = islice(newest_first(self.table.store), self._search_limit)
        found = search_log(self._full_translator, searched, self._search_text)
        self.entries.show(found, title, empty_text, highlight=self._search_text)
        super().redraw()

    def move_cursor(self, rows: int) -> None:
        self.entries.move(rows)
        self.draw_status_and_footer()

    def status_hint(self) -> Text:
        """Return the selected entry's session, time and command."""
        logged = self.entries.selected
        if not logged:
            return super().status_hint()
        entry = logged.entry
        time = entry.time[: len("YYYY-MM-DDThh:mm")].replace("T", " ")
        hint = self.translator.text(
            "log.selected", session=entry.session, time=time, line=entry.headline
        )
        return Text(hint, styles.QUIET)

    def footer_keys(self) -> list[Key]:
        also_shown = ["search", "note", "undo", "redo", "help"]
        if self._search_text:
            also_shown.append("clear")
        return [key for key in self.screen_keys if key.in_footer or key.name in also_shown]

    async def action_search(self) -> None:
        """Open the search prompt."""
        self.prompt.open(PromptMode("/", submit=self._search_all, change=self._search_recent))

    def action_mend(self) -> None:
        """Start to amend the selected action, from its own line if it has only one."""
        if logged := self.entries.selected:
            entry = logged.entry
            line = "" if "\n" in entry.line else entry.line
            self.action_prompt(f"{AMEND.name} {entry.number} {line}")

    def action_publish(self) -> None:
        """Reveal the selected secret action to the players."""
        if logged := self.entries.selected:
            command = Command(REVEAL.name, {ACTION.key: logged.entry.number})
            self.show_reply(self.table.do(command))

    def action_copy(self) -> None:
        """Copy the selected entry to the terminal's clipboard."""
        if logged := self.entries.selected:
            self.app.copy_to_clipboard(entry_text(self._full_translator, logged))
            self.show_notice([self.translator.text("log.copied")])

    def action_clear(self) -> None:
        """End the search, and show the whole log."""
        self._search_recent("")

    def _search_recent(self, text: str) -> None:
        """Search only the newest entries, so that typing never waits for a long log."""
        self._search_text = text.strip()
        self._search_limit = _MAX_SEARCHED_WHILE_TYPING if self._search_text else None
        self.redraw()

    def _search_all(self, text: str) -> None:
        """Extend the search that has been typed to the whole log."""
        self.prompt.close()
        self._search_limit = None
        self.redraw()
