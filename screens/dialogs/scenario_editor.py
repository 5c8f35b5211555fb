"""The dialog in which a scenario's Markdown is edited."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from aoe_tui.core.context import ForceNeeded
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from screens.dialogs.text_editor import TextEditor
from widgets import styles


class ScenarioEditor(TextEditor):
    """An editor that starts on a line, and asks before it drops what was typed.

    `save` is handed the text, and whether the GM insists on it after an objection.
    """

    def __init__(
        self, translator: Translator, text: str, line: int, save: Callable[[str, bool], None]
    ) -> None:
        super().__init__(translator, translator.text("scenario-screen.editor"), text, self._try)
        self._first_line = line
        self._save_scenario = save
        self._droppable = self._area.text
        """The text that Escape may drop: the original, or the one that the GM was asked about."""
        self._objected_to: str | None = None

    def on_mount(self) -> None:
        """Go to the first line to edit, and scroll there once the text has a size."""
        self._area.move_cursor((self._first_line - 1, 0))
        self.call_after_refresh(self._area.scroll_cursor_visible, center=True)

    def on_key(self, event: events.Key) -> None:
        """Hold back the first Escape after a change. Textual calls the base's handler otherwise."""
        if event.key == "escape" and self._area.text != self._droppable:
            event.stop()
            event.prevent_default()
            self._droppable = self._area.text
            warning = self._translator.text("scenario-screen.unsaved")
            self._draw_footer(Text(warning, styles.WARNING))

    def _try(self, text: str) -> None:
        """Save a text. Saving the same one again overrules an objection."""
        try:
            self._save_scenario(text, text == self._objected_to)
        except ForceNeeded as objection:
            self._objected_to = text
            raise Refusal("scenario-screen.insist", reason=objection.message) from None
