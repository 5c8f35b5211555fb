"""The odds as a form draws them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from rich.text import Text

from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.queries import option_text, option_value
from widgets import styles

if TYPE_CHECKING:
    from aoe_tui.odds.advice import Option
    from aoe_tui.odds.exact import Curve
    from aoe_tui.odds.form_odds import FormOdds

OPTION_KEYS = ("f5", "f6", "f7")
_BLOCKS = " ▁▂▃▄▅▆▇█"
_TAIL = 0.001


def chance_line(translator: Translator, glance: FormOdds | None) -> Text:
    return Text("   ".join(map(translator, glance.chances)) if glance else "", styles.STRONG)


def option_line(
    translator: Translator, model: FormModel, options: Sequence[Option], width: int
) -> Text:
    """The option that spends nothing is left out if there is no room for it."""
    line = Text()
    for key, option in zip(OPTION_KEYS, options, strict=False):
        said = option_text(model.table.game, model.verb.name, option) or translator.text(
            "advice.as-is"
        )
        shown = Text.assemble(
            (key.upper(), styles.KEY),
            f" {translator(option_value(option, options))} ",
            (said, styles.QUIET),
        )
        if option.values or line.cell_len + 2 + shown.cell_len <= width:
            line += Text("  " * bool(line)) + shown
    return line


def curve_lines(curve: Curve, width: int) -> Iterator[Text]:
    """Two rows of bars over an axis, which is doubled under successes and marks the target."""
    sums = list(accumulate(curve.weights))
    first = next(at for at, below in enumerate(sums) if below > _TAIL)
    last = next(at for at, below in enumerate(sums) if below > 1 - _TAIL)
    wins = [
        2 * success > weight for success, weight in zip(curve.successes, curve.weights, strict=True)
    ]
    turn = next(
        (at for at in range(first + 1, last + 1) if curve.weights[at] and wins[at] != wins[first]),
        None,
    )
    low, high = f"{curve.low + first} ", f" {curve.low + last}"
    room, count = width - len(low) - len(high), last - first + 1
    spans = [
        range(
            first + x * count // room, first + max(x * count // room + 1, (x + 1) * count // room)
        )
        for x in range(room)
    ]
    heights = [sum(curve.weights[at] for at in span) / len(span) for span in spans]
    eighths = [round(16 * height / max(heights)) for height in heights]
    for floor in (8, 0):
        bars = (
            Text(
                _BLOCKS[max(0, min(8, each - floor))],
                styles.GOOD if wins[span[0]] else styles.QUIET,
            )
            for each, span in zip(eighths, spans, strict=True)
        )
        yield Text(" " * len(low)) + Text().join(bars)
    axis = "".join("=" if wins[span[0]] else "-" for span in spans)
    if turn is not None:
        mark = f"^{curve.low + turn - wins[first]}"
        x = min((turn - first) * room // count, room - len(mark))
        axis = axis[:x] + mark + axis[x + len(mark) :]
    yield Text(low + axis + high)
