"""The form widget. It is a panel of its screen, not a dialog, so the table stays in view."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message as TextualMessage
from textual.widget import Widget

from aoe_tui.core.grammar.parse import keeps_line_breaks
from aoe_tui.core.grammar.value_types import LINE_BREAK, LINES
from aoe_tui.core.messages import Refusal
from aoe_tui.forms.fields import FormField
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from widgets import styles
from widgets.errors import reporting_errors
from widgets.form.layout import FieldPosition, field_in_next_row, lay_out
from widgets.form.live_odds import LiveOdds
from widgets.form.odds_view import OPTION_KEYS, odds_lines
from widgets.form.preview import form_title, lines_below, with_more
from widgets.lines import Lines

if TYPE_CHECKING:
    from textual.widgets import Input

    from widgets.line_input import LineInput

_TAB_STEPS = {"tab": 1, "shift+tab": -1}
_VERTICAL_STEPS = {"down": 1, "up": -1}
_HORIZONTAL_STEPS = {"right": 1, "left": -1}
_SPACES = (" ", "　")
_MORE_KEY = "ctrl+o"
_NEW_LINE_KEYS = ("ctrl+n", "ctrl+j")
_RESERVED_LINES = 7
"""Lines of the screen that a form's fields and preview never take."""


class Form(Widget, can_focus=True):
    """Draws a `FormModel` and edits it from the keyboard. It is hidden while it is closed.

    All fields are drawn as text. One real input is laid over whichever field is active.
    """

    class Changed(TextualMessage):
        """The form has been redrawn, perhaps with another command."""

    class Accepted(TextualMessage):
        """The GM wants the command carried out. The screen closes the form if that works."""

    class Cancelled(TextualMessage):
        """The GM wants to leave the form."""

    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self.display = False
        self.translator = translator
        self.model: FormModel | None = None
        """None while the form is closed."""
        self._active = 0
        self._typed = ""
        """The active field's text as the GM sees it, which may be in labels."""
        self._positions: list[FieldPosition] = []
        self._refusal: Refusal | None = None
        self._odds = LiveOdds(self)
        self._body = Lines()

    def compose(self) -> ComposeResult:
        yield self._body

    @cached_property
    def _input(self) -> LineInput:
        """The input. It is loaded and mounted on first use, so that no screen waits for it."""
        from widgets.line_input import LineInput

        line_input = LineInput(self._paste_lines)
        self.mount(line_input)
        return line_input

    @property
    def _wording(self) -> Translator:
        """The screen's translator, speaking of boxes."""
        return self.translator.for_forms()

    @property
    def field(self) -> FormField:
        """The active field."""
        assert self.model
        return self.model.fields[self._active]

    @property
    def takes_lines(self) -> bool:
        """Whether the active field's text may have several lines."""
        argument = self.field.argument
        return keeps_line_breaks(argument) or argument.value_type is LINES

    def open(self, model: FormModel) -> None:
        """Show a form, and take the focus."""
        self.model = model
        self._refusal = None
        self._odds.clear()
        self.display = True
        self._activate(model.first_field_index)

    def close(self) -> None:
        """Hide the form, stop work on its odds, and give the keys back to the screen."""
        self.model = None
        self.workers.cancel_node(self)
        self.display = False
        self.screen.set_focus(None)

    def refuse(self, refusal: Refusal) -> None:
        """Say why the command was refused, and keep what was typed."""
        self._refusal = refusal
        if self.model:
            field = self.field
            self.model.unfold_for(refusal)
            self._follow(self.model, field)
        self.redraw()

    def follow_table(self) -> None:
        """Catch up with someone else's action, and keep what was typed and the cursor."""
        assert self.model
        field = self.field
        self.model.follow_table()
        self._follow(self.model, field)
        self._odds.ask_again()
        if (self.field.id, self.field.text) == (field.id, field.text):
            self.redraw()
        else:
            self._activate(self._active)

    # Keys and editing.

    def on_key(self, event: events.Key) -> None:
        """Handle the form's keys. Letters never get past an open form to the screen's keys."""
        if not self.model:
            return
        handled = False
        with reporting_errors(self):
            handled = (
                self._handle_move(event.key)
                or self._handle_option(self.model, event.key)
                or self._handle_more(self.model, event.key)
                or self._handle_new_line(event.key)
                or self._handle_step(self.model, event)
                or self._handle_exit(self.model, event.key)
            )
        if handled or event.is_printable:
            event.stop()
            event.prevent_default()

    def on_input_changed(self, event: Input.Changed) -> None:
        """Put what is typed into the active field."""
        event.stop()
        if self.model and not self.field.is_tick_box and self._input.value != self._typed:
            self._typed = self._input.value
            with reporting_errors(self):
                self._set_text(self.model, self._input.value)
                self.redraw()

    def _paste_lines(self, lines: list[str]) -> None:
        separator = LINE_BREAK if self.takes_lines else " "
        self._input.type_in(separator.join(lines))

    def _handle_move(self, key: str) -> bool:
        """Go to another field, if the key does that. Left and right do so only from a tick box."""
        if key in _TAB_STEPS:
            index = self._active + _TAB_STEPS[key]
        elif key in _HORIZONTAL_STEPS and self.field.is_tick_box:
            index = self._active + _HORIZONTAL_STEPS[key]
        elif key in _VERTICAL_STEPS:
            index = field_in_next_row(self._positions, self._active, _VERTICAL_STEPS[key])
        else:
            return False
        self._activate(index % len(self._positions))
        return True

    def _handle_option(self, model: FormModel, key: str) -> bool:
        """Fill in a suggested option, if the key is that option's."""
        for option_key, option in zip(OPTION_KEYS, self._odds.options, strict=False):
            if key == option_key:
                field = self.field
                self._refusal = None
                model.take(option.values)
                self._follow(model, field)
                self._activate(self._active)
                return True
        return False

    def _handle_more(self, model: FormModel, key: str) -> bool:
        """Unfold or fold the less usual fields, if the key does that."""
        if key != _MORE_KEY:
            return False
        field = self.field
        model.toggle_more()
        self._follow(model, field)
        self._activate(self._active)
        return True

    def _handle_new_line(self, key: str) -> bool:
        """Break the line in a text that may have several, if the key does that."""
        if key not in _NEW_LINE_KEYS or not self.takes_lines:
            return False
        self._input.type_in(LINE_BREAK)
        return True

    def _handle_step(self, model: FormModel, event: events.Key) -> bool:
        """Step the active field's choice or number, or toggle its tick, if the key does that."""
        if event.key in _HORIZONTAL_STEPS:
            text = self.field.stepped(_HORIZONTAL_STEPS[event.key])
        elif self.field.is_tick_box and event.character in _SPACES:
            text = self.field.stepped(1)
        else:
            return False
        if text is None:  # In free text, the arrows move the cursor.
            return False
        self._set_text(model, text)
        self._activate(self._active)
        return True

    def _handle_exit(self, model: FormModel, key: str) -> bool:
        """Accept or cancel the form, if the key does that."""
        if key == "enter":
            self.post_message(self.Accepted())
        elif key == "ctrl+r":
            model.let_the_app_roll()
            self.post_message(self.Accepted())
        elif key == "escape":
            self.post_message(self.Cancelled())
        else:
            return False
        return True

    def _set_text(self, model: FormModel, text: str) -> None:
        field = self.field
        self._refusal = None
        model.put(field, text)
        self._follow(model, field)

    def _follow(self, model: FormModel, edited: FormField) -> None:
        """Keep a field active after an edit, which may have added or removed fields around it."""
        ids = [field.id for field in model.fields]
        if edited.id in ids:
            self._active = ids.index(edited.id)
        else:
            self._active = min(self._active, len(ids) - 1)

    def _activate(self, index: int) -> None:
        """Make a field the active one, with its text selected so that typing replaces it."""
        self._active = index
        self._typed = self.field.shown(self.field.text, self.translator.language)
        self._input.display = not self.field.is_tick_box
        if self.field.is_tick_box:
            self.screen.set_focus(self, scroll_visible=False)
        else:
            self._input.start(self._typed, selected=True)
        self.redraw()

    # Drawing.

    def redraw(self) -> None:
        """Draw the form if it is open, and ask for the odds if its command has changed."""
        model = self.model
        if not model:
            return
        self._paint(model)
        self.post_message(self.Changed())
        self._odds.ask(model)

    def on_live_odds_computed(self, event: LiveOdds.Computed) -> None:
        """Show the odds, unless the command has changed since they were asked for."""
        if self.model and self.model.command == event.command:
            self._odds.take(event)
            self._paint(self.model)

    def _paint(self, model: FormModel) -> None:
        """Draw the rows that fit, down to the active field's, and lay the input over that field."""
        width, height = self.screen.size
        translator = self._wording
        is_folded = model.can_expand and not model.expanded
        rows, self._positions = lay_out(
            translator, model.fields, self._active, width, self._typed, compact=is_folded
        )
        below = lines_below(translator, model, self._active, self._refusal, self._body, width - 2)
        below += odds_lines(translator, model, self._odds.odds, self._odds.options, width - 2)
        position = self._positions[self._active]
        max_rows = max(1, height - _RESERVED_LINES - len(below) - int(model.can_expand))
        top = max(0, position.y + 1 - max_rows)
        lines = [styles.rule(form_title(translator, model), width), *rows[top : top + max_rows]]
        if model.can_expand:
            rows_below = len(rows) - top - max_rows
            lines[-1:] = with_more(translator, model, lines[-1], rows_below, width)
        lines += [Text(" ") + line for line in below]
        self._body.draw(lambda width: lines)
        self._input.styles.offset = (position.x, position.y - top + 1)
        self._input.styles.width = position.width
