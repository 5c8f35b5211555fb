"""The one-line text input that forms, the prompt and help share."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from aoe_tui.core.text import printable


class LineInput(Input):
    """A one-line input. Its cursor is steady, as a blinking one keeps an idle SSH link busy.

    `paste_lines` is handed a paste of several lines. Without it, they are joined with spaces.
    """

    def __init__(self, paste_lines: Callable[[list[str]], None] | None = None) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._paste_lines = paste_lines

    @property
    def around_selection(self) -> tuple[str, str]:
        """The text before and the text after what typing would replace."""
        start, end = sorted(self.selection)
        return self.value[:start], self.value[end:]

    def type_in(self, text: str) -> None:
        """Put text in, as if it were typed."""
        self.replace(printable(text), *sorted(self.selection))

    def on_paste(self, event: events.Paste) -> None:
        """Take all of a paste, where Textual would keep only its first line."""
        event.stop()
        event.prevent_default()
        lines = event.text.strip("\n").split("\n")
        if len(lines) > 1 and self._paste_lines:
            self._paste_lines(lines)
        else:
            self.type_in(" ".join(lines))

    def start(self, text: str, *, selected: bool = False) -> None:
        """Take the focus with this text, and post no change. Typing replaces a selected text."""
        with self.prevent(Input.Changed):
            self.value = text
        self.cursor_position = len(text)
        if selected:
            self.select_all()
        self.screen.set_focus(self, scroll_visible=False)
