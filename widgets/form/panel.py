"""The one form, which draws any verb. It is a panel of its screen, so the table stays in view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import sleep
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.message import Message as TextualMessage
from textual.widget import Widget
from textual.widgets import Input
from textual.worker import get_current_worker

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.forms.model import FormField, FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from widgets import styles
from widgets.errors import reporting_errors
from widgets.form.layout import Spot, field_in_next_row, lay_out
from widgets.form.odds_view import OPTION_KEYS, chance_line, curve_lines, option_line
from widgets.line_input import LineInput
from widgets.lines import Lines

if TYPE_CHECKING:
    from aoe_tui.odds.advice import Option
    from aoe_tui.odds.form_odds import FormOdds

_PAUSE = 0.08
_FIELD_MOVES = {"tab": 1, "shift+tab": -1}
_ROW_MOVES = {"down": 1, "up": -1}
_STEPS = {"left": -1, "right": 1}
_ALOUD = styles.WARNING + styles.SELECTED
_ROOM_ABOVE = 7
"""Lines of the screen that a form never takes."""


class Form(Widget, can_focus=True):
    class Changed(TextualMessage):
        pass

    class Accepted(TextualMessage):
        pass

    class Closed(TextualMessage):
        pass

    @dataclass
    class OddsComputed(TextualMessage, bubble=False):
        command: Command
        glance: FormOdds | None
        options: Sequence[Option] | None

    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self.display = False
        self.translator = translator
        self.model: FormModel | None = None
        self._active = 0
        self._spots: list[Spot] = []
        self._refusal: Refusal | None = None
        self._glance: FormOdds | None = None
        self._options: Sequence[Option] = ()
        self._weighed: Command | None = None
        self._body = Lines()
        self._input = LineInput()

    def compose(self) -> ComposeResult:
        yield self._body
        yield self._input

    @property
    def field(self) -> FormField:
        assert self.model
        return self.model.fields[self._active]

    def open(self, model: FormModel) -> None:
        self.model, self._refusal, self._glance, self._options, self._weighed = (
            model,
            None,
            None,
            (),
            None,
        )
        self.display = True
        self._activate(model.opening)

    def close(self) -> None:
        self.model = None
        self.workers.cancel_node(self)
        self.display = False
        self.screen.set_focus(None)

    def refuse(self, refusal: Refusal) -> None:
        """Say why, and keep what was typed."""
        self._refusal = refusal
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        """Letters never get past an open form to the screen's keys."""
        handled = event.is_printable
        with reporting_errors(self):
            handled |= bool(self.model) and (
                self._moved(event.key) or self._changed(event) or self._ended(event.key)
            )
        if self.model and handled:
            event.stop()
            event.prevent_default()

    def _moved(self, key: str) -> bool:
        step = _FIELD_MOVES.get(key) or (self.field.tick and _STEPS.get(key))
        if step:
            self._activate((self._active + step) % len(self._spots))
        elif key in _ROW_MOVES:
            self._activate(field_in_next_row(self._spots, self._active, _ROW_MOVES[key]))
        return bool(step) or key in _ROW_MOVES

    def _changed(self, event: events.Key) -> bool:
        assert self.model
        if option := dict(zip(OPTION_KEYS, self._options, strict=False)).get(event.key):
            self._edit(lambda model: model.take(option.values))
            self._activate(self._active)
            return True
        step = _STEPS.get(event.key) or int(self.field.tick and event.character in (" ", "　"))
        if not step or (text := self.field.stepped(step)) is None:
            return False
        self._put(text)
        self._activate(self._active)
        return True

    def _ended(self, key: str) -> bool:
        assert self.model
        if key == "ctrl+r":
            self.model.let_the_app_roll()
        if key in ("enter", "ctrl+r", "escape"):
            self.post_message(self.Closed() if key == "escape" else self.Accepted())
        return key in ("enter", "ctrl+r", "escape")

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.model and not self.field.tick and self._input.value != self.field.text:
            with reporting_errors(self):
                self._put(self._input.value)
                self._redraw()

    def fit(self) -> None:
        if self.model:
            self._redraw()

    def _put(self, text: str) -> None:
        self._edit(lambda model: model.put(self.field, text))

    def _edit(self, change: Callable[[FormModel], None]) -> None:
        """The same box stays active, wherever the change has moved it."""
        assert self.model
        active, self._refusal = self.field.id, None
        change(self.model)
        ids = [field.id for field in self.model.fields]
        self._active = ids.index(active) if active in ids else min(self._active, len(ids) - 1)

    def _activate(self, at: int) -> None:
        self._active = at
        self._input.display = not self.field.tick
        if self.field.tick:
            self.screen.set_focus(self, scroll_visible=False)
        else:
            self._input.start(self.field.text, selected=True)
        self._redraw()

    def _paint(self) -> None:
        assert self.model
        width, height = self.screen.size
        rows, self._spots = lay_out(self.translator, self.model.fields, self._active, width)
        below = self._below(self.model, width)
        spot, room = self._spots[self._active], max(1, height - _ROOM_ABOVE - len(below))
        top = max(0, spot.y + 1 - room)
        title = self.translator(Message(f"verb.{self.model.verb.name}.label"))
        lines = [styles.rule(title, width), *rows[top : top + room], *below]
        self._body.draw(lambda width: lines)
        self._input.styles.offset = (spot.x, spot.y - top + 1)
        self._input.styles.width = spot.width

    def _redraw(self) -> None:
        assert self.model
        self._paint()
        self.post_message(self.Changed())
        if self.model.verb.odds_measure and self._weighed != self.model.command:
            self._weighed = self.model.command
            self.run_worker(
                partial(self._weigh, self.model.table, self._weighed), exclusive=True, thread=True
            )

    def _weigh(self, table: Table, command: Command) -> None:
        """In a thread of its own, once typing pauses, so that no key waits for the odds."""
        worker, stored = get_current_worker(), table.store.head.state
        sleep(_PAUSE)
        if worker.is_cancelled:
            return
        from aoe_tui.odds.form_odds import form_odds, suggestions

        with reporting_errors(self):
            found = form_odds(table.game, stored, command)
            self.post_message(self.OddsComputed(command, found, None))
            options = suggestions(table.game, stored, command, lambda: not worker.is_cancelled)
            self.post_message(self.OddsComputed(command, found, options))

    @on(OddsComputed)
    def _show_odds(self, event: OddsComputed) -> None:
        if self.model and self.model.command == event.command:
            self._glance, self._options = (
                event.glance,
                self._options if event.options is None else event.options,
            )
            self._paint()

    def _odds(self, model: FormModel, width: int) -> list[Text]:
        """A verb that has odds always has their lines, so that the form does not jump as they arrive."""
        if not model.verb.odds_measure:
            return []
        lines, glance = [chance_line(self.translator, self._glance)], self._glance
        if model.verb.name == "check":
            lines = (
                [*curve_lines(glance.curve, width), *lines]
                if glance and glance.curve
                else [Text()] * 3 + lines
            )
            party = (
                self.translator.text("odds.party", chances=glance.party)
                if glance and glance.party
                else ""
            )
            lines[-1].append(f"   {party}", Style(bold=False))
        if any(argument.spends for argument in model.verb.arguments):
            lines.append(option_line(self.translator, model, self._options, width))
        return [styles.fitted(line, width) for line in lines]

    def _below(self, model: FormModel, width: int) -> Sequence[Text]:
        """What the active box means, then what the command would do. Their heights stay put."""
        field, translator, preview = self.field, self.translator, model.preview
        about = (
            translator(field.chosen.note)
            if field.chosen and field.chosen.note
            else translator(Message(f"{field.argument.entry}.about"))
        )
        told = [
            Text(translator(hint.message), _ALOUD if hint.aloud else styles.GOOD)
            for hint in preview.hints
        ]
        told += [Text(translator(event), styles.GOOD) for event in preview.events]
        said = Text(translator.templates["join.sentences"]).join(filter(None, told))
        refusal = self._refusal or preview.refusal
        if isinstance(refusal, DiceOwed) and not self._refusal:
            said.append(f" {translator.text('screen.owed')}", styles.QUIET)
        elif refusal:
            said.append(
                " " * bool(said) + translator(refusal.message),
                styles.BAD if self._refusal else styles.WARNING,
            )
        lines = [*self._body.wrapped(said, width - 2), Text()]
        shown = [
            styles.fitted(Text(about, styles.QUIET), width - 2),
            *lines[: max(1 if model.verb.odds_measure else 2, min(4, len(lines) - 1))],
        ]
        return [Text(" ") + line for line in (*shown, *self._odds(model, width - 2))]
