"""The forecast dialog, whose figures get better as more fights are played in the background."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from time import monotonic

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.worker import get_current_worker

from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.forecast import Forecast
from aoe_tui.odds.stopping import Stopped, stoppable
from data.crash_reports import as_refusal
from screens.keys import key_name
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.lines import Lines

_SECONDS_BETWEEN_UPDATES = 0.2


class ForecastScreen(Screen[None], inherit_bindings=False):
    """Shows the latest of a series of forecasts, with a progress bar."""

    def __init__(self, translator: Translator, forecasts: Generator[Forecast], runs: int) -> None:
        super().__init__()
        self._translator = translator
        self._forecasts = forecasts
        self._runs = runs
        self._body = Lines(id="panes")

    def compose(self) -> ComposeResult:
        yield self._body

    def on_mount(self) -> None:
        """Start playing the fights."""
        self._show([], 0)
        self.run_worker(self._play_fights, thread=True)

    def on_key(self, event: events.Key) -> None:
        """Stop the forecast and close, on any of the usual keys for leaving."""
        if key_name(event) in ("escape", "enter", "q", "ctrl+c"):
            event.stop()
            self.workers.cancel_node(self)
            self.dismiss()

    def on_error_raised(self, event: ErrorRaised) -> None:
        """Show why the forecast failed, in place of its figures."""
        self._show([as_refusal(event.error).message], 0)

    def _play_fights(self) -> None:
        """Run in a thread, and update the dialog a few times a second and at the end."""
        worker = get_current_worker()
        next_update = monotonic()
        with (
            reporting_errors(self),
            suppress(Stopped),
            stoppable(lambda: worker.is_cancelled),
            closing(self._forecasts),
        ):
            for forecast in self._forecasts:
                if worker.is_cancelled:
                    return
                if forecast.runs == self._runs or monotonic() > next_update:
                    self.app.call_from_thread(self._show, forecast.report, forecast.runs)
                    next_update = monotonic() + _SECONDS_BETWEEN_UPDATES

    def _show(self, report: Sequence[Message], runs_done: int) -> None:
        translator = self._translator

        def drawing(width: int) -> list[Text]:
            lines = [styles.rule(translator.text("verb.forecast.label"), width)]
            for index, paragraph in enumerate(report):
                text = Text(translator(paragraph), styles.STRONG if index == 0 else "")
                lines.append(Text())
                lines += self._body.paragraph(text, width)
            bar = styles.meter(runs_done, self._runs, width - 2, styles.GOOD)
            progress = translator.text("forecast.progress", done=runs_done, runs=self._runs)
            return [*lines, Text(), Text(" ") + bar, Text(f" {progress}", styles.QUIET)]

        self._body.draw(drawing)
