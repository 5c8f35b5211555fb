"""Telling a key that answers something on the screen from one that was typed before it showed."""

from time import monotonic

CURSOR_QUERY = "\x1b[6n"
"""Asks the terminal where its cursor is. It replies once it has shown all that came before."""

GLANCE_SECONDS = 0.25
"""Nobody reads a question and answers it sooner."""
_REPEAT_SECONDS = 0.1
"""Keys that follow each other as closely are one key, held down."""
_NOTICE_SECONDS = 1.5
"""How long the rest of a command may still be coming, after its first key was refused."""


class TypeAhead:
    """Knows whether the key being delivered was typed blind, since the last question was asked.

    A key is blind until the terminal has shown the question and the GM has had a moment to see it,
    however slow the link is. So is a key that has been held down since then. A terminal that has
    never replied is not waited for. Times are those of `monotonic`, as in Textual's events.
    """

    def __init__(self) -> None:
        self.is_blind = False
        self.blind_until = 0.0
        self._key_time = 0.0
        self._replies_due = 0
        self.terminal_replies = False

    def question_asked(self, *, expects_reply: bool) -> None:
        """Start anew, as a question is drawn. `expects_reply` if `CURSOR_QUERY` will follow it."""
        self._extend(monotonic() + GLANCE_SECONDS)
        if expects_reply and self.terminal_replies:
            self._replies_due += 1

    def terminal_replied(self, time: float) -> None:
        """Note that the terminal has shown a question, or has answered the query at the start."""
        self.terminal_replies = True
        if self._replies_due:
            self._replies_due -= 1
            self._extend(time + GLANCE_SECONDS)

    def key_arrived(self, time: float) -> None:
        """Judge the next key to be delivered."""
        self._key_time = time
        self.is_blind = time < self.blind_until or self._replies_due > 0
        if self.is_blind:
            self._extend(time + _REPEAT_SECONDS)

    def key_refused(self) -> None:
        """Note that the key was meant for something else, as the next ones probably are."""
        self._extend(self._key_time + _NOTICE_SECONDS)

    def _extend(self, time: float) -> None:
        self.blind_until = max(self.blind_until, time)
