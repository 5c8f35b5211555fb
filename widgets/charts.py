"""Values over the sessions, plotted in plain characters against a limit."""

from collections.abc import Sequence
from itertools import cycle, zip_longest

from rich.text import Text

from aoe_tui.core.sheets.panels import Chart
from aoe_tui.i18n.translator import Translator
from widgets import styles
from widgets.lines import Lines

_MARKS = "ox*#@%&="
_AXIS = 7
_LEAST_HEIGHT, _MAX_HEIGHT = 6, 16


class Charts(Lines):
    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self._translator = translator
        self._charts: Sequence[Chart] = ()

    def show(self, charts: Sequence[Chart]) -> None:
        self._charts = [chart for chart in charts if chart.series]
        self.draw(self._layout)

    def on_resize(self) -> None:
        self.draw(self._layout)

    def _layout(self, width: int) -> list[Text]:
        if not self._charts or self.size.height < _LEAST_HEIGHT:
            return []
        each, height = width // len(self._charts), min(self.size.height, _MAX_HEIGHT)
        drawn = [plot(self._translator, chart, each, height) for chart in self._charts]
        rows = zip_longest(*drawn, fillvalue=Text())
        return [Text().join(styles.fitted(part, each) for part in row) for row in rows]


def plot(translator: Translator, chart: Chart, width: int, height: int) -> list[Text]:
    """Each series has a mark of its own. They stand side by side, so that none hides another."""
    rows, room, count = height - 3, width - _AXIS - 1, len(chart.series)
    last = max(session for series in chart.series for session in series.points)
    step = count + 1
    first = max(1, last - room // step + 1)
    step = max(step, min(8, room // max(last - first + 1, 4)))
    top = max(chart.limit, *(value for series in chart.series for value in series.points.values()))
    limit_row = rows - 1 - round(chart.limit / top * (rows - 1))
    cells = [
        [Text("-" if row == limit_row else " ", styles.QUIET) for _ in range(room)]
        for row in range(rows)
    ]
    legend = Text(" ")
    for place, (series, mark, colour) in enumerate(
        zip(chart.series, cycle(_MARKS), cycle(styles.SERIES))
    ):
        drawn = Text(".", styles.STRONG) if series.faint else Text(mark, colour)
        legend.append_text(drawn).append(f" {translator(series.name)}  ")
        for session, value in series.points.items():
            if session >= first and (x := (session - first) * step + place) < room:
                cells[rows - 1 - round(value / top * (rows - 1))][x] = drawn
    values = {rows - 1: 0, 0: top, limit_row: chart.limit}
    body = [
        Text.assemble((f"{values.get(row, ''):>{_AXIS - 1}}|", styles.QUIET), *cells[row])
        for row in range(rows)
    ]
    sessions = "".join(f"{session:<{step}}" for session in range(first, last + 1))
    return [
        styles.rule(translator(chart.title), width),
        *body,
        Text(" " * _AXIS + sessions, styles.QUIET),
        legend,
    ]
