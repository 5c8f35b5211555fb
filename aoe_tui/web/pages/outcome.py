"""What a player is told of their own post."""

from collections.abc import Sequence
from typing import NamedTuple

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Message


class Outcome(NamedTuple):
    """What came of a post. An action has no lines, since the log shows it."""

    status: int = 200
    lines: Sequence[Event | Message] = ()
    """A query's answer, or the reason for a refusal."""
    acted: bool = False
