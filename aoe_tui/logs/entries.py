"""One entry of the log as lines of text, and the search through entries."""

import re
from collections.abc import Callable, Iterator

from rich.cells import cell_len

from aoe_tui.core.text import fold
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.columns import GAP, Columns, WordedRow, plain_text
from aoe_tui.layout.entries import entry_marks, entry_rows, headline_index
from aoe_tui.layout.passages import HEADING_MARK, PASSAGE_BAR, Passage
from aoe_tui.session.history import LogItem

_RULE_CELLS = 78
_ROW_KEYS = ("log-row.", "passage.")
_FIELD = re.compile(r"{[^}]*}")
_LETTERS = re.compile(r"[^\W\d]+")


def entry_lines(
    translator: Translator, logged: LogItem, gutter: str = "", *, sums: bool = True
) -> Iterator[str]:
    """Yield an entry's rows as plain text, with a gutter such as its number before its headline."""
    rows = entry_rows(logged, sums=sums)
    columns = Columns(translator, rows)
    headline = headline_index(rows)
    margin = " " * len(gutter)
    for index, row in enumerate(rows):
        worded = columns.worded(row)
        prefix = gutter + entry_marks(translator, logged) if index == headline else margin
        if row.kind == "rule":
            start = f"{prefix if index == headline else ''}── {plain_text(worded.body)} "
            yield start + "─" * max(2, _RULE_CELLS - cell_len(start))
        else:
            text = _passage_text(row.passage, worded) if row.passage else row_text(worded)
            yield from (prefix + text).replace("\n", "\n" + margin).split("\n")


def _passage_text(passage: Passage, worded: WordedRow) -> str:
    """Return a passage under its heading, with a bar before each of its lines."""
    lines = [HEADING_MARK + plain_text(worded.body)] if worded.body else []
    lines += [(PASSAGE_BAR + line).rstrip() for line in passage.text.splitlines()]
    return "\n".join(lines)


def row_text(worded: WordedRow) -> str:
    """Return a row on one line, with its costs in square brackets and its sums in round ones."""
    text = plain_text([*worded.lead, *worded.body]).rstrip()
    if worded.costs:
        text += f"{GAP}[{worded.costs}]"
    if worded.sums:
        text += f"{GAP}({worded.sums})"
    return text


def entry_text(translator: Translator, logged: LogItem) -> str:
    """Return an entry's marks and rows as plain text."""
    return "\n".join(entry_lines(translator, logged))


def log_matcher(translator: Translator, query: str) -> Callable[[LogItem], bool]:
    """Return a test of whether an entry has every word of a query.

    It looks in the entry's line, in its rows, and in the full sentence of each event, so it also
    finds what the rows leave out.
    """
    words = fold(query).split()
    templates = [text for key, text in translator.templates.items() if key.startswith(_ROW_KEYS)]
    row_words = set(_LETTERS.findall(fold(_FIELD.sub(" ", " ".join(templates)))))
    # Rows are slow to word, so they are searched only for what no sentence could have.
    may_be_in_rows = {word for word in words if _could_be_in_rows(word, row_words)}

    def matches(logged: LogItem) -> bool:
        sentences = translator.sentences(logged.entry.events)
        text = fold(f"{entry_marks(translator, logged)}{sentences} {logged.entry.typed_line}")
        missing = [word for word in words if word not in text]
        if missing and may_be_in_rows.issuperset(missing):
            text = fold(entry_text(translator, logged))
            return all(word in text for word in missing)
        return not missing

    return matches


def _could_be_in_rows(word: str, row_words: set[str]) -> bool:
    """Return whether a word of a query could come from the templates of the rows."""
    for letters in _LETTERS.findall(word):
        is_part_of_one = any(letters in known for known in row_words)
        # Japanese has no space between a name and the words after it.
        runs_into_one = any(known in letters for known in row_words if not known.isascii())
        if not (is_part_of_one or runs_into_one):
            return False
    return True
