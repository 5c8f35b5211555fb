"""Importing: a path or a paste above, and what it would do below."""

import asyncio
import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import TextArea
from textual.worker import Worker

from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.text import printable
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Reply, Table
from data.crash_reports import as_refusal
from data.exchange.importing import UTF8, from_files, from_text, is_pasted
from data.exchange.plan import Plan
from widgets import styles
from widgets.lines import Lines

_SECONDS_UNANNOUNCED = 0.2
_PAGES = {"pageup": -1, "pagedown": 1}


class ImportScreen(Screen[None], inherit_bindings=False):
    def __init__(
        self, translator: Translator, table: Table, finish: Callable[[Reply], None]
    ) -> None:
        super().__init__()
        self._translator = translator
        self._table = table
        self._finish = finish
        self._plan: Plan | None = None
        self._reader = ThreadPoolExecutor(1)
        self._told: list[Text] = []
        self._top = 0
        self._area = TextArea(compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False
        self._heading, self._preview, self._foot = (
            Lines(id="title"),
            Lines(id="preview"),
            Lines(id="footer"),
        )

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._area, self._preview, self._foot)

    def on_mount(self) -> None:
        self._heading.draw(
            lambda width: [styles.rule(self._translator.text("exchange.screen.title"), width)]
        )
        self._foot.draw(
            lambda width: [Text(f" {self._translator.text('exchange.screen.keys')}", styles.QUIET)]
        )
        self.on_text_area_changed()
        self.set_focus(self._area)

    def on_text_area_changed(self) -> None:
        self._plan = None
        self._reading: Worker[None] = self.run_worker(
            partial(self._replan, self._area.text), exclusive=True
        )

    async def _replan(self, text: str) -> None:
        """In a thread, as a large roster takes seconds. Texts that were typed over meanwhile are skipped."""
        if not text.strip():
            self._hint("empty")
            return
        notice = self.set_timer(_SECONDS_UNANNOUNCED, partial(self._hint, "reading"))
        try:
            self._plan = await asyncio.wrap_future(self._reader.submit(self._planned, text))
        except Exception as error:
            self._refuse(as_refusal(error))
        else:
            self._tell([Text(self._translator(each)) for each in self._plan.report()])
        finally:
            notice.stop()

    async def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.dismiss()
        elif event.key in ("ctrl+s", "f2"):
            await self._reading.wait()
            self._accept()
        elif event.key in _PAGES:
            self._top += _PAGES[event.key] * max(1, self._preview.size.height - 2)
            self._preview.draw(self._drawing)
        else:
            return
        event.stop()
        event.prevent_default()

    def _planned(self, text: str) -> Plan:
        plan = from_text(self._table, text) if is_pasted(text) else self._from_path(text)
        plan.commands()
        return plan

    def _from_path(self, text: str) -> Plan:
        """A path may be in quotes, as a dropped file's is, and may be followed by `--encoding E`."""
        typed, *encoding = re.split(r"\s--encoding[\s=]", printable(text).strip(), maxsplit=1)
        path = typed.strip().strip("\"'")
        if not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113 - these never raise
            raise Refusal("exchange.screen.no-file", path=path)
        return from_files(self._table, [path], "".join(encoding).strip() or UTF8)

    def _accept(self) -> None:
        if not self._plan:
            return
        try:
            outcome = self._table.do_all(self._plan.commands())
        except Refusal as refusal:
            self._refuse(refusal)
            return
        self._finish(Reply(outcome.result, [message("exchange.imported")]))
        self.dismiss()

    def _hint(self, key: str) -> None:
        self._tell([Text(self._translator.text(f"exchange.screen.{key}"), styles.QUIET)])

    def _refuse(self, refusal: Refusal) -> None:
        self._tell(
            [Text(line, styles.BAD) for line in self._translator(refusal.message).split("\n")]
        )

    def _tell(self, told: list[Text]) -> None:
        self._told, self._top = told, 0
        self._preview.draw(self._drawing)

    def _drawing(self, width: int) -> list[Text]:
        lines = []
        for each in self._told:
            indent = len(each.plain) - len(each.plain.lstrip())
            wrapped = self._preview.wrapped(each[indent:] if indent else each, width - indent - 2)
            lines += [Text(" " * (indent + 1)) + line for line in wrapped]
        room = self._preview.size.height - 1
        self._top = max(0, min(self._top, len(lines) - room))
        below = len(lines) - self._top - room
        title = self._translator.text("exchange.screen.preview")
        if below > 0:
            title = self._translator.text("exchange.screen.more", count=below)
        return [styles.rule(title, width), *lines[self._top :]]
