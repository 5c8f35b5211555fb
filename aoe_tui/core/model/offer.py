"""An action that has stopped to offer a skill, and waits for the GM's answer."""

from collections.abc import Sequence

from aoe_tui.core.diff import Change
from aoe_tui.core.model.abilities import Moment
from aoe_tui.core.model.roll import Die
from aoe_tui.core.stored import FrozenStored


class Offer(FrozenStored, frozen=True):
    """A skill or an item that its holder may use at this moment."""

    holder: int
    name: str
    moment: Moment
    about: int | None
    """The id of the one to whom the moment came, such as the ally who was hit."""
    other: int | None
    amount: int
    """The damage in question, as it stands."""

    def is_like(self, other: "Offer") -> bool:
        """Return whether two runs of an action make the same offer, whatever its amount."""
        same_skill = self.holder == other.holder and self.name == other.name
        return same_skill and self.about == other.about and self.other == other.other


def have_one_in_common(some: Sequence[Offer], others: Sequence[Offer]) -> bool:
    """Return whether two runs of an action have come to the same stop."""
    return any(offer.is_like(other) for offer in some for other in others)


class Answer(FrozenStored, frozen=True):
    """What was made of the offers at one stop."""

    offers: list[Offer]
    """All of them, or those of the one character who declined."""
    taken: Offer | None
    line: str
    """The `react` or `decline`, with any faces or total."""


class Pending(FrozenStored, frozen=True):
    """A stopped action. It goes on by being run again from its start, with one more answer."""

    offers: list[Offer]
    action: int
    """The number of its first entry in the log."""
    line: str
    secret: bool
    rollback: list[Change]
    """What turns this state, without its `pending`, into the one that the action started from."""
    dice: list[Die]
    """Every die so far."""
    answers: list[Answer]
    rolls: int = 0
    """How many rolls have been made so far."""
    told: list[Offer] = []
    """The offers as they would be without the party's secrets."""
