"""Charts of values over the sessions, plotted in plain characters against a limit."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from aoe_tui.core.sheets.panels import Chart, Series
from aoe_tui.i18n.translator import Translator
from widgets import styles
from widgets.lines import Lines

_MARKS = "ox*#@%&="
_AXIS_WIDTH = 7
_MIN_HEIGHT = 6
_MAX_HEIGHT = 22
_FRAME_HEIGHT = 3
"""The lines around the plot itself: the title, the session numbers and the legend."""
_MAX_STRETCHED_WIDTH = 8
"""How wide a session's column may grow to fill spare room."""
_MIN_SESSIONS = 4
"""Stretched columns leave room for at least this many sessions."""


class Charts(Lines):
    """Charts side by side. None is drawn if the widget is too low for them."""

    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self._translator = translator
        self._charts: Sequence[Chart] = ()

    def show(self, charts: Sequence[Chart]) -> None:
        """Show those of the charts that have something to plot."""
        self._charts = [chart for chart in charts if chart.series]
        self.draw(self._layout)

    def on_resize(self) -> None:
        """Draw again, since the lines depend on the height as well as the width."""
        self.draw(self._layout)

    def _layout(self, width: int) -> list[Text]:
        if not self._charts or self.size.height < _MIN_HEIGHT:
            return []
        chart_width = width // len(self._charts)
        height = min(self.size.height, _MAX_HEIGHT)
        plots = [_plot(self._translator, chart, chart_width, height) for chart in self._charts]
        lines = []
        for parts in zip_longest(*plots, fillvalue=Text()):
            lines.append(Text().join(styles.fitted(part, chart_width) for part in parts))
        return lines


def _plot(translator: Translator, chart: Chart, width: int, height: int) -> list[Text]:
    """Return the lines of one chart: its title, the plot, the session numbers and the legend."""
    plot_width = width - _AXIS_WIDTH - 1
    sessions, session_width = _sessions_in_view(chart, plot_width)
    numbers = "".join(f"{session:<{session_width}}" for session in sessions)
    legend = Text(" ")
    for index, series in enumerate(chart.series):
        legend.append_text(_mark(series, index))
        legend.append(f" {translator(series.name)}  ")
    return [
        styles.rule(translator(chart.title), width),
        *_plot_rows(chart, sessions.start, session_width, plot_width, height - _FRAME_HEIGHT),
        Text(" " * _AXIS_WIDTH + numbers, styles.QUIET),
        legend,
    ]


def _sessions_in_view(chart: Chart, width: int) -> tuple[range, int]:
    """Return the newest sessions that fit in a width, and how many cells each one gets."""
    last = max(session for series in chart.series for session in series.points)
    needed_width = len(chart.series) + 1
    first = max(1, last - width // needed_width + 1)
    sessions = range(first, last + 1)
    stretched_width = min(_MAX_STRETCHED_WIDTH, width // max(len(sessions), _MIN_SESSIONS))
    return sessions, max(needed_width, stretched_width)


def _plot_rows(
    chart: Chart, first_session: int, session_width: int, width: int, height: int
) -> list[Text]:
    """Return the axis, the dashed limit and the points, top row first.

    Within a session the series stand side by side, so that none hides another.
    """
    values = [value for series in chart.series for value in series.points.values()]
    highest = max(1, chart.limit, *values)
    bottom_row = height - 1

    def row_of(value: int) -> int:
        return bottom_row - round(value / highest * bottom_row)

    limit_row = row_of(chart.limit)
    cells = []
    for row in range(height):
        background = Text("-" if row == limit_row else " ", styles.QUIET)
        cells.append([background] * width)
    for index, series in enumerate(chart.series):
        for session, value in series.points.items():
            column = (session - first_session) * session_width + index
            if session >= first_session and column < width:
                cells[row_of(value)][column] = _mark(series, index)

    axis_labels = {bottom_row: 0, 0: highest, limit_row: chart.limit}
    lines = []
    for row in range(height):
        axis = f"{axis_labels.get(row, '')}|".rjust(_AXIS_WIDTH)
        lines.append(Text.assemble((axis, styles.QUIET), *cells[row]))
    return lines


def _mark(series: Series, index: int) -> Text:
    """Return the character that plots a series. Each has its own shape as well as its colour."""
    if series.faint:
        return Text(".", styles.STRONG)
    return Text(_MARKS[index % len(_MARKS)], styles.SERIES[index % len(styles.SERIES)])
