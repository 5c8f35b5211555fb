"""Where the fields of a form go, and what they look like."""

from collections.abc import Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.forms.fields import YES, FormField
from aoe_tui.i18n.translator import Translator
from widgets import styles

_MIN_LABEL_WIDTH = 10
_GAP = 2
"""The spaces between two fields of a row."""
_FRAME_WIDTH = 4
"""A value's two brackets, and a space on each side."""
_NUMBER_WIDTH = 3
_KEYED_VALUE_WIDTH = 6
_POSITIONAL_VALUE_WIDTH = 10
_MAX_VALUE_WIDTH = 34


class FieldPosition(Struct, frozen=True):
    """Where a field's text is typed, in cells from the top left of the rows."""

    x: int
    y: int
    width: int


class _Label(Struct, frozen=True):
    """What stands before a field, and whether the field has to start a row."""

    text: str
    part: str
    """The name that it is a number for, which follows the text."""
    starts_row: bool
    may_join: bool
    """Whether it starts a row only to head a group, which folding may have taken away."""


def field_in_next_row(positions: Sequence[FieldPosition], active: int, step: int) -> int:
    """Return the index of the field most nearly below or above, going round at the ends."""
    here = positions[active]
    row_count = positions[-1].y + 1
    row = (here.y + step) % row_count
    in_row = [index for index, position in enumerate(positions) if position.y == row]
    return min(in_row, key=lambda index: abs(positions[index].x - here.x))


def lay_out(
    translator: Translator,
    fields: Sequence[FormField],
    active: int,
    width: int,
    typed: str = "",
    *,
    compact: bool = False,
) -> tuple[list[Text], list[FieldPosition]]:
    """Return the rows of a form and the position of each field.

    Fields flow from left to right. A row's first label is padded, so that the rows line up.
    `typed` is what the input over the active field holds, which has to fit as well.
    With `compact`, a row that is still short goes on where an argument would start a new one.
    """
    labels = _labels(translator, fields)
    leading_widths = [cell_len(label.text) for label in labels if label.starts_row]
    margin = max([_MIN_LABEL_WIDTH, *leading_widths])
    rows: list[Text] = []
    positions = []
    for index, (field, label) in enumerate(zip(fields, labels, strict=True)):
        is_active = index == active
        label_style = styles.HEADING if is_active else ""
        label_width = cell_len(label.text)
        text = field.shown(field.text, translator.language)
        value_width = _value_width(translator, field, [text, typed] if is_active else [text])
        suffix = _suffix(translator, field)
        needed = _GAP + label_width + value_width + cell_len(suffix) + _FRAME_WIDTH
        needed += cell_len(label.part)

        joins = compact and label.may_join and bool(rows) and rows[-1].cell_len < width // 2
        if not rows or (label.starts_row and not joins) or rows[-1].cell_len + needed > width:
            row = Text(" ")
            rows.append(row)
            row.append(label.text, label_style)
            row.append(" " * max(1, margin + 1 - label_width))
        else:
            row = rows[-1]
            row.append(" " * _GAP)
            row.append(_padded_label(field, label.text), label_style)
        row.append(label.part, label_style)

        if _fills_row(field, is_last=index == len(fields) - 1):
            room = width - row.cell_len - 3  # Less the brackets and the right margin.
            value_width = max(value_width, room)
        positions.append(FieldPosition(row.cell_len + 1, len(rows) - 1, value_width))
        row.append_text(_bracketed_value(field, text, value_width, is_active=is_active))
        if suffix:
            row.append(f" {suffix}", label_style if field.is_tick_box else styles.QUIET)
    return rows, positions


def _labels(translator: Translator, fields: Sequence[FormField]) -> list[_Label]:
    """Label each field. An argument with several fields is named before the first of them only."""
    labels = []
    previous: FormField | None = None
    for field in fields:
        starts_argument = previous is None or previous.argument is not field.argument
        is_lone_tick = field.is_tick_box and not field.part  # Its label comes after it.
        text = part = ""
        if starts_argument and not is_lone_tick:
            text = translator(field.argument.label)
        if field.part and not field.is_tick_box:
            part = _choice_name(translator, field, field.part.text) + " "
        follows_ticks = previous is not None and previous.prefill.ticks
        needs_row = field.prefill.ticks or follows_ticks
        starts_row = starts_argument and (field.argument.new_row or needs_row)
        is_tabular = bool(field.prefill.note and field.number)
        starts_other_side = bool(
            field.argument.prefix and previous and not previous.argument.prefix
        )
        stands_apart = needs_row or is_tabular or bool(field.part) or starts_other_side
        may_join = not (stands_apart or field.argument.value_type is TEXT)
        labels.append(_Label(text, part, starts_row, may_join))
        previous = field
    return labels


def _padded_label(field: FormField, label: str) -> str:
    """Pad a label in the middle of a row. Numbers with notes get more, so that they line up."""
    if field.prefill.note and field.number and not field.part:
        return label + " " * max(1, _MIN_LABEL_WIDTH - 1 - cell_len(label))
    return f"{label} " if label else ""


def _suffix(translator: Translator, field: FormField) -> str:
    """Return what stands after a field: a tick box's name, or a note."""
    if field.is_tick_box and field.part:
        name = _choice_name(translator, field, field.part.text)
        if field.part.note:
            return translator.text("list.noted", name=name, note=field.part.note)
        return name
    if field.is_tick_box:
        return translator(field.argument.label)
    return translator(field.prefill.note)


def _choice_name(translator: Translator, field: FormField, choice: str) -> str:
    """Return the name of one of an argument's choices: in Japanese, by its label."""
    if translator.language == "en":
        return choice
    return translator(field.argument.value_type.called(choice))


def _fills_row(field: FormField, *, is_last: bool) -> bool:
    """Whether a field is free text that takes the rest of its row."""
    argument = field.argument
    return argument.place == "rest" or (
        argument.value_type is TEXT and (argument.new_row or is_last)
    )


def _value_width(translator: Translator, field: FormField, texts: Sequence[str]) -> int:
    """Return the cells between a field's brackets: enough for these texts and the cursor."""
    if field.is_tick_box:
        return 1
    if field.number:
        usual = _NUMBER_WIDTH
    elif field.choices:
        usual = (
            max(cell_len(_choice_name(translator, field, choice.text)) for choice in field.choices)
            + 1
        )
    elif field.argument.place == "key":
        usual = _KEYED_VALUE_WIDTH
    else:
        usual = _POSITIONAL_VALUE_WIDTH
    return min(_MAX_VALUE_WIDTH, max(usual, max(map(cell_len, texts)) + 1))


def _bracketed_value(field: FormField, text: str, width: int, *, is_active: bool) -> Text:
    """Return `[x]`, `[text  ]` or, for a field with choices, `<text  >`."""
    if field.is_tick_box:
        text = "x" if field.text == YES else " "
    value = styles.fitted(Text(text), width)
    value.stylize(styles.SELECTED if is_active and field.is_tick_box else styles.STRONG)
    opening, closing = ("<", ">") if field.choices else ("[", "]")
    bracket_style = styles.HEADING if is_active else styles.QUIET
    return Text.assemble((opening, bracket_style), value, (closing, bracket_style))
