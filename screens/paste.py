"""Reading a paste from the terminal as text, whatever it holds."""

import re
from collections.abc import Iterator
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from aoe_tui.core.text import printable

PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"

_CTRL_Q = "\x11"
_QUIET_SECONDS = 0.05
"""How long no input has to come before an end mark is believed."""
_ESCAPE_SEQUENCE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # Colours, cursor moves and keys.
    r"|\x1b\][^\x07\x1b\r\n]*(?:\x07|\x1b\\)"  # Titles and links.
    r"|\x1b[()][0B]"  # Character sets.
)
_LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


class PasteParser(XTermParser):
    """Textual's parser of terminal input, with the text of each paste kept away from it.

    Textual reads escape sequences inside a paste too, and sends what follows them as keys.
    """

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._last_typed = ""
        """The last few characters outside a paste, since its start mark may come in pieces."""
        self._held: str | None = None
        """All that has come since a paste started, or None outside a paste."""
        self._last_input_time = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        """Yield the events of this input, up to the start of any paste. `tick` yields the rest."""
        self._last_input_time = monotonic()
        if self._held is not None:
            self._held += data
            return
        seen = self._last_typed + data
        _, start_mark, pasted = seen.partition(PASTE_START)
        yield from super().feed(data.removesuffix(pasted))
        if start_mark:
            list(super().feed(PASTE_END))  # Textual gets an empty paste, which is dropped.
            self._held = pasted
            self._last_typed = ""
        else:
            self._last_typed = seen[-len(PASTE_START) :]

    def tick(self) -> Iterator[Message]:
        """Yield the events that were waiting for the input to pause."""
        yield from super().tick()
        if monotonic() - self._last_input_time < _QUIET_SECONDS:
            return
        while self._held and (parts := _split_at_end(self._held)):
            pasted, typed_after = parts
            self._held = None
            yield events.Paste(_plain_text(pasted))
            if typed_after:
                yield from self.feed(typed_after)


def _split_at_end(held: str) -> tuple[str, str] | None:
    """Return a paste's text and the input after it, or None if the paste has not ended.

    The text itself may hold an end mark, so the last one before the next paste counts. Ctrl+Q
    stands in for an end mark that never comes.
    """
    first_end = held.find(PASTE_END)
    if first_end < 0:
        return (held, _CTRL_Q) if held.endswith(_CTRL_Q) else None
    next_start = held.find(PASTE_START, first_end)
    end = held.rfind(PASTE_END, first_end, next_start if next_start >= 0 else None)
    return held[:end], held[end + len(PASTE_END) :]


def _plain_text(pasted: str) -> str:
    """Return text with its lines and tabs, and without anything else that steers a terminal."""
    lines = []
    for line in _LINE_BREAK.split(_ESCAPE_SEQUENCE.sub("", pasted)):
        lines.append("\t".join(printable(cell) for cell in line.split("\t")))
    return "\n".join(lines)
