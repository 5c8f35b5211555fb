"""The events of the session itself: notes, table rules, its end, and changes to its log."""

from aoe_tui.core.events.base import HIDDEN, PARTY_ONLY, PARTY_OUTCOME, Event
from aoe_tui.core.messages import Displayable, Message, logged_line, message
from aoe_tui.core.model.who import Who


class NoteMade(Event, frozen=True, tag="note.made"):
    """The GM wrote a note."""

    text: str

    players = PARTY_OUTCOME


class ReasonGiven(Event, frozen=True, tag="note.why"):
    """The GM said why an action was taken. Players see it only along with that action."""

    text: str

    players = PARTY_ONLY


class Overruled(Event, frozen=True, tag="force.used"):
    """The GM overruled a refusal with `force`."""

    reason: Message

    players = HIDDEN
    emphasis = "alert"


class RulesSet(Event, frozen=True, tag="rules.set"):
    """The table rules were changed."""

    rules: list[str]

    players = HIDDEN


class SessionEnded(Event, frozen=True, tag="session.ends"):
    """A session ended."""

    session: int

    players = PARTY_OUTCOME
    emphasis = "milestone"


class SummaryHeading(Event, frozen=True, tag="summary.who"):
    """The heading of one PC's part of a session's summary."""

    who: Who
    state: str

    players = PARTY_ONLY


class SummaryRow(Event, frozen=True, tag="summary.row"):
    """A row of a PC's sheet in a session's summary."""

    who: Who
    cells: list[Displayable]

    players = PARTY_ONLY


class Undone(Event, frozen=True, tag="undo.done"):
    """An action was undone."""

    number: int
    line: str

    players = HIDDEN

    def message(self) -> Message:
        return message(self.tag(), number=self.number, line=logged_line(self.line))


class Redone(Event, frozen=True, tag="redo.done"):
    """An undone action was brought back."""

    number: int
    line: str

    players = HIDDEN

    def message(self) -> Message:
        return message(self.tag(), number=self.number, line=logged_line(self.line))


class Amended(Event, frozen=True, tag="amend.done"):
    """An action's line was replaced, and the later actions were replayed. `later` counts them."""

    number: int
    was: str
    now: str
    later: int

    players = HIDDEN

    def message(self) -> Message:
        return message(
            self.tag(),
            number=self.number,
            was=logged_line(self.was),
            now=logged_line(self.now),
            later=self.later,
        )


class ActionDropped(Event, frozen=True, tag="amend.dropped"):
    """An action was dropped, and the later ones were replayed. `later` counts them."""

    number: int
    line: str
    later: int

    players = HIDDEN

    def message(self) -> Message:
        return message(
            self.tag(), number=self.number, line=logged_line(self.line), later=self.later
        )


class Revealed(Event, frozen=True, tag="reveal.done"):
    """A secret action was made public."""

    number: int

    players = HIDDEN


class EntriesLost(Event, frozen=True, tag="log.gap"):
    """The log entries from `first` to `last` were lost with their file."""

    first: int
    last: int

    players = HIDDEN


class NoteChanged(Event, frozen=True, tag="note.changed"):
    """The note of an earlier action has a new text. Players see that in the old one's place."""

    number: int
    text: str

    players = HIDDEN


class NoteDropped(Event, frozen=True, tag="note.dropped"):
    """The note of an earlier action was dropped."""

    number: int

    players = HIDDEN
