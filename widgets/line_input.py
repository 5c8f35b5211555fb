"""The one-line text input that forms, the prompt and help share."""

from textual.widgets import Input


class LineInput(Input):
    """A one-line input. Its cursor is steady, as a blinking one keeps an idle SSH link busy."""

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False

    def start(self, text: str, *, selected: bool = False) -> None:
        """Take the focus with this text, and post no change. Typing replaces a selected text."""
        with self.prevent(Input.Changed):
            self.value = text
        self.cursor_position = len(text)
        if selected:
            self.select_all()
        self.screen.set_focus(self, scroll_visible=False)
