"""The part of an open campaign's screens that shows what players and scripts have done."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.gm_table import GMTable
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.overtaking import Arrival, Overtaken
from aoe_tui.session.table import Table
from screens.gm.offer_screen import OfferScreen
from screens.keys import Key
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors

_MIN_UNDO_HINT_WIDTH = 14
_CHOSEN_BY_STATE = ("step", "publish", "play", "skip")
"""The keys whose effect any change can alter, and not only a move in the fight."""


class SharedScreen(OfferScreen):
    """A screen that follows other writers, and refuses a key that was meant for what it showed."""

    table: GMTable
    SHOWS_LOG: ClassVar[bool] = False
    """Whether the log is in view, so that an action's events need no notice."""

    def __init__(self, translator: Translator, screen_keys: Sequence[Key], table: GMTable) -> None:
        super().__init__(translator, screen_keys, table)
        self._own_notice: tuple[Sequence[str], Style] = ((), styles.STRONG)
        """What the GM's own key had to say, which others' news follows and never replaces."""
        self._changed_form: Arrival | None = None
        """The last arrival that changed the open form's command."""

    # What a screen overrides.

    def after_others(self) -> None:
        """Catch up with others' actions, and leave the GM's place on the screen as it is."""
        self.redraw()

    def follow_turn(self) -> None:
        """Move the cursor to whoever is next, now that someone else has moved play on."""

    # Drawing.

    def show_arrivals(self) -> None:
        """Draw whatever others have done that is not yet on the screen."""
        new = [arrival for arrival in self.table.arrivals if not arrival.is_drawn]
        if not new:
            return
        for arrival in new:
            arrival.is_drawn = True
            self.app.when_seen(arrival.seen_from)
        if changes := [arrival for arrival in new if arrival.changes_state]:
            self._update_form(changes[-1])
        if not (self.SHOWS_LOG or self.form.model):
            paragraphs, style = self._own_notice
            news = self.translator.sentences(new[-1].entries[-1].events)
            super().show_notice([*paragraphs, news], style)
        self.after_others()
        if any(arrival.before_move for arrival in new):
            self.follow_turn()

    def show_notice(self, paragraphs: Sequence[str], style: Style = styles.STRONG) -> None:
        self._own_notice = (paragraphs, style if paragraphs else styles.STRONG)
        super().show_notice(paragraphs, style)

    def with_news(self, left: Text, width: int, *, names_undo: bool) -> Text:
        """Return a status line that ends with others' last action, and what `z` would undo."""
        arrivals = self.table.arrivals
        undo = self.table.store.head.undo if names_undo else 0
        room = max(width // 2 if arrivals else _MIN_UNDO_HINT_WIDTH, width - left.cell_len - 3)
        if arrivals and arrivals[-1].entries[-1].number != undo:
            right = Text(self.translator(arrivals[-1].news), styles.WARNING)
            after = ""
            if undo:
                after = "  " + self.translator.text("others.undoes-number", number=undo)
            right.truncate(room - Text(after).cell_len, overflow="ellipsis")
            right = Text.assemble(right, (after, styles.QUIET))
        elif undo:
            right = Text(self._undo_hint(undo), styles.WARNING if arrivals else styles.QUIET)
            right.truncate(room, overflow="ellipsis")
        elif names_undo:
            right = Text(style=styles.QUIET)
        else:
            return styles.fitted(left, width)
        return styles.at_both_ends(left, right + " ", width)

    def shown_line(self, line: str) -> str:
        """Return a logged line as the GM would type it in the current language."""
        return self.table.shown_line(line, self.translator.language)

    def _undo_hint(self, number: int) -> str:
        entry = self.table.store.entry(number)
        line = self.shown_line(entry.headline)
        if entry.by:
            return self.translator.text("others.undoes", number=number, who=entry.by, line=line)
        return self.translator.text("screen.undoes", number=number, line=line)

    # Keys.

    async def press(self, key: Key) -> None:
        """Do what a key is for, unless it does what comes next, and that has changed unseen."""
        overtaking = [arrival for arrival in self.table.unseen if _redirects(arrival, key)]
        if overtaking:
            self.post_message(ErrorRaised(Overtaken(overtaking[-1])))
        else:
            await super().press(key)

    def on_error_raised(self, event: ErrorRaised) -> None:
        """Draw what overtook a command. Textual then calls the base's handler, which says so."""
        if isinstance(event.error, Overtaken):
            self.show_arrivals()
            self.follow_turn()

    # Forms.

    def open_form(self, command: Command, opens_on: Sequence[str] = ()) -> None:
        """Open a command's form with its values filled in. Refuse a verb that cannot be used."""
        verb = self.table.grammar[command.verb]
        verb.needs(self.table)
        model = FormModel(self.table, verb, command.values, opens_on)
        self._changed_form = None
        for arrival in self.table.unseen:
            if arrival.before_move:
                as_seen = Table(MemoryStore(arrival.before_move, self.table.store))
                if FormModel(as_seen, verb, command.values).command != model.command:
                    self._changed_form = arrival
                break
        self.form.open(model)

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form, unless its command has changed since the GM last saw it."""
        self.table.catch_up()
        self.show_arrivals()
        if self.form.model is not model:
            raise Overtaken(self.table.arrivals[-1])
        if self._changed_form and not self._changed_form.is_seen:
            raise Overtaken(self._changed_form)
        self.run_line(self.table.format_command(model.command))

    def _update_form(self, arrival: Arrival) -> None:
        """Bring an open form up to date. An untouched one closes once its question is answered."""
        model = self.form.model
        if model is None:
            return
        shown = model.command
        is_question = shown.verb == "defend" or is_answer(shown.verb)
        if is_question and not model.is_edited and self.table.overtaking([shown]):
            self.form.close()
            return
        with reporting_errors(self):
            self.form.follow_table()
        if model.command != shown:
            self._changed_form = arrival


def _redirects(arrival: Arrival, key: Key) -> bool:
    """Return whether an arrival may have changed what a key does."""
    if key.name in _CHOSEN_BY_STATE:
        return arrival.changes_state
    return arrival.before_move is not None and "enter" in key.keys
