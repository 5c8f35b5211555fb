"""The events of a clash: an attack that an opposed check settles."""

from aoe_tui.core.events.base import PUBLIC_OUTCOME, Event
from aoe_tui.core.events.parts import Part
from aoe_tui.core.messages import message
from aoe_tui.core.model.who import Who


class ClashStarted(Event, frozen=True, tag="clash.started"):
    """Someone spent their turn on an attack. The opposed check that settles it follows."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME

    def part(self) -> Part:
        return Part("action", self.who, message("log-row.clash", who=self.who, target=self.target))
