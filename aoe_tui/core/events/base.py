"""What an event is, and how it says what players may see of it."""

from __future__ import annotations

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict

from aoe_tui.core.events.parts import Part
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import FrozenStored


class Visibility(Struct, frozen=True):
    """What players see of an event: nothing (False), all of it (True), or another event instead.

    That other event is filled from the fields of the same names. A foe's rolls always shrink to
    their totals, and nobody whom the players do not know is ever named.
    """

    party: bool | type[Event] = False
    """What they see if the event's `who` is of the party, or it has no `who`."""
    foe: bool | type[Event] = False
    """What they see if its `who` is a foe."""
    outcome: bool | type[Event] = False
    """What is left of it when a secret bears on it. Its rolls then shrink to their totals.

    True suits an event whose other fields only say how things came out. With False, players get
    the event that there would have been without the secret, or none.
    """


HIDDEN = Visibility()
"""Players never see the event."""
PARTY_ONLY = Visibility(party=True)
"""Players see the event, unless it is about a foe."""
PUBLIC = Visibility(party=True, foe=True)
"""Players see the event, whether it is about the party or a foe."""
PARTY_OUTCOME = Visibility(party=True, outcome=True)
"""Like `PARTY_ONLY`, and players see it even if a secret has brought it about."""
PUBLIC_OUTCOME = Visibility(party=True, foe=True, outcome=True)
"""Like `PUBLIC`, and players see it even if a secret has brought it about."""


class Event(FrozenStored, frozen=True, tag_field="event"):
    """Something that happened. It is saved as its tag and its fields, so neither may be renamed.

    The tag is also its key in the catalogue, whose template can use each field.
    """

    players: ClassVar[Visibility] = HIDDEN
    """What players see of it."""
    emphasis: ClassVar[Literal["plain", "result", "alert", "milestone"]] = "plain"
    """How the log makes it stand out."""
    is_cost: ClassVar[bool] = False
    """Whether it says what an action cost, which advice weighs against its odds."""
    is_bookkeeping: ClassVar[bool] = False
    """Whether it only keeps the GM's records, so that the log folds a run of such into one line."""
    is_recalled: ClassVar[bool] = False
    """Whether it changes someone for good, so that a recap repeats it if the players saw it."""

    @classmethod
    def tag(cls) -> str:
        """Return the name that this type of event is saved under."""
        return str(cls.__struct_config__.tag)

    @property
    def subjects(self) -> list[Who]:
        """The characters whom it is about: those in its `who` field, if it has one."""
        who: Who | list[Who] = getattr(self, "who", [])
        return who if isinstance(who, list) else [who]

    @property
    def audience(self) -> list[int]:
        """The ids of the characters whose players alone see it, or none if it is not private."""
        return []

    @property
    def scene_title(self) -> str | None:
        """The title of the scene that it opens, which may be empty, or None if it opens none."""
        return None

    def message(self) -> Message:
        """Return the message that puts it into words."""
        return Message(self.tag(), asdict(self))

    def prices(self) -> list[Message]:
        """Return in brief what it paid, for advice. Each has a `count`, which can be added up."""
        return []

    def part(self) -> Part:
        """Return its part in the layout of the log. By default its sentence gets a row."""
        if self.scene_title:
            return Part("rule", text=message("log-row.scene", title=self.scene_title))
        if self.scene_title is not None:
            return Part("rule", text=message("log-row.untitled-scene"))
        if self.is_cost:
            return Part("cost", next(iter(self.subjects), None))
        return Part()


class Retelling(Event, frozen=True):
    """An event that players see in the place of another. It is never saved."""
