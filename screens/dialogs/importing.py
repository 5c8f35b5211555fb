"""The import dialog: a path or pasted text above, and a preview of what it would do below."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import TextArea
from textual.worker import Worker

from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.text import printable
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Reply, Table
from aoe_tui.session.user_files import dropped_paths
from data.crash_reports import as_refusal
from data.exchange.importing import UTF8, is_pasted, plan_from_files, plan_from_text
from data.exchange.plan import Plan
from screens.footer import NewsLine
from widgets import styles
from widgets.lines import Lines
from widgets.reader import PAGE_STEPS

_SECONDS_BEFORE_READING_HINT = 0.2
_ENCODING_OPTION = re.compile(r"\s--encoding[\s=]")


class ImportScreen(Screen[None], inherit_bindings=False):
    """Previews an import as it is typed, and saves it as one action on Ctrl+S or F2.

    `report_import` is given the reply once the import is saved.
    """

    _planning: Worker[None]
    """The work on the newest text."""

    def __init__(
        self, translator: Translator, table: Table, report_import: Callable[[Reply], None]
    ) -> None:
        super().__init__()
        self._translator = translator
        self._table = table
        self._report_import = report_import
        self._plan: Plan | None = None
        self._reader = ThreadPoolExecutor(max_workers=1)
        self._paragraphs: list[Text] = []
        self._top = 0
        """The index of the preview's first line in view."""
        self._title_line = Lines(id="title")
        self._area = TextArea(compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False
        self._preview = Lines(id="preview")
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield self._title_line
        yield Container(self._area, self._preview, id="panes")
        yield from (NewsLine(), self._footer)

    def on_mount(self) -> None:
        """Draw the empty dialog, ready for typing."""
        title = self._translator.text("exchange.screen.title")
        self._title_line.draw(lambda width: [styles.rule(title, width)])
        footer = Text(f" {self._translator.text('exchange.screen.keys')}", styles.QUIET)
        self._footer.draw(lambda width: [footer])
        self.on_text_area_changed()
        self.set_focus(self._area)

    def on_text_area_changed(self) -> None:
        """Drop the plan, and start on one for the new text."""
        self._plan = None
        self._planning = self.run_worker(partial(self._replan, self._area.text), exclusive=True)

    async def on_key(self, event: events.Key) -> None:
        """Close, import, or scroll the preview."""
        if event.key == "escape":
            self.dismiss()
        elif event.key in ("ctrl+s", "f2"):
            await self._planning.wait()
            self._import()
        elif event.key in PAGE_STEPS:
            page_height = max(1, self._preview.size.height - 2)
            self._top += PAGE_STEPS[event.key] * page_height
            self._preview.draw(self._preview_lines)
        else:
            return
        event.stop()
        event.prevent_default()

    async def _replan(self, text: str) -> None:
        """Plan the import of a text, and preview it.

        The reading is done in a thread, as a large roster takes seconds. A text that is typed over
        while it waits for that thread is never read.
        """
        if not text.strip():
            self._show_hint("empty")
            return
        timer = self.set_timer(_SECONDS_BEFORE_READING_HINT, partial(self._show_hint, "reading"))
        try:
            self._plan = await asyncio.wrap_future(self._reader.submit(self._read_plan, text))
        except Exception as error:
            self._show_refusal(error)
        else:
            self._show([Text(self._translator(line)) for line in self._plan.report()])
        finally:
            timer.stop()

    def _read_plan(self, text: str) -> Plan:
        plan = plan_from_text(self._table, text) if is_pasted(text) else self._read_file(text)
        plan.commands()  # Raises the refusal of a plan that cannot be carried out.
        return plan

    def _read_file(self, text: str) -> Plan:
        """Plan the import of typed or dropped paths, which `--encoding E` may follow."""
        parts = _ENCODING_OPTION.split(printable(text).strip(), maxsplit=1)
        typed = parts[0].strip()
        encoding = parts[1].strip() if len(parts) > 1 else ""
        paths = dropped_paths(typed)
        if not paths:
            raise Refusal("exchange.screen.no-file", path=typed)
        return plan_from_files(self._table, paths, encoding or UTF8)

    def _import(self) -> None:
        if not self._plan:
            return
        try:
            reply = self._table.do_all(self._plan.commands())
        except Exception as error:
            self._show_refusal(error)
            return
        self._report_import(Reply(reply.result, [message("exchange.imported")]))
        self.dismiss()

    def _show_hint(self, name: str) -> None:
        self._show([Text(self._translator.text(f"exchange.screen.{name}"), styles.QUIET)])

    def _show_refusal(self, error: Exception) -> None:
        lines = self._translator(as_refusal(error).message).split("\n")
        self._show([Text(line, styles.BAD) for line in lines])

    def _show(self, paragraphs: list[Text]) -> None:
        self._paragraphs = paragraphs
        self._top = 0
        self._preview.draw(self._preview_lines)

    def _preview_lines(self, width: int) -> list[Text]:
        """Return the preview from its first line in view, under a count of the lines below."""
        lines = []
        for paragraph in self._paragraphs:
            indent = len(paragraph.plain) - len(paragraph.plain.lstrip())
            text = paragraph[indent:] if indent else paragraph
            for line in self._preview.paragraph(text, width - indent):
                lines.append(Text(" " * indent) + line)
        height = self._preview.size.height - 1
        self._top = max(0, min(self._top, len(lines) - height))
        lines_below = len(lines) - self._top - height
        if lines_below > 0:
            title = self._translator.text("exchange.screen.more", count=lines_below)
        else:
            title = self._translator.text("exchange.screen.preview")
        return [styles.rule(title, width), *lines[self._top :]]
