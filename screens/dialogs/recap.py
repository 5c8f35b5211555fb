"""The dialog that shows the recap."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from aoe_tui.i18n.translator import Translator
from aoe_tui.recap.whole import Recap
from screens.footer import NewsLine
from screens.keys import key_name
from widgets import styles
from widgets.grid import cursor_step
from widgets.lines import Lines
from widgets.reader import BLANK, PAGE_STEPS, Paragraph, Reader


class RecapScreen(Screen[None], inherit_bindings=False):
    """Shows a recap. The movement keys scroll it, and any other key closes it."""

    def __init__(self, translator: Translator, recap: Recap) -> None:
        super().__init__()
        self._translator = translator
        self._recap = recap
        self._text = Reader(id="panes")
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield from (self._text, NewsLine(), self._footer)

    def on_mount(self) -> None:
        """Draw the part to read out, and under a line the part for the GM."""
        translator = self._translator
        recap = self._recap
        paragraphs = [Paragraph(Text(translator(recap.heading), styles.STRONG))]
        paragraphs += [Paragraph(Text(translator(line))) for line in recap.for_table]
        if recap.for_gm:
            title = Text(translator.text("scenario-text.gm-only"))
            paragraphs += [BLANK, Paragraph(title, is_title=True)]
            paragraphs += [Paragraph(Text(translator(line))) for line in recap.for_gm]
        self._text.show(translator.text("key.show-recap.label"), paragraphs)
        hint = Text(f" {translator.text('scenario-screen.recap-keys')}", styles.QUIET)
        self._footer.draw(lambda width: [hint])

    def on_key(self, event: events.Key) -> None:
        """Scroll or close. Ctrl+Q goes on to the app."""
        name = key_name(event)
        if name in PAGE_STEPS:
            self._text.turn_page(PAGE_STEPS[name])
        elif lines := cursor_step(name):
            self._text.move(lines)
        elif name != "ctrl+q":
            event.stop()
            self.dismiss()
