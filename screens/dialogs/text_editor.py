"""The dialog in which a character's sheet or a random table is edited as text."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import TextArea

from aoe_tui.i18n.translator import Translator
from data.crash_reports import as_refusal
from screens.footer import NewsLine
from widgets import styles
from widgets.lines import Lines


class TextEditor(Screen[None], inherit_bindings=False):
    """Edits a text, and hands it to `save`. If that raises, the editor stays open and says why."""

    KEYS_HINT = "roster-screen.text-keys"
    """The catalogue key of the last line."""

    def __init__(
        self, translator: Translator, title: str, text: str, save: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._translator = translator
        self._title = title
        self._save = save
        self._title_line = Lines(id="title")
        self._area = TextArea(
            text, show_line_numbers=True, compact=True, highlight_cursor_line=False
        )
        self._area.cursor_blink = False
        self._footer = Lines(id="notice")

    def compose(self) -> ComposeResult:
        yield from (self._title_line, self._area, NewsLine(), self._footer)

    def on_mount(self) -> None:
        """Draw the dialog, ready for typing."""
        self._title_line.draw(lambda width: [styles.rule(self._title, width)])
        self._draw_footer(Text())
        self.set_focus(self._area)

    def on_key(self, event: events.Key) -> None:
        """Close on Escape, and save on Ctrl+S or F2."""
        if event.key == "escape":
            event.stop()
            self.dismiss()
        elif event.key in ("ctrl+s", "f2"):
            event.stop()
            self.action_save()

    def action_save(self) -> None:
        """Hand the text over and close, or else show the refusal and go to its line."""
        try:
            self._save(self._area.text)
        except Exception as error:
            reason = as_refusal(error).message
            self._draw_footer(Text(self._translator(reason), styles.BAD))
            if isinstance(line := reason.fields.get("line"), int):
                self._go_to_end_of(line)
        else:
            self.dismiss()

    def _go_to_end_of(self, line: int) -> None:
        """Put the cursor at the end of a line, counted from 1."""
        past_the_end = (line - 1, len(self._area.text))
        self._area.move_cursor(self._area.clamp_visitable(past_the_end), center=True)

    def _draw_footer(self, notice: Text) -> None:
        keys = Text(self._translator.text(self.KEYS_HINT), styles.QUIET)
        self._footer.draw(lambda width: [*self._footer.wrapped(notice, width), keys])
