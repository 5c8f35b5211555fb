"""A dialog for work that goes on in the background, and shows how far it has got."""

from collections.abc import Generator
from contextlib import closing, suppress
from time import monotonic
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.worker import get_current_worker

from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.stopping import Stopped, stoppable
from data.crash_reports import as_refusal
from screens.footer import NewsLine
from screens.keys import key_name
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.lines import Lines

T = TypeVar("T")

_SECONDS_BETWEEN_UPDATES = 0.2
_PAGE_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class ProgressScreen(Screen[None], Generic[T], inherit_bindings=False):
    """Shows the latest stage of some work above a progress bar. Closing it stops the work."""

    def __init__(self, translator: Translator, title: str, stages: Generator[T]) -> None:
        super().__init__()
        self.translator = translator
        self.body = Lines(id="panes")
        self.finished: T | None = None
        """The last stage, once the work has come to its end."""
        self._title = title
        self._stages = stages
        self._news = NewsLine()
        self._footer = Lines(id="notice")
        self._lines: list[Text] = []
        self._top = 0

    def lines_for(self, stage: T, width: int) -> list[Text]:
        """Return what to show of a stage."""
        raise NotImplementedError

    def share_done(self, stage: T) -> float:
        """Return how much of the work a stage is, from 0 to 1."""
        raise NotImplementedError

    def keys_when_finished(self) -> str:
        """Return what the last line says once the work is done."""
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Answer a key of the dialog's own, and return whether it was one."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.body, self._news, self._footer)

    def on_mount(self) -> None:
        """Start the work."""
        self._draw(0)
        self.run_worker(self._work, thread=True)

    def on_key(self, event: events.Key) -> None:
        """Scroll, answer the dialog's own keys, or stop and close."""
        key = key_name(event)
        if key in _PAGE_STEPS:
            self._top += _PAGE_STEPS[key]
            self.body.draw(self._visible_lines)
        elif not self.press(key):
            if key not in ("escape", "enter", "q", "ctrl+c"):
                return
            self.close()
        event.stop()

    def close(self) -> None:
        """Stop the work, and leave."""
        self.workers.cancel_node(self)
        self.dismiss()

    def on_error_raised(self, event: ErrorRaised) -> None:
        """Show why the work failed in place of its figures, or above them if they are finished."""
        reason = Text(self.translator(as_refusal(event.error).message), styles.BAD)
        self._lines = [Text(), *self.body.paragraph(reason, self.size.width)]
        self._top = 0
        if self.finished is None:
            self._draw(None, self.translator.text("forecast.keys-done"))
        else:
            self._lines += [Text(), *self.lines_for(self.finished, self.size.width)]
            self._draw(None, self.keys_when_finished())

    def _work(self) -> None:
        """Run in a thread, and update the dialog a few times a second and at the end."""
        worker = get_current_worker()
        next_update = monotonic()
        with (
            reporting_errors(self),
            suppress(Stopped),
            stoppable(lambda: worker.is_cancelled),
            closing(self._stages),
        ):
            for stage in self._stages:
                if worker.is_cancelled:
                    return
                if monotonic() >= next_update:
                    self.app.call_from_thread(self._show, stage)
                    next_update = monotonic() + _SECONDS_BETWEEN_UPDATES
            self.app.call_from_thread(self._finish, stage)

    def _show(self, stage: T) -> None:
        """Lay a stage out at once, while the thread that changes it is waiting."""
        self._lines = self.lines_for(stage, self.size.width)
        self._draw(self.share_done(stage))

    def _finish(self, stage: T) -> None:
        self.finished = stage
        self.on_resize()

    def on_resize(self) -> None:
        """Lay the finished work out again. Work that goes on is soon laid out anyway."""
        if self.finished is not None:
            self._lines = self.lines_for(self.finished, self.size.width)
            self._draw(None, self.keys_when_finished())

    def _draw(self, share_done: float | None, keys: str = "") -> None:
        def footer(width: int) -> list[Text]:
            if share_done is None:
                return [Text(f" {keys}", styles.QUIET)]
            hint = Text(f" {self.translator.text('forecast.keys-running')}", styles.QUIET)
            bar = styles.meter(round(share_done * 100), 100, width - hint.cell_len - 2, styles.GOOD)
            return [Text.assemble(" ", bar, hint)]

        self.body.draw(self._visible_lines)
        self._footer.draw(footer)

    def _visible_lines(self, width: int) -> list[Text]:
        room = self.size.height - 2 - self._news.size.height
        self._top = max(0, min(self._top, len(self._lines) - room))
        title = self._title
        if len(self._lines) > room:
            title = self.translator.text("forecast.scrolls", title=title)
        return [styles.rule(title, width), *self._lines[self._top :]]
