"""The events of changing one number on a sheet, by `:MP-3` or by `extra` with `+=`."""

from aoe_tui.core.events.base import PARTY_ONLY, Event
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.who import Who


class ChangeWorkedOut(Event, frozen=True, tag="change.worked-out"):
    """A change of someone's value was rolled for, or has a comment."""

    who: Who
    label: Displayable
    working: Message

    players = PARTY_ONLY


class ValueChanged(Event, frozen=True, tag="change.made"):
    """A number on someone's sheet changed. `before` is text if an extra value held no number."""

    who: Who
    label: Displayable
    before: int | str
    after: int

    players = PARTY_ONLY
