"""The log screen: every session's entries, to search, amend, reveal and copy."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.entries import entry_text, search_log
from aoe_tui.session.history import LogItem, newest_first
from aoe_tui.session.table import ACTION, AMEND, REVEAL
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.errors import reporting_errors
from widgets.log_view import LogView
from widgets.prompt import PromptMode

_ENTRIES_PER_STEP = 400
"""How many entries are searched between two keys. While typing, only the newest so many are."""
_SECONDS_BETWEEN_STEPS = 0.003
_SEARCH_GROUP = "search"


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
        self._searches_all = False
        """Whether the search has been accepted, and so goes through the whole log."""

    def compose_panes(self) -> ComposeResult:
        yield self.entries

    def redraw(self) -> None:
        self._full_translator.language = self.translator.language
        self.workers.cancel_group(self, _SEARCH_GROUP)
        log = newest_first(self.table.store)
        if self._search_text:
            self._show_search(log)
        else:
            title = self.translator.text("key.log.label")
            self.entries.show(log, title, self.translator.text("log.empty"))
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
        self._searches_all = False
        self.redraw()

    def _search_all(self, text: str) -> None:
        """Extend the search that has been typed to the whole log."""
        self.prompt.close()
        self._searches_all = True
        self.redraw()

    def _show_search(self, log: Iterator[LogItem]) -> None:
        """Show the matches among the newest entries. An accepted search goes on to the rest."""
        text = self._search_text
        found = search_log(self._full_translator, list(islice(log, _ENTRIES_PER_STEP)), text)
        if self._searches_all:
            title = self.translator.text("log.searching", text=text)
            self.entries.show(found, title, highlight=text)
            search: Callable[[], Awaitable[None]] = partial(self._search_older, log)
            self.run_worker(search, group=_SEARCH_GROUP)
        else:
            title = self.translator.text("log.found", text=text)
            self.entries.show(found, title, self.translator.text("log.no-match"), highlight=text)

    async def _search_older(self, log: Iterator[LogItem]) -> None:
        """Search the rest of the log, and let keys through after each step."""
        text = self._search_text
        title = self.translator.text("log.searching", text=text)
        with reporting_errors(self):
            while step := list(islice(log, _ENTRIES_PER_STEP)):
                if found := list(search_log(self._full_translator, step, text)):
                    self.entries.extend(found, title, "")
                await asyncio.sleep(_SECONDS_BETWEEN_STEPS)
        title = self.translator.text("log.found", text=text)
        self.entries.extend([], title, self.translator.text("log.no-match"))
