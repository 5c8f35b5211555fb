"""A forecast, worked out in the background and refined in view."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from time import monotonic

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.worker import get_current_worker

from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.forecast import Forecast
from data.crash_reports import as_refusal
from screens.keys import pressed
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.lines import Lines

_SECONDS_BETWEEN_DRAWINGS = 0.2


class ForecastScreen(Screen[None], inherit_bindings=False):
    def __init__(self, translator: Translator, tallies: Generator[Forecast], runs: int) -> None:
        """Plays the first fight at once, so that one which cannot be played is refused here."""
        super().__init__()
        self._translator = translator
        self._tallies = tallies
        self._runs = runs
        self._first = next(tallies).told
        self._body = Lines(id="panes")

    def compose(self) -> ComposeResult:
        yield self._body

    def on_mount(self) -> None:
        self._show(self._first, 1)
        self.run_worker(self._refine, thread=True)

    def on_key(self, event: events.Key) -> None:
        if pressed(event) in ("escape", "enter", "q", "ctrl+c"):
            event.stop()
            self.workers.cancel_node(self)
            self.dismiss()

    def on_error_raised(self, event: ErrorRaised) -> None:
        self._show([as_refusal(event.error).message], 0)

    def _refine(self) -> None:
        worker, drawn = get_current_worker(), monotonic() - _SECONDS_BETWEEN_DRAWINGS * 0.75
        with reporting_errors(self), closing(self._tallies):
            for tally in self._tallies:
                if worker.is_cancelled:
                    return
                if tally.runs == self._runs or monotonic() - drawn > _SECONDS_BETWEEN_DRAWINGS:
                    self.app.call_from_thread(self._show, tally.told, tally.runs)
                    drawn = monotonic()

    def _show(self, told: Sequence[Message], done: int) -> None:
        translator = self._translator

        def drawing(width: int) -> Iterator[Text]:
            yield styles.rule(translator.text("verb.forecast.label"), width)
            for at, message in enumerate(told):
                text = Text(translator(message), styles.STRONG if at == 0 else "")
                yield from (
                    Text(" ") + line for line in (Text(), *self._body.wrapped(text, width - 2))
                )
            yield Text()
            yield Text(" ") + styles.meter(done, self._runs, width - 2, styles.GOOD)
            yield Text(
                f" {translator.text('forecast.progress', done=done, runs=self._runs)}", styles.QUIET
            )

        self._body.draw(lambda width: list(drawing(width)))
