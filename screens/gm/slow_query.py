"""Answering `odds` and `advise` in a thread, since they can take any time."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message
from textual.widget import Widget
from textual.worker import get_current_worker

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.odds.stopping import stoppable
from aoe_tui.session.table import Reply, Table


class SlowQuery:
    """A query that starts at once, and posts `Answered` to a screen unless it is stopped.

    It works on a copy of the table, since the real one follows other writers meanwhile.
    """

    @dataclass
    class Answered(Message, bubble=False):
        """A query's reply, or its refusal or bug."""

        query: "SlowQuery"
        outcome: Reply | Exception

    def __init__(self, screen: Widget, table: Table, command: Command) -> None:
        self.line = table.format_command(command)
        work = partial(self._answer, screen, table.trial_copy(), command)
        self._worker = screen.run_worker(work, thread=True)

    def stop(self) -> None:
        """Give up the work."""
        self._worker.cancel()

    def _answer(self, screen: Widget, table: Table, command: Command) -> None:
        worker = get_current_worker()
        outcome: Reply | Exception
        try:
            with stoppable(lambda: worker.is_cancelled):
                outcome = table.do(command)
        except Exception as error:
            outcome = error
        if not worker.is_cancelled:
            screen.post_message(self.Answered(self, outcome))
