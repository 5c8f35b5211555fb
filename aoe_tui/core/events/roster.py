"""The events of the GM's bookkeeping: sheets, the bestiary and encounters."""

from aoe_tui.core.events.base import HIDDEN, PARTY_ONLY, Event
from aoe_tui.core.messages import Message
from aoe_tui.core.model.character import CharacterKind
from aoe_tui.core.model.who import Who


class CharacterAdded(Event, frozen=True, tag="roster.added"):
    """Someone was added to the roster."""

    who: Who
    kind: CharacterKind

    players = HIDDEN
    is_bookkeeping = True


class BestiaryEntryAdded(Event, frozen=True, tag="bestiary.added"):
    """An entry was added to the bestiary."""

    who: Who
    kind: CharacterKind

    players = HIDDEN
    is_bookkeeping = True


class CharacterRemoved(Event, frozen=True, tag="roster.removed"):
    """A character or a bestiary entry was removed."""

    who: Who

    players = HIDDEN
    is_bookkeeping = True


class SheetChanged(Event, frozen=True, tag="sheet.changed"):
    """Fields of a sheet were set."""

    who: Who
    changes: list[Message]

    players = HIDDEN
    is_bookkeeping = True


class AbilityAdded(Event, frozen=True, tag="shelved.added"):
    """A skill or an item was added to a sheet."""

    who: Who
    what: str
    name: str

    players = HIDDEN
    is_bookkeeping = True


class AbilityChanged(Event, frozen=True, tag="shelved.changed"):
    """A skill or an item was changed."""

    who: Who
    what: str
    name: str

    players = HIDDEN
    is_bookkeeping = True


class AbilityDropped(Event, frozen=True, tag="shelved.dropped"):
    """A skill or an item was taken off a sheet."""

    who: Who
    what: str
    name: str

    players = HIDDEN
    is_bookkeeping = True


class ItemGiven(Event, frozen=True, tag="give.made"):
    """Someone handed `count` of an item to someone else."""

    who: Who
    to: Who
    name: str
    count: int

    players = PARTY_ONLY

    @property
    def subjects(self) -> list[Who]:
        """Those of the two who are of the party. Players see no gift between two foes."""
        both = [self.who, self.to]
        return [who for who in both if who.seen == "party"] or both


class PaletteChanged(Event, frozen=True, tag="extras.palette"):
    """A chat palette was changed."""

    who: Who

    players = HIDDEN
    is_bookkeeping = True


class ExtrasChanged(Event, frozen=True, tag="extras.values"):
    """A sheet's extra values were changed."""

    who: Who

    players = HIDDEN
    is_bookkeeping = True


class EncounterSaved(Event, frozen=True, tag="encounter.saved"):
    """An encounter was saved."""

    name: str
    foes: Message

    players = HIDDEN
    is_bookkeeping = True


class EncounterDropped(Event, frozen=True, tag="encounter.dropped"):
    """An encounter was dropped."""

    name: str

    players = HIDDEN
    is_bookkeeping = True


class EncounterLostMember(Event, frozen=True, tag="encounter.loses"):
    """Someone who was removed is no longer in an encounter."""

    name: str
    who: Who

    players = HIDDEN
    is_bookkeeping = True
