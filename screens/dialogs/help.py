"""Help, which is also the command palette: keys, commands and rules, narrowed as the GM types."""

from collections.abc import Sequence
from itertools import count

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens.dialogs.help_topics import Topic, Topics
from screens.footer import NewsLine
from screens.keys import Key
from widgets import styles
from widgets.grid import Grid, Item, Section, cursor_step
from widgets.line_input import LineInput
from widgets.lines import Lines


class HelpScreen(Screen[Key | None], inherit_bindings=False):
    """Lists topics, and explains the selected one. Its result is the key that is chosen, if any."""

    def __init__(
        self, translator: Translator, table: Table, screen_keys: Sequence[Key], title: Message
    ) -> None:
        super().__init__()
        self._translator = translator
        self._title = title
        self._topics = Topics(translator, table, screen_keys)
        self._title_line = Lines(id="title")
        self._input = LineInput()
        self._grid: Grid[Topic] = Grid(id="topics")
        self._detail: Grid[int] = Grid(id="detail", wrap=True)
        self._detail.active = False
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield from (self._title_line, self._input)
        yield Container(self._grid, self._detail, id="panes")
        yield from (NewsLine(), self._footer)

    def on_mount(self) -> None:
        """Show the whole list, ready for typing."""
        title = Text(f" {self._translator(self._title)}", styles.STRONG)
        self._title_line.draw(lambda width: [title])
        footer = Text(f" {self._translator.text('rulebook.keys')}", styles.QUIET)
        self._footer.draw(lambda width: [footer])
        self._input.placeholder = self._translator.text("rulebook.filter")
        self._input.start("")
        self.on_input_changed()

    def on_input_changed(self) -> None:
        """List what matches the typed text, with the cursor on the best match."""
        sections = self._topics.listed(self._input.value.strip())
        self._grid.show(sections, sections[0].items[0].key)
        self._set_reading(False)

    def on_key(self, event: events.Key) -> None:
        """Close, choose the selected row, switch panes, or move the cursor."""
        selected = self._grid.selected
        if event.key in ("escape", "f1", "ctrl+p"):
            self.dismiss(None)
        elif event.key == "enter" and isinstance(selected, Key):
            self.dismiss(selected)
        elif event.key in ("enter", "tab"):
            self._set_reading(self._grid.active and selected is not None)
        elif rows := cursor_step(event.key):
            self._move_cursor(rows)
        else:
            return
        event.stop()
        event.prevent_default()

    def _move_cursor(self, rows: int) -> None:
        if self._grid.active:
            self._grid.move(rows)
            self._draw_detail()
        else:
            self._detail.move(rows)

    def _set_reading(self, is_reading: bool) -> None:
        """Give the cursor and the room to the explanation, or give them back to the list."""
        self.set_class(is_reading, "-reading")
        self._grid.active = not is_reading
        self._grid.move(0)
        self._draw_detail()

    def _draw_detail(self) -> None:
        """Explain the selected topic. Its rows take the cursor only while it is being read."""
        topic = self._grid.selected
        numbers = count()
        sections = []
        for title, rows in self._topics.explained(topic) if topic else ():
            items = [Item(cells, None if self._grid.active else next(numbers)) for cells in rows]
            sections.append(Section([title], items))
        self._detail.show(sections)
        self._detail.scroll_to_top()
