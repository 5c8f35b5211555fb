"""Help and the palette: every key and command, narrowed as you type. Enter does the selected one."""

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
from widgets.grid import Grid, Item, Section, move_for
from widgets.line_input import LineInput
from widgets.lines import Lines


class HelpScreen(Screen[Key | None], inherit_bindings=False):
    def __init__(
        self, translator: Translator, table: Table, keys: Sequence[Key], title: Message
    ) -> None:
        super().__init__()
        self.translator = translator
        self.table = table
        self._title = title
        self._keys = keys
        bound = {key.name for key in keys if key.verb}
        self._others = [Key(name, (), verb=True) for name in table.grammar if name not in bound]
        self._heading = Lines(id="title")
        self._input = LineInput()
        self._grid: Grid[Key] = Grid(id="panes")
        self._detail = Lines(id="detail")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._input, self._grid, self._detail)

    def on_mount(self) -> None:
        self._heading.draw(lambda width: [Text(f" {self.translator(self._title)}", styles.STRONG)])
        self._input.placeholder = self.translator.text("help.filter")
        self._input.start("")
        self.on_input_changed()

    def on_input_changed(self) -> None:
        wanted = fold(self._input.value).strip()
        groups = [("help.keys", self._keys), ("help.commands", self._others)]
        if wanted:
            found = [key for key in (*self._keys, *self._others) if wanted in fold(self._text(key))]
            found.sort(key=lambda key: (wanted != key.name, not self._is_called(key, wanted)))
            groups = [("help.found", found)]
        sections = [
            Section([self.translator.text(title)], [*map(self._item, keys)])
            for title, keys in groups
        ]
        self._grid.show(sections, next(iter(groups[0][1]), None))
        self._explain()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("escape", "f1", "ctrl+p"):
            self.dismiss(None)
        elif event.key == "enter":
            self.dismiss(self._grid.selected)
        elif rows := move_for(event.key):
            self._grid.move(rows)
            self._explain()
        else:
            return
        event.stop()
        event.prevent_default()

    def _is_called(self, key: Key, wanted: str) -> bool:
        return key.name.startswith(wanted) or fold(self.translator(key.label)).startswith(wanted)

    def _text(self, key: Key) -> str:
        return f"{key.name} {self.translator(key.label)} {self.translator(key.about)}"

    def _item(self, key: Key) -> Item[Key]:
        caps = " ".join(key.caps[:2]) or f":{key.name}"
        style = styles.QUIET if self._why_not(key) else ""
        return Item(
            [
                Text(caps, styles.KEY),
                Text(self.translator(key.label), style),
                Text(self.translator(key.about), style),
            ],
            key,
        )

    def _why_not(self, key: Key) -> Refusal | None:
        try:
            if key.verb:
                self.table.grammar[key.name].needs(self.table)
        except Refusal as refusal:
            return refusal
        return None

    def _explain(self) -> None:
        texts = []
        if key := self._grid.selected:
            refusal = self._why_not(key)
            texts = [
                Text(self.translator(refusal.message), styles.WARNING)
                if refusal
                else Text(self.translator(key.about))
            ]
            if key.verb:
                texts.append(Text(f": {usage(self.table.grammar[key.name])}", styles.QUIET))

        def drawing(width: int) -> list[Text]:
            lines = [line for text in texts for line in self._detail.wrapped(text, width - 2)]
            return [styles.rule("", width), *(Text(" ") + line for line in lines)]

        self._detail.draw(drawing)
