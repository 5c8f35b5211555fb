"""The story's own words in the log: what is read aloud, handed over, found out and introduced."""

from typing import Literal, NamedTuple

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.story import Given, ReadAloud, Received, ReceivedInPrivate, Whispered
from aoe_tui.core.messages import Message, message

HEADING_MARK = "┌ "
PASSAGE_BAR = "│ "


class Passage(NamedTuple):
    """Text that is set apart from the rows around it, with its line breaks."""

    kind: Literal["aloud", "handout", "clue", "npc"]
    text: str
    heading: Message | None = None
    audience: Message | None = None
    """For whose eyes it is, if it is private."""


def passage_of(event: Event) -> Passage | None:
    """Return the passage that an event gives, if it gives one."""
    if isinstance(event, ReadAloud):
        return Passage("aloud", event.text)
    if isinstance(event, Whispered):
        audience = message("passage.private", to=[event.who])
        return Passage("handout", event.text, message("passage.whisper"), audience)
    if not isinstance(event, Given | Received):
        return None
    heading = message(f"passage.{event.kind}", title=event.title)
    if isinstance(event, Given | ReceivedInPrivate) and event.to:
        return Passage(event.kind, event.text, heading, message("passage.private", to=event.to))
    return Passage(event.kind, event.text, heading)
