"""The queries that the rules cannot answer alone: those of the odds, and those of the log."""

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from aoe_tui.core.catalogues import Language
from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import load_state
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import AUTO
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Message
from aoe_tui.core.resuming import run_script, script_for
from aoe_tui.core.stored import Json
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.offers import DECLINE, is_answer
from aoe_tui.core.verbs.show import NOTES, SHOW, WHAT
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds import queries
from aoe_tui.odds.forecast_verbs import (
    BALANCE,
    FORECAST,
    start_balance,
    start_forecast,
)
from aoe_tui.session.history import Store
from aoe_tui.session.notes import list_notes

if TYPE_CHECKING:
    from aoe_tui.odds.balance import Balance
    from aoe_tui.odds.forecast import Forecast

RECAP = Verb("recap", (), None, query=True)

Answer: TypeAlias = tuple[Result, Sequence[Message]]


class Queries(Struct, frozen=True):
    """Answers them for a table as it stands."""

    view: View
    store: Store
    read: Callable[[str], Command]
    """Parses the line that `odds` or `advise` is about."""
    language: Language
    seed: int | None

    def answer(self, command: Command) -> Answer | None:
        """Return a query's result and lines, or None if it is one for the rules."""
        if command.verb == SHOW and keyword(command[WHAT]) == NOTES:
            return list_notes(self.store)
        answerers = {
            RECAP.name: self._recap,
            queries.ODDS.name: self._odds,
            queries.ADVISE.name: self._advise,
            FORECAST.name: self._whole_forecast,
            BALANCE: self._whole_balance,
        }
        return answerers[command.verb](command) if command.verb in answerers else None

    def forecast(self, command: Command) -> Generator["Forecast"]:
        """Start a forecast, which yields its tally after each run."""
        return start_forecast(self.view, self._without_offers(), command, self.seed)

    def balance(self, command: Command) -> Generator["Balance"]:
        """Start a balance, which yields how far it has got after each fight."""
        return start_balance(self.view, self._without_offers(), command, self.seed)

    def _odds(self, command: Command) -> Answer:
        weighed = self.read(command[queries.LINE])
        stored = self.store.head.state if is_answer(weighed.verb) else self._without_offers()
        return queries.answer_odds(self.view.game, stored, weighed)

    def _advise(self, command: Command) -> Answer:
        weighed = self.read(command[queries.LINE])
        translator = Translator(self.view.game, self.language)
        return queries.answer_advice(self.view.game, self._without_offers(), weighed, translator)

    def _whole_forecast(self, command: Command) -> Answer:
        *_, tally = self.forecast(command)
        return tally.result, tally.report

    def _whole_balance(self, command: Command) -> Answer:
        *_, balance = self.balance(command)
        return balance.result, balance.report

    def _recap(self, command: Command) -> Answer:
        from aoe_tui.recap.whole import recap_of  # Imported only now, as few runs need it.

        recap = recap_of(self.view, self.store)
        translator = Translator(self.view.game, self.language)
        result = {
            "session": recap.session,
            "public": [translator(line) for line in recap.for_table],
            "private": [translator(line) for line in recap.for_gm],
        }
        return result, recap.lines()

    def _without_offers(self) -> Json:
        """Return the saved state as it would be if any offers were declined, with middling dice."""
        game, stored = self.view.game, self.store.head.state
        if stored["pending"] is None:
            return stored
        script = script_for(game, stored, [Command(DECLINE.name, {AUTO.key: True})])
        middling = Resolver(lambda sides: sides // 2 + 1)
        ctx = ActionContext(game, load_state(game, script.start), middling)
        run_script(ctx, script, stops_at=())
        return ctx.state.saved()
