"""The one form, which draws any verb. It is a panel of its screen, so the table stays in view."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from aoe_tui.core.phrase import Phrase, Refusal
from aoe_tui.draft import Box, Draft
from aoe_tui.wording import Wording
from widgets import looks
from widgets.form_layout import lay_out
from widgets.line_input import LineInput
from widgets.lines import Lines

_FIELD_MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_STEPS = {"left": -1, "right": 1}
_ROOM_ABOVE = 7
"""Lines of the screen that a form never takes."""


class Form(Widget, can_focus=True):
    class Changed(Message):
        pass

    class Accepted(Message):
        pass

    class Closed(Message):
        pass

    def __init__(self, words: Wording) -> None:
        super().__init__()
        self.display = False
        self.words = words
        self.draft: Draft | None = None
        self._active = 0
        self._refusal: Refusal | None = None
        self._body = Lines()
        self._input = LineInput()

    def compose(self) -> ComposeResult:
        yield self._body
        yield self._input

    @property
    def box(self) -> Box:
        assert self.draft
        return self.draft.boxes[self._active]

    def open(self, draft: Draft) -> None:
        self.draft, self._refusal = draft, None
        self.display = True
        self._activate(draft.opening)

    def close(self) -> None:
        self.draft = None
        self.display = False
        self.screen.set_focus(None)

    def refuse(self, refusal: Refusal) -> None:
        """Say why, and keep what was typed."""
        self._refusal = refusal
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        if self.draft is None:
            return
        if event.key in _FIELD_MOVES:
            self._activate((self._active + _FIELD_MOVES[event.key]) % len(self.draft.boxes))
        elif event.key in ("enter", "ctrl+r"):
            if event.key == "ctrl+r":
                self.draft.let_the_app_roll()
            self.post_message(self.Accepted())
        elif event.key == "escape":
            self.post_message(self.Closed())
        elif self.box.tick and event.key in _STEPS:
            self._activate((self._active + _STEPS[event.key]) % len(self.draft.boxes))
        elif step := _STEPS.get(event.key, int((event.character or "x").isspace())):
            if (text := self.box.stepped(step)) is None:
                return
            self._put(text)
            self._activate(self._active)
        elif not event.is_printable:
            return
        event.stop()
        event.prevent_default()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.draft and not self.box.tick and self._input.value != self.box.text:
            self._put(self._input.value)
            self._redraw()

    def on_resize(self) -> None:
        if self.draft:
            self._redraw()

    def _put(self, text: str) -> None:
        assert self.draft
        active, self._refusal = self.box.id, None
        self.draft.put(self.box, text)
        ids = [box.id for box in self.draft.boxes]
        self._active = ids.index(active) if active in ids else min(self._active, len(ids) - 1)

    def _activate(self, at: int) -> None:
        self._active = at
        self._input.display = not self.box.tick
        if self.box.tick:
            self.screen.set_focus(self, scroll_visible=False)
        else:
            self._input.start(self.box.text, selected=True)
        self._redraw()

    def _redraw(self) -> None:
        assert self.draft
        width, height = self.screen.size
        rows, spots = lay_out(self.words, self.draft.boxes, self._active, width)
        below = self._below(self.draft, width)
        spot, room = spots[self._active], max(1, height - _ROOM_ABOVE - len(below))
        top = max(0, spot.y + 1 - room)
        title = self.words(Phrase(f"verb.{self.draft.verb.name}.label"))
        lines = [looks.rule(title, width), *rows[top : top + room], *below]
        self._body.draw(lambda width: lines)
        self._input.styles.offset = (spot.x, spot.y - top + 1)
        self._input.styles.width = spot.width
        self.post_message(self.Changed())

    def _below(self, draft: Draft, width: int) -> Sequence[Text]:
        """What the active box means, then what the command would do. Their heights stay put."""
        box, words, preview = self.box, self.words, draft.preview
        about = (
            words(box.chosen.note)
            if box.chosen and box.chosen.note
            else words(Phrase(f"{box.word.entry}.about"))
        )
        said = Text(words.sentences(preview.hints + preview.events), looks.GOOD)
        refusal = self._refusal or preview.refusal
        if refusal and not self._refusal and refusal.phrase.key == "dice.owed":
            said.append(f" {words.say('screen.owed')}", looks.QUIET)
        elif refusal:
            said = Text(words.sentences(preview.hints) + " " * bool(preview.hints), looks.GOOD)
            said.append(words(refusal.phrase), looks.BAD if self._refusal else looks.WARNING)
        lines = [*self._body.wrapped(said, width - 2), Text()]
        shown = [looks.fitted(Text(about, looks.QUIET), width - 2), *lines[: max(2, min(4, len(lines) - 1))]]
        return [Text(" ") + line for line in shown]
