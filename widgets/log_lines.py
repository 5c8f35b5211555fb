"""An entry of the log, or a fold, as styled lines of one width."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rich.style import Style
from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.columns import GAP, Columns, Look, Piece, WordedRow, plain_text
from aoe_tui.layout.entries import Fold, entry_marks, entry_rows, headline_index
from aoe_tui.layout.passages import HEADING_MARK, PASSAGE_BAR, Passage
from aoe_tui.session.history import LogItem
from widgets import styles

Wrap = Callable[[Text, int], list[Text]]
"""A function that breaks a text into lines of a width."""

_STYLES: dict[Look, Style | str] = {
    "plain": "",
    "result": styles.STRONG,
    "alert": styles.WARNING,
    "milestone": styles.HEADING,
    "skill": styles.SKILL,
    "fall": styles.BAD,
    "good": styles.GOOD + styles.STRONG,
    "bad": styles.BAD,
    "even": styles.STRONG,
}
_FOLD_MARK = "+ "
_MIN_BODY_CELLS = 20
_UNDER_ROW_INDENT = 9


class EntryLines:
    """An entry's lines. Rows are worded from the last one up, as far as they are needed."""

    def __init__(
        self,
        translator: Translator,
        logged: LogItem,
        width: int,
        wrap: Wrap,
        highlight: str = "",
        *,
        all_sums: bool = False,
    ) -> None:
        self._all_sums = all_sums
        self._rows = entry_rows(logged)
        self._columns = Columns(translator, self._rows)
        self._headline = headline_index(self._rows)
        self._number = logged.entry.number
        self._marks = entry_marks(translator, logged)
        self._is_quiet = logged.undone or logged.entry.kind in ("undo", "redo")
        self._width = width
        self._wrap = wrap
        self._highlight = highlight.split()
        self._upwards: dict[bool, list[Text]] = {False: [], True: []}
        """The lines made so far, the last first, by whether the entry is selected."""
        self._unmade = {selected: self._lines_upwards(selected) for selected in (False, True)}
        self._headlines: dict[bool, list[Text]] = {}

    def last_lines(self, count: int, *, selected: bool, skip: int = 0) -> list[Text]:
        """Return up to `count` lines, which end `skip` lines before the entry does."""
        made = self._upwards[selected]
        made += islice(self._unmade[selected], max(0, skip + count - len(made)))
        return made[skip : skip + count][::-1]

    def all_lines(self) -> list[Text]:
        """Return every line, as it is when the entry is not selected."""
        return list(self._lines_upwards(selected=False))[::-1]

    def headline(self, *, selected: bool) -> Text:
        """Return the line that has the entry's number."""
        return self._row_lines(self._headline, selected)[0]

    def _lines_upwards(self, selected: bool) -> Iterator[Text]:
        for index in reversed(range(len(self._rows))):
            yield from reversed(self._row_lines(index, selected))

    def _row_lines(self, index: int, selected: bool) -> list[Text]:
        if index != self._headline:
            return self._make_lines(index, selected)
        if selected not in self._headlines:
            self._headlines[selected] = self._make_lines(index, selected)
        return self._headlines[selected]

    def _make_lines(self, index: int, selected: bool) -> list[Text]:
        row = self._rows[index]
        worded = self._columns.worded(row)
        gutter = _gutter(self._number, selected)
        if index == self._headline:
            prefix = Text.assemble(gutter, (self._marks, styles.WARNING))
        else:
            prefix = Text("" if row.kind == "rule" else " " * gutter.cell_len)
        if row.kind == "rule":
            lines = [prefix + styles.rule(plain_text(worded.body), self._width - prefix.cell_len)]
        elif row.passage:
            lines = self._passage_lines(prefix, gutter.cell_len, worded, row.passage)
        else:
            lines = self._hanging(prefix + self._styled(worded.lead), self._styled(worded.body))
            margin = Text(" " * (gutter.cell_len + len(worded.lead[0].text)) + 2 * GAP)
            self._add_asides(lines, worded, margin, selected)
        if self._highlight:
            for line in lines:
                line.highlight_words(self._highlight, styles.FOUND, case_sensitive=False)
        return lines

    def _passage_lines(
        self, prefix: Text, indent: int, worded: WordedRow, passage: Passage
    ) -> list[Text]:
        """Return a passage under its heading or its marks, with a bar down its left side."""
        bar = self._styled([Piece(PASSAGE_BAR, "milestone")])
        margin = Text(" " * indent)
        lines = []
        if worded.body:
            mark = self._styled([Piece(HEADING_MARK, "milestone")])
            lines = self._hanging(prefix + mark, self._styled(worded.body))
        elif prefix.cell_len > indent or not passage.text:
            lines = [prefix]
        if passage.text:
            room = self._width - indent - bar.cell_len
            for line in self._wrap(self._styled([Piece(passage.text)]), room):
                lines.append((margin if lines else prefix) + bar + line)
        return lines

    def _add_asides(
        self, lines: list[Text], worded: WordedRow, margin: Text, selected: bool
    ) -> None:
        """Add the costs at the right, and the sums if they fit or the entry is selected."""
        _, _, sums, costs = worded
        width = self._width - 1
        side = Text(costs, styles.QUIET)
        costs_fit = lines[0].cell_len + len(GAP) + side.cell_len <= width
        room = width - lines[-1].cell_len
        if costs and costs_fit and len(lines) == 1:
            room -= len(GAP) + side.cell_len
        if sums:
            working = Text(sums, styles.QUIET)
            if len(GAP) + working.cell_len <= room:
                lines[-1] = Text.assemble(lines[-1], GAP, working)
            elif selected or self._all_sums:
                lines += self._hanging(margin, working)
        if costs and costs_fit:
            lines[0] = styles.at_both_ends(lines[0], side, width)
        elif costs:
            lines += self._hanging(margin, side)

    def _hanging(self, prefix: Text, body: Text) -> list[Text]:
        """Wrap a text after a prefix. If that leaves too little room, the text goes under it."""
        room = self._width - prefix.cell_len
        if body.cell_len <= room and "\n" not in body.plain:
            return [prefix + body]
        if room < _MIN_BODY_CELLS:
            margin = Text(" " * min(_UNDER_ROW_INDENT, self._width // 4))
            lines = self._wrap(body, self._width - margin.cell_len)
            return [*self._wrap(prefix, self._width), *(margin + line for line in lines)]
        first, *rest = self._wrap(body, room)
        indent = Text(" " * prefix.cell_len)
        return [prefix + first, *(indent + line for line in rest)]

    def _styled(self, pieces: Sequence[Piece]) -> Text:
        text = Text()
        for piece in pieces:
            text.append(piece.text, styles.QUIET if self._is_quiet else _STYLES[piece.look])
        return text


class FoldLines:
    """The one line of a fold."""

    def __init__(self, translator: Translator, fold: Fold, width: int) -> None:
        self._number = fold.oldest_first[0].entry.number
        self._text = Text(_FOLD_MARK + translator(fold.summary), styles.QUIET)
        self._width = width

    def last_lines(self, count: int, *, selected: bool, skip: int = 0) -> list[Text]:
        """Return the line, unless it is skipped or none is asked for."""
        return [self.headline(selected=selected)][skip : skip + count]

    def headline(self, *, selected: bool) -> Text:
        """Return the line."""
        return styles.fitted(_gutter(self._number, selected) + self._text, self._width)


def _gutter(number: int, selected: bool) -> Text:
    """Return an entry's number, after the cursor if it is selected. The players' have none."""
    shown = f"{number or '-':>3}"
    if selected:
        return Text.assemble(">", (shown, styles.SELECTED), " ")
    return Text.assemble((f" {shown} ", styles.QUIET))
