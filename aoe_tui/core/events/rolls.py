"""The events of `roll` and of the GM's own tables."""

from aoe_tui.core.events.base import HIDDEN, PARTY_ONLY, PARTY_OUTCOME, Event, Retelling, Visibility
from aoe_tui.core.messages import Message
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who


class DiceRolled(Event, frozen=True, tag="bcdice.rolled"):
    """Dice were rolled for nobody in particular."""

    roll: Message

    players = PARTY_ONLY


class OutcomesSeen(Retelling, frozen=True, tag="bcdice.told"):
    """A roll's totals and verdicts alone, as players see a foe's or one with a secret in it."""

    who: Who
    outcomes: list[Message]


class DiceRolledAs(Event, frozen=True, tag="bcdice.rolled-as"):
    """Dice were rolled for someone."""

    who: Who
    roll: Message
    outcomes: list[Message]

    players = Visibility(party=True, foe=OutcomesSeen, outcome=OutcomesSeen)


class DrawnAs(Event, frozen=True, tag="bcdice.drawn-as"):
    """Something with no total, such as a choice, was rolled for someone."""

    who: Who
    roll: Message

    players = PARTY_ONLY


class TableSaved(Event, frozen=True, tag="table.saved"):
    """A table was saved."""

    name: str
    dice: str
    rows: int

    players = HIDDEN
    is_bookkeeping = True


class TableDropped(Event, frozen=True, tag="table.dropped"):
    """A table was dropped."""

    name: str

    players = HIDDEN
    is_bookkeeping = True


class TableRolled(Event, frozen=True, tag="table.rolled"):
    """A table was rolled on."""

    title: str
    dice: Roll
    result: int
    text: str

    players = PARTY_OUTCOME
