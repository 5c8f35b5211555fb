"""A widget that shows one entry of the log in full, beside the log in a wide window."""

from collections.abc import Callable, Iterator

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.entries import Fold
from aoe_tui.session.history import LogItem
from widgets import styles
from widgets.lines import Lines


class EntryDetails(Lines):
    """An entry's command, and a sentence with its sums for each event. A fold has its entries'.

    No more is put into words than the pane can hold, so a huge entry costs no more than another.
    """

    def __init__(
        self, translator: Translator, shown_line: Callable[[str], str], *, id: str
    ) -> None:
        """`shown_line` writes a logged command in the reader's language."""
        super().__init__(id=id)
        self._shown_line = shown_line
        self._translator = translator
        self._shown: LogItem | Fold | None = None

    def show(self, shown: LogItem | Fold | None) -> None:
        """Show this entry or fold, or nothing."""
        self._shown = shown
        self.draw(self._layout)

    def on_resize(self) -> None:
        """Draw again, since the lines depend on the height as well as the width."""
        self.draw(self._layout)

    def _layout(self, width: int) -> list[Text]:
        if not self._shown:
            return [styles.rule("", width)]
        first = self._shown.oldest_first[0] if isinstance(self._shown, Fold) else self._shown
        title = self._translator.text("side-pane.entry", number=first.entry.number)
        lines = [styles.rule(title, width)]
        height = self.size.height
        for text in self._paragraphs(self._shown):
            lines += self.hanging(Text(" "), text[: width * (height - len(lines))], width - 1)
            if len(lines) >= height:
                return [*lines[: height - 1], Text(" ...", styles.QUIET)]
        return lines

    def _paragraphs(self, shown: LogItem | Fold) -> Iterator[Text]:
        if isinstance(shown, Fold):
            for logged in shown.oldest_first:
                yield Text(self._translator.sentences(logged.entry.events))
            return
        yield Text(f": {self._shown_line(shown.entry.headline)}", styles.QUIET)
        if shown.entry.by:
            yield Text(self._translator.text("others.mark", who=shown.entry.by), styles.WARNING)
        for event in shown.entry.events:
            if sentence := self._translator(event):
                yield Text(sentence)
