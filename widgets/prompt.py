"""The line at the foot of a screen on which commands and searches are typed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from aoe_tui.core.grammar.value_types import LINE_BREAK
from aoe_tui.forms.completion import Completion
from widgets import styles
from widgets.errors import reporting_errors
from widgets.lines import Lines

if TYPE_CHECKING:
    from textual.widgets import Input

    from widgets.line_input import LineInput


class PromptMode(Struct, frozen=True):
    """What the prompt is open for, such as a command or a search."""

    sign: str
    """The character shown before the text."""
    submit: Callable[[str], None]
    """Called on Enter. It has to close the prompt, unless what was typed is to stay there."""
    change: Callable[[str], None] = lambda text: None
    """Called whenever the text changes, and with an empty text on Escape."""
    complete: Callable[[str], Sequence[Completion]] = lambda text: ()
    history: list[str] = []
    """Earlier lines, oldest first. The prompt adds to this list."""
    submit_lines: Callable[[str], None] | None = None
    """Called with the whole text once several lines are pasted, unless they go into a note."""
    begins_note: Callable[[str], bool] = lambda text: False


class Prompt(Widget):
    """An input line with Tab completion and a history. It is hidden while it is closed."""

    class Changed(Message):
        """The prompt has opened or closed, or its completions have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self.mode: PromptMode | None = None
        """None while the prompt is closed."""
        self.completions: Sequence[Completion] = ()
        self.completion_index: int | None = None
        """The completion that Tab has put on the line, if any."""
        self._lines_back = 0
        """How far back in the history the shown line is, or 0 for a new line."""
        self._new_line = ""
        """What had been typed before going back in the history."""
        self._sign = Lines()

    def compose(self) -> ComposeResult:
        yield self._sign

    @cached_property
    def _input(self) -> LineInput:
        """The input. It is loaded and mounted on first use, so that no screen waits for it."""
        from widgets.line_input import LineInput

        line_input = LineInput(self._paste_lines)
        self.mount(line_input)
        return line_input

    def open(self, mode: PromptMode, text: str = "") -> None:
        """Show the prompt with this text already typed, and take the focus."""
        self.mode = mode
        self._lines_back = 0
        self.display = True
        self._sign.draw(lambda width: [Text(f" {mode.sign}", styles.KEY)])
        self._input.start(text)
        self._text_changed()

    def close(self) -> None:
        """Hide the prompt, and give the keys back to the screen."""
        self.mode = None
        self.display = False
        self.screen.set_focus(None)
        self.post_message(self.Changed())

    def on_input_changed(self, event: Input.Changed) -> None:
        """Follow what is typed."""
        event.stop()
        self._text_changed()

    def on_key(self, event: events.Key) -> None:
        """Submit, cancel, complete or go through the history. Other keys pass on."""
        mode = self.mode
        if mode is None:
            return
        if event.key == "enter":
            self._submit(mode)
        elif event.key == "escape":
            mode.change("")
            self.close()
        elif event.key in ("tab", "shift+tab"):
            self._complete(1 if event.key == "tab" else -1)
        elif event.key in ("up", "down") and mode.history:
            self._recall(mode.history, 1 if event.key == "up" else -1)
        else:
            return
        event.stop()
        event.prevent_default()

    def _submit(self, mode: PromptMode) -> None:
        text = self._input.value
        is_repeat = mode.history and mode.history[-1] == text
        if text.strip() and not is_repeat:
            mode.history.append(text)
        with reporting_errors(self):
            mode.submit(text)

    def _paste_lines(self, lines: list[str]) -> None:
        """Put pasted lines into a search or a note that has been begun, or else hand them on."""
        before, after = self._input.around_selection
        if not (self.mode and self.mode.submit_lines):
            self._input.type_in(" ".join(lines))
        elif self.mode.begins_note(before):
            self._input.type_in(LINE_BREAK.join(lines))
        else:
            self.mode.submit_lines(before + "\n".join(lines) + after)

    def _complete(self, step: int) -> None:
        """Put the next completion on the line, or the previous one, going round at the ends."""
        if not self.completions:
            return
        if self.completion_index is not None:
            index = self.completion_index + step
        elif step > 0:
            index = 0
        else:
            index = -1
        self.completion_index = index % len(self.completions)
        self._input.start(self.completions[self.completion_index].line)
        if len(self.completions) == 1:
            self._text_changed()  # The word is settled, so the next Tab completes the next one.
        self.post_message(self.Changed())

    def _recall(self, history: Sequence[str], step: int) -> None:
        """Go `step` lines further back in the history."""
        if self._lines_back == 0:
            self._new_line = self._input.value
        self._lines_back = max(0, min(self._lines_back + step, len(history)))
        if self._lines_back == 0:
            self._input.start(self._new_line)
        else:
            self._input.start(history[-self._lines_back])
        self._text_changed()

    def _text_changed(self) -> None:
        if self.mode is None:
            return
        with reporting_errors(self):
            self.completions = self.mode.complete(self._input.value)
            self.completion_index = None
            self.mode.change(self._input.value)
        self.post_message(self.Changed())
