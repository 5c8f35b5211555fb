"""Where the boxes of a form go, and what they look like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.forms.model import YES, FormField
from aoe_tui.i18n.translator import Translator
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


def field_in_next_row(spots: Sequence[Spot], active: int, step: int) -> int:
    """The box that stands most nearly above or below, going round at the ends."""
    here = spots[active]
    row = (here.y + step) % (spots[-1].y + 1)
    return min(
        (at for at, spot in enumerate(spots) if spot.y == row),
        key=lambda at: abs(spots[at].x - here.x),
    )


def _translated(translator: Translator, field: FormField, text: str) -> str:
    """Values are typed in English, so they need saying again only in another script."""
    said = translator(field.argument.value_type.called(text))
    return "" if said.isascii() or said == text else said


def lay_out(
    translator: Translator, fields: Sequence[FormField], active: int, width: int
) -> tuple[list[Text], list[Spot]]:
    """Boxes flow from left to right. A row's first label is padded, so that the rows line up."""
    lines, spots = [Text(" ")], []
    labelled = list(_labelled(translator, fields))
    margin = max([_LABEL, *(cell_len(label) for _, label, starts_row in labelled if starts_row)])
    for at, (field, label, starts_row) in enumerate(labelled):
        value_width = 1 if field.tick else _value_width(field)
        after = _after(translator, field)
        needed = _GAP + cell_len(label) + value_width + cell_len(after) + 4
        if lines[-1].cell_len > 1 and (starts_row or lines[-1].cell_len + needed > width):
            lines.append(Text(" "))
        line = lines[-1]
        style = styles.HEADING if at == active else ""
        if line.cell_len == 1:
            line.append(label, style).append(" " * max(1, margin + 1 - cell_len(label)))
        else:
            padding = (
                max(1, _LABEL - 1 - cell_len(label))
                if field.prefill.note and field.number
                else bool(label)
            )
            line.append(" " * _GAP).append(label + " " * padding, style)
        if field.argument.value_type is TEXT and (
            field.argument.new_row or field.argument.place == "rest" or at == len(fields) - 1
        ):
            value_width = max(value_width, width - line.cell_len - 3)
        spots.append(Spot(line.cell_len + 1, len(lines) - 1, value_width))
        line.append_text(_value(field, value_width, active=at == active))
        line.append(f" {after}" if after else "", style if field.tick else styles.QUIET)
    return lines, spots


def _labelled(
    translator: Translator, fields: Sequence[FormField]
) -> Iterator[tuple[FormField, str, bool]]:
    """Each box with what stands before it, and whether it starts a row."""
    for before, field in zip([None, *fields], fields, strict=False):
        leads = before is None or before.argument is not field.argument
        parts = (
            [translator(field.argument.label)] if leads and (field.part or not field.tick) else []
        )
        if field.part and not field.tick:
            parts.append(_translated(translator, field, field.part.text) or field.part.text)
        after_ticks = before is not None and before.prefill.ticks
        yield (
            field,
            " ".join(parts),
            leads and (field.argument.new_row or field.prefill.ticks or after_ticks),
        )


def _after(translator: Translator, field: FormField) -> str:
    if field.tick and field.part:
        name = _translated(translator, field, field.part.text) or field.part.text
        return (
            translator.text("list.noted", name=name, note=field.part.note)
            if field.part.note
            else name
        )
    if field.tick:
        return translator(field.argument.label)
    return translator(field.prefill.note) or (
        "" if field.part else _translated(translator, field, field.text)
    )


def _value_width(field: FormField) -> int:
    usual = (
        3
        if field.number
        else max(
            (cell_len(choice.text) + 1 for choice in field.choices),
            default=10 if field.argument.place != "key" else 6,
        )
    )
    return min(_WIDEST, max(usual, cell_len(field.text) + 1))


def _value(field: FormField, width: int, *, active: bool) -> Text:
    inside = (
        Text("x" if field.text == YES else " ")
        if field.tick
        else styles.fitted(Text(field.text), width)
    )
    inside.stylize(styles.SELECTED if active and field.tick else styles.STRONG)
    opening, closing = "<>" if field.choices else "[]"
    edge = styles.HEADING if active else styles.QUIET
    return Text.assemble((opening, edge), inside, (closing, edge))
