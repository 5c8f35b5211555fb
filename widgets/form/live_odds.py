"""Working out a form's odds and suggested options in a thread, while the GM types."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import sleep
from typing import TYPE_CHECKING

from textual.message import Message
from textual.widget import Widget
from textual.worker import get_current_worker

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.forms.model import FormModel
from aoe_tui.odds.stopping import Stopped, stoppable
from aoe_tui.session.table import Table
from widgets.errors import reporting_errors

if TYPE_CHECKING:
    from aoe_tui.odds.form_odds import FormOdds
    from aoe_tui.odds.options import Option

_TYPING_PAUSE_SECONDS = 0.08


class LiveOdds:
    """A form's latest odds and options. The form is sent `Computed` when there are new ones."""

    @dataclass
    class Computed(Message, bubble=False):
        """A result from the thread. `options` is None while those are still to come."""

        command: Command
        odds: FormOdds | None
        options: Sequence[Option] | None

    def __init__(self, form: Widget) -> None:
        self.odds: FormOdds | None = None
        self.options: Sequence[Option] = ()
        self._form = form
        self._command: Command | None = None
        """The last command whose odds were asked for."""

    def clear(self) -> None:
        """Forget the last form's odds."""
        self.odds = None
        self.options = ()
        self._command = None

    def ask_again(self) -> None:
        """Have the next `ask` work the odds out even for the same command, as the table changed."""
        self._command = None

    def ask(self, model: FormModel) -> None:
        """Start on the odds of a form's command, if it has any and has changed."""
        if model.verb.odds_measure and self._command != model.command:
            self._command = model.command
            work = partial(self._compute, model.table, model.command)
            self._form.run_worker(work, exclusive=True, thread=True)

    def take(self, result: Computed) -> None:
        """Keep a result. The old options stay until the new ones come."""
        self.odds = result.odds
        if result.options is not None:
            self.options = result.options

    def _compute(self, table: Table, command: Command) -> None:
        """Work out the odds and then the options, once typing pauses."""
        worker = get_current_worker()
        state = table.store.head.state
        sleep(_TYPING_PAUSE_SECONDS)
        if worker.is_cancelled:
            return
        from aoe_tui.odds.form_odds import form_odds, suggestions  # It would slow every start.

        form = self._form
        with reporting_errors(form), suppress(Stopped), stoppable(lambda: worker.is_cancelled):
            odds = form_odds(table.game, state, command)
            form.post_message(self.Computed(command, odds, None))
            options = suggestions(table.game, state, command, lambda: not worker.is_cancelled)
            form.post_message(self.Computed(command, odds, options))
