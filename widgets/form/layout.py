"""Where the boxes of a form go, and what they look like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.forms.model import YES, Box
from aoe_tui.i18n.translator import Wording
from widgets import styles

_LABEL = 10
_GAP = 2
_WIDEST = 34


@dataclass(frozen=True)
class Spot:
    """Where a box's text is typed."""

    x: int
    y: int
    width: int


def box_in_next_row(spots: Sequence[Spot], active: int, step: int) -> int:
    """The box that stands most nearly above or below, going round at the ends."""
    here = spots[active]
    row = (here.y + step) % (spots[-1].y + 1)
    return min(
        (at for at, spot in enumerate(spots) if spot.y == row), key=lambda at: abs(spots[at].x - here.x)
    )


def _translated(words: Wording, box: Box, text: str) -> str:
    """Values are typed in English, so they need saying again only in another script."""
    said = words(box.word.kind.called(text))
    return "" if said.isascii() or said == text else said


def lay_out(words: Wording, boxes: Sequence[Box], active: int, width: int) -> tuple[list[Text], list[Spot]]:
    """Boxes flow from left to right. A row's first label is padded, so that the rows line up."""
    lines, spots = [Text(" ")], []
    labelled = list(_labelled(words, boxes))
    margin = max([_LABEL, *(cell_len(label) for _, label, starts_row in labelled if starts_row)])
    for at, (box, label, starts_row) in enumerate(labelled):
        value_width = 1 if box.tick else _value_width(box)
        after = _after(words, box)
        needed = _GAP + cell_len(label) + value_width + cell_len(after) + 4
        if lines[-1].cell_len > 1 and (starts_row or lines[-1].cell_len + needed > width):
            lines.append(Text(" "))
        line = lines[-1]
        style = styles.HEADING if at == active else ""
        if line.cell_len == 1:
            line.append(label, style).append(" " * max(1, margin + 1 - cell_len(label)))
        else:
            padding = max(1, _LABEL - 1 - cell_len(label)) if box.offer.note and box.number else bool(label)
            line.append(" " * _GAP).append(label + " " * padding, style)
        if box.word.kind is TEXT and (box.word.new_row or box.word.place == "rest" or at == len(boxes) - 1):
            value_width = max(value_width, width - line.cell_len - 3)
        spots.append(Spot(line.cell_len + 1, len(lines) - 1, value_width))
        line.append_text(_value(box, value_width, active=at == active))
        line.append(f" {after}" if after else "", style if box.tick else styles.QUIET)
    return lines, spots


def _labelled(words: Wording, boxes: Sequence[Box]) -> Iterator[tuple[Box, str, bool]]:
    """Each box with what stands before it, and whether it starts a row."""
    for before, box in zip([None, *boxes], boxes, strict=False):
        leads = before is None or before.word is not box.word
        parts = [words(box.word.label)] if leads and (box.part or not box.tick) else []
        if box.part and not box.tick:
            parts.append(_translated(words, box, box.part.text) or box.part.text)
        after_ticks = before is not None and before.offer.ticks
        yield box, " ".join(parts), leads and (box.word.new_row or box.offer.ticks or after_ticks)


def _after(words: Wording, box: Box) -> str:
    if box.tick and box.part:
        name = _translated(words, box, box.part.text) or box.part.text
        return words.say("list.noted", name=name, note=box.part.note) if box.part.note else name
    if box.tick:
        return words(box.word.label)
    return words(box.offer.note) or ("" if box.part else _translated(words, box, box.text))


def _value_width(box: Box) -> int:
    usual = (
        3
        if box.number
        else max(
            (cell_len(choice.text) + 1 for choice in box.choices),
            default=10 if box.word.place != "key" else 6,
        )
    )
    return min(_WIDEST, max(usual, cell_len(box.text) + 1))


def _value(box: Box, width: int, *, active: bool) -> Text:
    inside = Text("x" if box.text == YES else " ") if box.tick else styles.fitted(Text(box.text), width)
    inside.stylize(styles.SELECTED if active and box.tick else styles.STRONG)
    opening, closing = "<>" if box.choices else "[]"
    edge = styles.HEADING if active else styles.QUIET
    return Text.assemble((opening, edge), inside, (closing, edge))
