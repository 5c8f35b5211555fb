"""The part of an open campaign's screens that answers slow queries, while play goes on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.verbs.encounters import find_encounter
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.forecast_verbs import BALANCE, DEFAULT_RUNS, ENCOUNTER, ENCOUNTERS, FORECAST, RUNS
from aoe_tui.odds.queries import ADVISE, ODDS
from aoe_tui.session.gm_table import GMTable
from aoe_tui.session.table import Reply
from data.crash_reports import as_refusal
from screens.gm.shared_screen import SharedScreen
from screens.keys import Key
from widgets import styles

if TYPE_CHECKING:
    from screens.gm.slow_query import SlowQuery


class QueryScreen(SharedScreen):
    """A screen that works out odds and advice in a thread, and a forecast in a dialog."""

    def __init__(self, translator: Translator, screen_keys: Sequence[Key], table: GMTable) -> None:
        super().__init__(translator, screen_keys, table)
        self._query: SlowQuery | None = None
        """The odds or the advice being worked out, if any."""

    # What a screen overrides.

    def show_reply(self, reply: Reply) -> None:
        """Show what a command did or answered."""
        raise NotImplementedError

    def action_prompt(self, text: str = "") -> None:
        """Open the command prompt, with this text already typed."""
        raise NotImplementedError

    # Commands.

    def run_command(self, command: Command) -> None:
        """Start a slow query, or else carry out a command and show its reply."""
        if command.verb == FORECAST.name:
            self._open_forecast(command)
        elif command.verb == BALANCE:
            self._open_balance(command)
        elif command.verb in (ODDS.name, ADVISE.name):
            self._start_query(command)
        else:
            self.show_reply(self.table.do(command))

    def _show_answer(self, reply: Reply) -> None:
        self.show_notice([self.translator(line) for line in reply.events], styles.GOOD)

    def _open_forecast(self, command: Command) -> None:
        from screens.dialogs.forecast import ForecastScreen  # It would slow every start.

        forecasts = self.table.forecast(command)
        names = [find_encounter(self.table, name).name for name in command.get(ENCOUNTERS, ())]
        title = self.translator.text("verb.forecast.label")
        balance = None
        if names:
            title = self.translator.text("forecast.title", names=names)
        if len(names) == 1:
            balance = partial(self.open_form, Command(BALANCE, {ENCOUNTER.key: names[0]}))
        runs = command.get(RUNS, DEFAULT_RUNS)
        self._close_form_and_prompt()
        self.app.push_screen(ForecastScreen(self.translator, title, forecasts, runs, balance))

    def _open_balance(self, command: Command) -> None:
        from screens.dialogs.balance import BalanceScreen  # It would slow every start.

        def apply(commands: Sequence[Command]) -> None:
            self.show_reply(self.table.do_all(commands))

        stages = self.table.balance(command)
        name = find_encounter(self.table, command[ENCOUNTER]).name
        title = self.translator.text("balance.title", name=name)
        self._close_form_and_prompt()
        self.app.push_screen(BalanceScreen(self.translator, title, stages, apply))

    def _close_form_and_prompt(self) -> None:
        self.form.close()
        self.prompt.close()

    # Odds and advice, which are worked out while play goes on.

    def _start_query(self, command: Command) -> None:
        from screens.gm.slow_query import SlowQuery  # It would slow every start.

        self._stop_query()
        self._close_form_and_prompt()
        self._query = SlowQuery(self, self.table, command)
        self.show_notice([])
        self.draw_status_and_footer()

    def _stop_query(self) -> None:
        if self._query:
            self._query.stop()
            self._query = None
            self.draw_status_and_footer()

    def on_slow_query_answered(self, event: SlowQuery.Answered) -> None:
        """Show an answer. A refused line goes back to the prompt, unless the GM is typing."""
        if event.query is not self._query:
            return
        self._stop_query()
        if isinstance(event.outcome, Reply):
            self._show_answer(event.outcome)
            return
        if not self.is_typing:
            self.action_prompt(self.shown_line(event.query.line))
        self.show_notice([self.translator(as_refusal(event.outcome).message)], styles.BAD)

    async def on_key(self, event: events.Key) -> None:
        """Stop a query on Escape. Textual calls the base class's handler for any other key."""
        if self._query and event.key == "escape":
            event.prevent_default()
            self._stop_query()
            self.show_notice([self.translator.text("screen.stopped")])

    def on_screen_suspend(self) -> None:
        """Stop a query, whose answer would not be seen."""
        self._stop_query()
