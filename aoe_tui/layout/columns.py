"""Rows in words, with their names and outcomes in columns of terminal cells."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from rich.cells import cell_len

from aoe_tui.core.events.parts import Verdict
from aoe_tui.core.events.story import Said
from aoe_tui.core.messages import Displayable
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.passages import Passage
from aoe_tui.layout.rows import Row

Look: TypeAlias = Literal[
    "plain", "result", "alert", "milestone", "skill", "fall", "good", "bad", "even"
]
"""How a piece stands out: an event's emphasis, a skill's name, a fall, or a verdict's tone."""

SKILL_MARK = "└ "
GAP = "  "
_INDENT = "  "
_MAX_INDENTS = 8
"""Anything deeper is indented no further, so that a long chain of skills still has room."""
_MIN_NAME_CELLS = 8
_MAX_NAME_CELLS = 20
_MIN_VERDICT_CELLS = 6


class Piece(NamedTuple):
    """Some text with one look."""

    text: str
    look: Look = "plain"


class WordedRow(NamedTuple):
    """A row in words. If `body` is wrapped, its lines start where `lead` ends."""

    lead: list[Piece]
    body: list[Piece]
    sums: str
    costs: str


def verdict_text(translator: Translator, verdict: Verdict) -> str:
    """Return a verdict in capitals, which set it off where there is no colour."""
    return translator.text(verdict.key).upper()


class Columns:
    """Words the rows of one entry, so that its names and outcomes line up."""

    def __init__(self, translator: Translator, rows: Sequence[Row]) -> None:
        self._translator = translator
        results = [row for row in rows if row.kind == "result"]
        names = {row.who.name for row in results if row.who}
        verdicts = {row.verdict for row in results if row.verdict}
        widths = [cell_len(name) for name in names]
        fitting = [width for width in widths if width <= _MAX_NAME_CELLS]
        self._name_cells = max([_MIN_NAME_CELLS, *fitting])
        widths = [cell_len(verdict_text(translator, verdict)) for verdict in verdicts]
        self._verdict_cells = max([_MIN_VERDICT_CELLS, *widths])
        self._verdict_depths = {row.depth for row in results if row.verdict}

    def worded(self, row: Row) -> WordedRow:
        """Return one of the rows in words. Of a passage, that is only its heading."""
        translator = self._translator
        if row.passage:
            return WordedRow([Piece("")], self._heading(row.passage), "", "")
        if isinstance(row.event, Said):
            speaker = Piece(translator.text("passage.speaker", who=row.event.who), "result")
            speech = Piece(translator.text("passage.speech", text=row.event.text))
            return WordedRow([Piece(""), speaker], [speech], "", "")
        return self._in_columns(row)

    def _in_columns(self, row: Row) -> WordedRow:
        translator = self._translator
        cells = row.cells
        indent = _INDENT * min(row.depth, _MAX_INDENTS)
        if row.kind == "skill" and row.depth:
            indent += SKILL_MARK
        lead = [Piece(indent)]
        body = []
        name = cells.name.name if cells.name else ""
        verdict = Piece("")
        if cells.verdict:
            verdict = Piece(verdict_text(translator, cells.verdict), cells.verdict.tone)
        words = Piece(self._joined(cells.words, "comma"), _look_of(row.inline or row))
        if row.kind == "result":
            if name:
                lead.append(Piece(name + _padding(name, self._name_cells)))
            if row.depth in self._verdict_depths:
                lead += [verdict, Piece(_padding(verdict.text, self._verdict_cells))]
            body.append(words)
        elif row.kind == "action" and verdict.text:
            body += [words, Piece(GAP), verdict]
        else:
            if cells.skill is not None:
                body.append(Piece(translator.text("log-row.lead", lead=cells.skill), "skill"))
            for piece in (Piece(name), verdict):
                if piece.text:
                    body += [piece, Piece(GAP)]
            body.append(words)
        sums = self._joined(cells.sums, "sums")
        return WordedRow(lead, body, sums, self._joined(cells.costs, "comma"))

    def _heading(self, passage: Passage) -> list[Piece]:
        pieces = []
        if passage.heading:
            pieces.append(Piece(self._translator(passage.heading), "milestone"))
        if passage.audience:
            pieces += [Piece(" "), Piece(self._translator(passage.audience), "alert")]
        return pieces

    def _joined(self, values: Sequence[Displayable], separator: str) -> str:
        return self._translator.templates[f"join.{separator}"].join(map(self._translator, values))


def plain_text(pieces: Sequence[Piece]) -> str:
    """Return pieces without their looks."""
    return "".join(piece.text for piece in pieces)


def _padding(text: str, cells: int) -> str:
    return " " * (cells - cell_len(text)) + GAP


def _look_of(row: Row) -> Look:
    if row.is_fall:
        return "fall"
    if row.kind == "skill":
        return "skill"
    if row.kind == "action":
        return "result"
    return "plain" if row.verdict else row.event.emphasis
