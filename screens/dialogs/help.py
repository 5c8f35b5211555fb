"""Help, which is also the command palette: every key and command, narrowed as the GM types."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.text import fold
from aoe_tui.forms.reference import usage
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens.keys import Key
from widgets import styles
from widgets.grid import Grid, Item, Section, cursor_step
from widgets.line_input import LineInput
from widgets.lines import Lines


class HelpScreen(Screen[Key | None], inherit_bindings=False):
    """Lists a screen's keys, then the verbs that have none. Its result is the one chosen."""

    def __init__(
        self, translator: Translator, table: Table, screen_keys: Sequence[Key], title: Message
    ) -> None:
        super().__init__()
        self._translator = translator
        self._table = table
        self._title = title
        self._screen_keys = screen_keys
        bound = {key.name for key in screen_keys if key.verb}
        self._other_verbs = [
            Key(name, (), verb=True) for name in table.grammar if name not in bound
        ]
        self._title_line = Lines(id="title")
        self._input = LineInput()
        self._grid: Grid[Key] = Grid(id="panes")
        self._detail = Lines(id="detail")

    def compose(self) -> ComposeResult:
        yield from (self._title_line, self._input, self._grid, self._detail)

    def on_mount(self) -> None:
        """Show the whole list, ready for typing."""
        title = Text(f" {self._translator(self._title)}", styles.STRONG)
        self._title_line.draw(lambda width: [title])
        self._input.placeholder = self._translator.text("help.filter")
        self._input.start("")
        self.on_input_changed()

    def on_input_changed(self) -> None:
        """List what matches the typed text, with the cursor on the best match."""
        query = fold(self._input.value).strip()
        if query:
            listed_first = self._matches(query)
            sections = [self._section("help.found", listed_first)]
        else:
            listed_first = self._screen_keys
            sections = [
                self._section("help.keys", self._screen_keys),
                self._section("help.commands", self._other_verbs),
            ]
        self._grid.show(sections, listed_first[0] if listed_first else None)
        self._draw_detail()

    def on_key(self, event: events.Key) -> None:
        """Close, choose the selected row, or move the cursor."""
        if event.key in ("escape", "f1", "ctrl+p"):
            self.dismiss(None)
        elif event.key == "enter":
            self.dismiss(self._grid.selected)
        elif rows := cursor_step(event.key):
            self._grid.move(rows)
            self._draw_detail()
        else:
            return
        event.stop()
        event.prevent_default()

    def _matches(self, query: str) -> Sequence[Key]:
        """Return the keys that mention the query: named it, then starting with it, then others."""
        exact, starting, others = [], [], []
        for key in (*self._screen_keys, *self._other_verbs):
            label = self._translator(key.label)
            if query not in fold(f"{key.name} {label} {self._translator(key.about)}"):
                continue
            if key.name == query:
                exact.append(key)
            elif key.name.startswith(query) or fold(label).startswith(query):
                starting.append(key)
            else:
                others.append(key)
        return exact + starting + others

    def _section(self, title_key: str, keys: Sequence[Key]) -> Section[Key]:
        return Section([self._translator.text(title_key)], [self._item(key) for key in keys])

    def _item(self, key: Key) -> Item[Key]:
        """Return a key's row, which is dimmed if the key cannot be used at present."""
        how_to_call = " ".join(key.caps[:2]) if key.keys else f":{key.name}"
        style = styles.QUIET if self._why_unavailable(key) else ""
        cells = [
            Text(how_to_call, styles.KEY),
            Text(self._translator(key.label), style),
            Text(self._translator(key.about), style),
        ]
        return Item(cells, key)

    def _why_unavailable(self, key: Key) -> Refusal | None:
        if key.verb:
            try:
                self._table.grammar[key.name].needs(self._table)
            except Refusal as refusal:
                return refusal
        return None

    def _draw_detail(self) -> None:
        """Say what the selected key does, or why it cannot be used, and how its verb is typed."""
        paragraphs = []
        if key := self._grid.selected:
            if refusal := self._why_unavailable(key):
                paragraphs.append(Text(self._translator(refusal.message), styles.WARNING))
            else:
                paragraphs.append(Text(self._translator(key.about)))
            if key.verb:
                paragraphs.append(Text(f": {usage(self._table.grammar[key.name])}", styles.QUIET))

        def drawing(width: int) -> list[Text]:
            lines = [styles.rule("", width)]
            for paragraph in paragraphs:
                lines += self._detail.paragraph(paragraph, width)
            return lines

        self._detail.draw(drawing)
