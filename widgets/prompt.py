"""The line at the foot of a screen on which commands and searches are typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input

from aoe_tui.forms.completion import Completion
from widgets import styles
from widgets.errors import reporting_errors
from widgets.line_input import LineInput
from widgets.lines import Lines


@dataclass(frozen=True)
class Asking:
    sign: str
    accept: Callable[[str], None]
    """Closes the prompt, unless what was typed is to stay there."""
    change: Callable[[str], None] = lambda text: None
    complete: Callable[[str], Sequence[Completion]] = lambda text: ()
    history: list[str] = field(default_factory=list)


class Prompt(Horizontal):
    class Changed(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self.asking: Asking | None = None
        self.candidates: Sequence[Completion] = ()
        self.taken: int | None = None
        """The candidate that Tab put on the line."""
        self._age = 0
        self._unsent = ""
        self._sign = Lines()
        self._input = LineInput()

    def compose(self) -> ComposeResult:
        yield self._sign
        yield self._input

    def ask(self, asking: Asking, text: str = "") -> None:
        self.asking, self._age = asking, 0
        self.display = True
        self._sign.draw(lambda width: [Text(f" {asking.sign}", styles.KEY)])
        self._input.start(text)
        self._changed()

    def close(self) -> None:
        self.asking = None
        self.display = False
        self.screen.set_focus(None)
        self.post_message(self.Changed())

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._changed()

    def on_key(self, event: events.Key) -> None:
        if (asking := self.asking) is None:
            return
        if event.key == "enter":
            self._accept(asking)
        elif event.key == "escape":
            asking.change("")
            self.close()
        elif event.key in ("tab", "shift+tab"):
            self._complete(1 if event.key == "tab" else -1)
        elif event.key in ("up", "down") and asking.history:
            self._recall(asking.history, 1 if event.key == "up" else -1)
        else:
            return
        event.stop()
        event.prevent_default()

    def _accept(self, asking: Asking) -> None:
        text = self._input.value
        if text.strip() and asking.history[-1:] != [text]:
            asking.history.append(text)
        with reporting_errors(self):
            asking.accept(text)

    def _complete(self, step: int) -> None:
        if self.candidates:
            self.taken = (min(step, 0) if self.taken is None else self.taken + step) % len(
                self.candidates
            )
            self._input.start(self.candidates[self.taken].line)
            if len(self.candidates) == 1:
                self._changed()
            self.post_message(self.Changed())

    def _recall(self, history: Sequence[str], step: int) -> None:
        if not self._age:
            self._unsent = self._input.value
        self._age = max(0, min(self._age + step, len(history)))
        self._input.start(history[-self._age] if self._age else self._unsent)
        self._changed()

    def _changed(self) -> None:
        if self.asking:
            with reporting_errors(self):
                self.candidates, self.taken = self.asking.complete(self._input.value), None
                self.asking.change(self._input.value)
            self.post_message(self.Changed())
