"""The part of an open campaign's screens that shows offers, and takes the keys that answer them."""

from collections.abc import Sequence

from textual.app import ComposeResult

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.offer import Pending
from aoe_tui.core.verbs.offers import DECLINE
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens import keys
from screens.base import KeyedScreen
from screens.gm.offer_panel import OfferPanel
from screens.keys import Key
from screens.terminal import TerminalApp
from widgets import styles
from widgets.grid import cursor_step

_ANSWERS = (keys.TAKE_OFFER, keys.DECLINE_OFFER)
_HARMLESS = ("pane", "skills", "mend", "copy", "write", "read-on", "show-recap")
"""A screen's own keys that work while an offer waits."""
_ALSO_IN_FOOTER = ("undo", "note", "help")


class OfferScreen(KeyedScreen):
    """A screen on which the offer panel opens by itself, whenever an action has stopped.

    Enter and Escape then answer it, unless they were typed before the GM could have seen it.
    """

    app: TerminalApp

    def __init__(self, translator: Translator, screen_keys: Sequence[Key], table: Table) -> None:
        super().__init__(translator, screen_keys)
        self.table = table
        self.offer_panel = OfferPanel(translator, table)
        self._asked: Pending | None = None
        """The stop that this screen showed last."""

    def compose_below_panes(self) -> ComposeResult:
        yield self.offer_panel

    # What a screen overrides.

    def open_form(self, command: Command) -> None:
        """Open a command's form with its values filled in."""
        raise NotImplementedError

    def run_line(self, line: str) -> None:
        """Carry out a line."""
        raise NotImplementedError

    def ask_for_defence(self) -> None:
        """Go on with an attack that is open. Only the fight's screen does."""

    # Drawing.

    def redraw(self) -> None:
        pending = self.table.state.pending
        self.set_class(pending is not None, "-offer-open")
        self.offer_panel.follow_table()
        if pending and pending != self._asked:
            self.app.question_asked()
        self._asked = pending
        super().redraw()

    def keys_in_footer(self) -> list[Key]:
        if not self.table.state.pending:
            return super().keys_in_footer()
        answers = keys.OFFER if len(self.offer_panel.offers) > 1 else _ANSWERS
        return [*answers, *(key for key in self.screen_keys if key.name in _ALSO_IN_FOOTER)]

    # Keys.

    def key_called(self, name: str) -> Key | None:
        answers = _ANSWERS if self.offer_panel.offers else ()
        return keys.find_key(answers, name) or super().key_called(name)

    def step(self, name: str) -> None:
        """Choose among several offers by single steps. Other steps are still the screen's."""
        rows = cursor_step(name)
        if abs(rows) == 1 and len(self.offer_panel.offers) > 1:
            self.offer_panel.move(rows)
        else:
            super().step(name)

    async def press(self, key: Key) -> None:
        """Do what a key is for or, if it has to wait for an answer to an offer, say so."""
        if self.table.state.pending and not self._works_at_offer(key):
            self.app.type_ahead.key_refused()
            self.show_notice([self.translator.text("stop.answer-first")], styles.WARNING)
        elif key in _ANSWERS and self.app.type_ahead.is_blind:
            self.show_notice([self.translator.text("stop.typed-ahead")], styles.WARNING)
        else:
            await super().press(key)

    def _works_at_offer(self, key: Key) -> bool:
        if not key.verb:
            return key in (*_ANSWERS, *keys.ANYWHERE) or key.name in _HARMLESS
        try:
            self.table.grammar[key.name].needs(self.table)
        except Refusal:
            return False
        return True

    def action_take_offer(self) -> None:
        """Use the selected offer."""
        self._answer(self.offer_panel.selected.command)

    def action_decline_offer(self) -> None:
        """Pass on all the offers."""
        self._answer(Command(DECLINE.name))

    def _answer(self, command: Command) -> None:
        """Carry out an answer. If it needs a player's own roll, open its form to ask for that."""
        try:
            self.run_line(self.table.format_command(command))
        except DiceOwed:
            self.open_form(command)
        else:
            self.ask_for_defence()
