"""The lines in which a form shows its command's chances, and suggests what to spend."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from aoe_tui.core.messages import percent
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.advice_words import option_on_form
from aoe_tui.odds.queries import describe_option_odds
from widgets import styles

if TYPE_CHECKING:
    from aoe_tui.odds.clue_odds import DepthOdds
    from aoe_tui.odds.curve import Curve
    from aoe_tui.odds.form_odds import FormOdds
    from aoe_tui.odds.options import Option

OPTION_KEYS = ("f5", "f6", "f7")
"""The keys that take the suggested options, in the order that those are shown."""

_MAX_OPTION_LINES = 2
_OPTION_GAP = "   "

_BLOCKS = " ▁▂▃▄▅▆▇█"
_EIGHTHS_PER_ROW = 8
_BAR_ROWS = 2
_CURVE_HEIGHT = _BAR_ROWS + 1
_TAIL_CHANCE = 0.001
"""The share of rolls at each end of a curve that is too rare to draw."""


def odds_lines(
    translator: Translator,
    model: FormModel,
    odds: FormOdds | None,
    options: Sequence[Option],
    width: int,
) -> list[Text]:
    """Return a check's curve, the chances, and the suggested options.

    A verb that has odds always gets as many lines, so that the form does not jump as they arrive.
    """
    verb = model.verb
    if not verb.odds_measure:
        return []
    if model.command.values.get("clue"):
        lines = _depth_lines(translator, odds.depths if odds else (), width)
        lines += _option_lines(translator, model, options, width)
        return [styles.fitted(line, width) for line in lines]
    lines = []
    chances = Text(style=styles.STRONG)
    if odds:
        chances.append("   ".join(map(translator, odds.chances)))
    if verb.name == "check":
        if odds and odds.curve:
            lines += _curve_lines(odds.curve, width)
        else:
            lines += [Text()] * _CURVE_HEIGHT
        party = translator.text("odds.party", chances=odds.party) if odds and odds.party else ""
        chances.append(f"   {party}", Style(bold=False))
    lines.append(chances)
    lines += _option_lines(translator, model, options, width)
    return [styles.fitted(line, width) for line in lines]


def _depth_lines(translator: Translator, depths: Sequence[DepthOdds], width: int) -> list[Text]:
    """Return a table with a column for each roller, and a row for each depth of a clue."""
    lines = []
    if depths and (names := list(depths[0].chances)):
        captions = [translator(row.depth) for row in depths]
        margin = max(map(cell_len, captions)) + 1
        column = min(
            max(cell_len("100%"), *map(cell_len, names)), (width - margin) // len(names) - 1
        )
        lines.append(_table_row("", margin, names, column))
        for caption, row in zip(captions, depths, strict=True):
            chances = [percent(row.chances[name]) if name in row.chances else "-" for name in names]
            lines.append(_table_row(caption, margin, chances, column))
    return lines + [Text()] * (_CURVE_HEIGHT - len(lines))


def _table_row(caption: str, margin: int, cells: Sequence[str], column: int) -> Text:
    fitted = [styles.fitted_name(cell, column, styles.STRONG) for cell in cells]
    return Text(" ").join([styles.fitted(Text(caption), margin), *fitted])


def _option_lines(
    translator: Translator, model: FormModel, options: Sequence[Option], width: int
) -> list[Text]:
    """List the options after their keys. One that spends nothing is left out if it does not fit."""
    if not model.verb.spending:
        return []
    line_count = _MAX_OPTION_LINES if len(model.spending_keys) > 1 else 1
    lines = [Text() for _ in range(line_count)]
    row = 0
    for key, option in zip(OPTION_KEYS, options, strict=False):
        odds = describe_option_odds(option, options)
        advice = option_on_form(model.verb, option, odds, model.table.saved_names)
        text = Text.assemble((key.upper(), styles.KEY), f" {translator(advice)}{_OPTION_GAP}")
        room = width + len(_OPTION_GAP) - text.cell_len
        if lines[row] and lines[row].cell_len > room and row + 1 < line_count:
            row += 1
        if option.values or lines[row].cell_len <= room:
            lines[row].append_text(text)
    for line in lines:
        line.rstrip()
    return lines


def _curve_lines(curve: Curve, width: int) -> list[Text]:
    """Draw how likely each total is, over an axis that is `=` under successes and marks the target.

    Totals are handled by their index in the curve, so the total itself is `curve.low + index`.
    """
    shown = _likely_indexes(curve)
    succeeds = [
        2 * success > weight for success, weight in zip(curve.successes, curve.weights, strict=True)
    ]
    low_label = f"{curve.low + shown.start} "
    high_label = f" {curve.low + shown.stop - 1}"
    columns = _share_between_columns(shown, width - len(low_label) - len(high_label))
    column_succeeds = [succeeds[column.start] for column in columns]

    heights = []
    for column in columns:
        heights.append(sum(curve.weights[index] for index in column) / len(column))
    indent = Text(" " * len(low_label))
    lines = [indent + row for row in _bar_rows(heights, column_succeeds)]

    axis = "".join("=" if success else "-" for success in column_succeeds)
    axis = _with_target(axis, curve, shown, succeeds)
    return [*lines, Text(low_label + axis + high_label)]


def _likely_indexes(curve: Curve) -> range:
    """Return the indexes of the curve without its two tails."""
    cumulative = list(accumulate(curve.weights))
    first = next(index for index, chance in enumerate(cumulative) if chance > _TAIL_CHANCE)
    last = next(index for index, chance in enumerate(cumulative) if chance > 1 - _TAIL_CHANCE)
    return range(first, last + 1)


def _share_between_columns(indexes: range, column_count: int) -> list[range]:
    """Return the indexes that each column covers. With columns to spare, neighbours share one."""
    columns = []
    for column in range(column_count):
        start = indexes.start + column * len(indexes) // column_count
        stop = indexes.start + (column + 1) * len(indexes) // column_count
        columns.append(range(start, max(start + 1, stop)))
    return columns


def _bar_rows(heights: Sequence[float], succeeds: Sequence[bool]) -> list[Text]:
    """Draw a bar for each height, top row first, scaled so that the tallest fills the rows."""
    tallest = max(heights, default=1)
    bars = [round(_BAR_ROWS * _EIGHTHS_PER_ROW * height / tallest) for height in heights]
    rows = []
    for rows_below in reversed(range(_BAR_ROWS)):
        row = Text()
        for eighths, success in zip(bars, succeeds, strict=True):
            eighths_in_row = eighths - rows_below * _EIGHTHS_PER_ROW
            block = _BLOCKS[max(0, min(eighths_in_row, _EIGHTHS_PER_ROW))]
            row.append(block, styles.GOOD if success else styles.QUIET)
        rows.append(row)
    return rows


def _with_target(axis: str, curve: Curve, shown: range, succeeds: Sequence[bool]) -> str:
    """Write `^` and the target on the axis where the outcome first changes, if it does."""
    low_totals_succeed = succeeds[shown.start]
    for index in shown:
        if curve.weights[index] and succeeds[index] != low_totals_succeed:
            target = curve.low + index
            if low_totals_succeed:
                target -= 1  # The target of a roll-under is the last total that succeeds.
            mark = f"^{target}"
            column = (index - shown.start) * len(axis) // len(shown)
            column = min(column, len(axis) - len(mark))
            return axis[:column] + mark + axis[column + len(mark) :]
    return axis
