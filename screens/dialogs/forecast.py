"""The forecast dialog, whose figures get better as more fights are played in the background."""

from collections.abc import Callable, Generator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.messages import percent, percent_at_least, percent_at_most
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.forecast import Forecast
from screens.dialogs.progress import ProgressScreen
from widgets import styles

_MAX_NAME_WIDTH = 14
_METER_WIDTH = 8
_FIGURE_WIDTH = 7
_MAX_BARS = 10
_MIN_PLOT_WIDTH = 24
_RARE = 0.01
"""The longest and the shortest runs, up to this share of each, are put with their neighbours."""


class ForecastScreen(ProgressScreen[Forecast]):
    """Shows the chance to win, who falls, and how long it takes."""

    def __init__(
        self,
        translator: Translator,
        title: str,
        forecasts: Generator[Forecast],
        runs: int,
        balance: Callable[[], None] | None,
    ) -> None:
        """`balance` opens the form that balances what is forecast, if that is one encounter."""
        super().__init__(translator, title, forecasts)
        self._runs = runs
        self._balance = balance

    def share_done(self, stage: Forecast) -> float:
        return stage.runs / self._runs

    def keys_when_finished(self) -> str:
        key = "forecast.keys-balance" if self._balance else "forecast.keys-done"
        return self.translator.text(key)

    def press(self, key: str) -> bool:
        if key != "B" or self._balance is None:
            return False
        self.close()
        self._balance()
        return True

    def lines_for(self, stage: Forecast, width: int) -> list[Text]:
        people = self._people(stage)
        left = max(line.cell_len for line in people) + 2
        if width - left >= _MIN_PLOT_WIDTH:
            pairs = zip_longest(people, self._plot(stage, width - left), fillvalue=Text())
            figures = [styles.fitted(person, left) + bar for person, bar in pairs]
        else:
            figures = [*people, Text(), *self._plot(stage, width)]
        lines = [*self.body.paragraph(self._headline(stage), width), Text(), *figures, Text()]
        for remark in stage.remarks:
            lines += self.body.paragraph(Text(self.translator(remark), styles.QUIET), width)
        return lines

    def _headline(self, forecast: Forecast) -> Text:
        low, high = forecast.win_interval
        wins = self.translator.text("forecast.wins", win=percent(forecast.win_chance))
        details = self.translator.text(
            "forecast.interval",
            low=percent_at_least(low),
            high=percent_at_most(high),
            runs=forecast.runs,
            rounds=f"{forecast.mean_rounds:.1f}",
        )
        return Text.assemble((wins, styles.STRONG), "  ", details)

    def _people(self, forecast: Forecast) -> list[Text]:
        """Return a heading and a row for each fighter: their falls, and a PC's UPs and risk."""
        falls = forecast.fall_chances
        ups = forecast.mean_ups
        lost = forecast.loss_chances
        name_width = min(_MAX_NAME_WIDTH, max(map(cell_len, falls)))
        heading = Text(" " * (name_width + 2 + _METER_WIDTH), styles.HEADING)
        for column in ("falls", "ups", "lost") if ups else ("falls",):
            heading += _figure(self.translator.text(f"forecast.{column}-column"))
        rows = [heading]
        for name, chance in falls.items():
            meter = styles.meter(round(chance * 100), 100, _METER_WIDTH, styles.WARNING)
            row = Text.assemble(" ", styles.fitted_name(name, name_width), " ", meter)
            row += _figure(percent(chance))
            if name in ups:
                row += _figure(f"{ups[name]:.1f}")
                row.append(_figure(percent(lost[name])), styles.BAD if lost[name] else "")
            rows.append(row)
        return rows

    def _plot(self, forecast: Forecast, width: int) -> list[Text]:
        """Return a heading, and a bar for each length of fight: `#` for won and `x` for not."""
        text = self.translator.text
        heading = Text.assemble(
            (f" {text('forecast.lengths')}  ", styles.HEADING),
            (f"# {text('forecast.won')}  ", styles.GOOD),
            (f"x {text('forecast.not-won')}", styles.BAD),
        )
        bars = _bars(forecast)
        label_width = max(len(label) for label, _, _ in bars)
        room = max(1, width - label_width - 8)
        longest = max(won + lost for _, won, lost in bars)
        rows = [heading]
        for label, won, lost in bars:
            row = Text.assemble(
                f" {label:>{label_width}} ",
                ("#" * round(room * won / longest), styles.GOOD),
                ("x" * round(room * lost / longest), styles.BAD),
                (f" {percent((won + lost) / forecast.runs)}", styles.QUIET),
            )
            rows.append(row)
        return rows


def _figure(text: str) -> str:
    return " " * (_FIGURE_WIDTH - cell_len(text)) + text


def _bars(forecast: Forecast) -> list[tuple[str, int, int]]:
    """Return each bar's rounds, with how many of its runs were won and how many were not."""
    lengths = sorted(forecast.lengths.elements())
    rare = int(len(lengths) * _RARE)
    shortest = lengths[rare][0]
    longest = lengths[-1 - rare][0]
    step = ceil((longest - shortest + 1) / _MAX_BARS)
    bars = []
    for start in range(shortest, longest + 1, step):
        first = lengths[0][0] if start == shortest else start
        last = lengths[-1][0] if start + step > longest else start + step - 1
        won = sum(forecast.lengths[rounds, True] for rounds in range(first, last + 1))
        lost = sum(forecast.lengths[rounds, False] for rounds in range(first, last + 1))
        bars.append((str(first) if first == last else f"{first}-{last}", won, lost))
    return bars
