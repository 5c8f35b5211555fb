"""The log, newest at the bottom. Only the entries in view are read and put into words."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import entry_marks, entry_text
from aoe_tui.session.history import LogItem
from widgets import styles
from widgets.lines import Lines

_EMPHASES = {"result": styles.STRONG, "alert": styles.WARNING, "milestone": styles.HEADING}


class LogView(Lines):
    def __init__(self, translator: Translator, *, cursor: bool = False) -> None:
        super().__init__()
        self._translator = translator
        self._has_cursor = cursor
        self._unread: Iterator[LogItem] = iter(())
        self._read: list[LogItem] = []
        self._cursor = self._bottom = 0
        self._title = self._empty = self._wanted = ""

    @property
    def selected(self) -> LogItem | None:
        return self._entry(self._cursor)

    def show(
        self, newest_first: Iterator[LogItem], title: str, empty: str = "", wanted: str = ""
    ) -> None:
        """`wanted` is text to highlight."""
        self._unread, self._read = newest_first, []
        self._title, self._empty, self._wanted = title, empty, wanted
        self._cursor = self._bottom = 0
        self.draw(self._layout)

    def move(self, rows: int) -> None:
        self._entry(self._cursor - rows)
        self._cursor = max(0, min(self._cursor - rows, len(self._read) - 1))
        self._bottom = self._bottom if self._has_cursor else self._cursor
        self.draw(self._layout)

    def on_resize(self) -> None:
        self.draw(self._layout)

    def _entry(self, age: int) -> LogItem | None:
        self._read += islice(self._unread, max(0, age + 1 - len(self._read)))
        return self._read[age] if 0 <= age < len(self._read) else None

    def _layout(self, width: int) -> Sequence[Text]:
        height = max(1, self.size.height - 1)
        self._bottom = min(self._cursor, max(self._bottom, self._cursor - height))
        while self._bottom < self._cursor and self._height(width) > height:
            self._bottom += 1
        lines: list[Text] = []
        age = self._bottom
        while len(lines) < height and self._entry(age):
            lines = self._lines(age, width) + lines
            age += 1
        body = lines[-height:] or [Text(f"  {self._empty}", styles.QUIET)]
        return [styles.rule(self._title, width), *body]

    def _height(self, width: int) -> int:
        return sum(len(self._lines(age, width)) for age in range(self._bottom, self._cursor + 1))

    def _lines(self, age: int, width: int) -> list[Text]:
        logged, chosen = self._read[age], self._has_cursor and age == self._cursor
        text = self._text(logged)
        if self._wanted:
            text.highlight_words(self._wanted.split(), styles.WARNING, case_sensitive=False)
        number = Text(
            f"{logged.entry.number or '-':>3}", styles.SELECTED if chosen else styles.QUIET
        )
        lead = Text.assemble(">" if chosen else " ", number, " ")
        first, *more = self.wrapped(text, width - lead.cell_len)
        return [lead + first, *(Text(" " * lead.cell_len) + line for line in more)]

    def _text(self, logged: LogItem) -> Text:
        if logged.undone or logged.entry.kind in ("undo", "redo"):
            return Text(entry_text(self._translator, logged), styles.QUIET)
        told = (
            Text(self._translator(event), _EMPHASES.get(event.emphasis, ""))
            for event in logged.entry.events
        )
        body = Text(self._translator.templates["join.sentences"]).join(filter(None, told))
        return Text.assemble((entry_marks(self._translator, logged), styles.WARNING), body)
