"""The log of every session, searchable."""

from collections.abc import Iterable
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import entry_text, search_log
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import ACTION, AMEND, REVEAL
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.log_view import LogView
from widgets.prompt import Asking

_RECENT = 400


class LogScreen(TableScreen):
    NAME = "log"
    SHOWS_LOG = True

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self._full = Translator(opened.table.game, opened.translator.language)
        self.entries = LogView(self._full, cursor=True)
        self._wanted = ""
        self._depth: int | None = None

    def panes(self) -> ComposeResult:
        yield self.entries

    def redraw(self) -> None:
        self._full.language = self.translator.language
        if self._wanted:
            title, empty = (
                self.translator.text("log.found", text=self._wanted),
                self.translator.text("log.no-match"),
            )
        else:
            title, empty = self.translator.text("key.log.label"), self.translator.text("log.empty")
        self.entries.show(
            search_log(
                self._full, islice(newest_first(self.table.store), self._depth), self._wanted
            ),
            title,
            empty,
            self._wanted,
        )
        super().redraw()

    def move(self, rows: int) -> None:
        self.entries.move(rows)
        self.draw_foot()

    def advice(self) -> Text:
        if not (logged := self.entries.selected):
            return super().advice()
        entry = logged.entry
        when = entry.time[:16].replace("T", " ")
        return Text(
            self.translator.text(
                "log.selected", session=entry.session, time=when, line=entry.headline
            ),
            styles.QUIET,
        )

    def footer_keys(self) -> Iterable[Key]:
        shown = ("search", "note", "undo", "redo", "help", *(["clear"] if self._wanted else []))
        return (key for key in self.own_keys if key.footer or key.name in shown)

    async def action_search(self) -> None:
        self.prompt.ask(Asking("/", self._search_all, self._search))

    def action_mend(self) -> None:
        if logged := self.entries.selected:
            line = logged.entry.line if "\n" not in logged.entry.line else ""
            self.action_prompt(f"{AMEND.name} {logged.entry.number} {line}")

    def action_publish(self) -> None:
        if logged := self.entries.selected:
            self.finish(self.table.do(Command(REVEAL.name, {ACTION.key: logged.entry.number})))

    def action_copy(self) -> None:
        if logged := self.entries.selected:
            self.app.copy_to_clipboard(entry_text(self._full, logged))
            self.tell([self.translator.text("log.copied")])

    def action_clear(self) -> None:
        self._search("")

    def _search(self, text: str) -> None:
        """While it is being typed, a search keeps to the newest entries, so that no key waits for it."""
        self._wanted, self._depth = text.strip(), _RECENT if text.strip() else None
        self.redraw()

    def _search_all(self, text: str) -> None:
        self.prompt.close()
        self._depth = None
        self.redraw()
