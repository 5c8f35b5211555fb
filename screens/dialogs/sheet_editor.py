"""A sheet as text."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import TextArea

from aoe_tui.i18n.translator import Translator
from data.crash_reports import as_refusal
from widgets import styles
from widgets.lines import Lines


class SheetEditor(Screen[None], inherit_bindings=False):
    def __init__(
        self, translator: Translator, title: str, text: str, save: Callable[[str], None]
    ) -> None:
        """`save` raises the refusal of a text that does not stand, and the editor stays open."""
        super().__init__()
        self._translator = translator
        self._title = title
        self._save = save
        self._area = TextArea(
            text, show_line_numbers=True, compact=True, highlight_cursor_line=False
        )
        self._area.cursor_blink = False
        self._heading, self._foot = Lines(id="title"), Lines(id="notice")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._area, self._foot)

    def on_mount(self) -> None:
        self._heading.draw(lambda width: [styles.rule(self._title, width)])
        self._say(Text())
        self.set_focus(self._area)

    def on_key(self, event: events.Key) -> None:
        if event.key not in ("escape", "ctrl+s", "f2"):
            return
        event.stop()
        try:
            if event.key != "escape":
                self._save(self._area.text)
        except Exception as error:
            self._say(Text(self._translator(as_refusal(error).message), styles.BAD))
        else:
            self.dismiss()

    def _say(self, text: Text) -> None:
        keys = Text(self._translator.text("roster-screen.text-keys"), styles.QUIET)
        self._foot.draw(lambda width: [*self._foot.wrapped(text, width), keys])
