"""What a side's tactics have to decide, and the plain way to decide it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from aoe_tui.core.context import View
from aoe_tui.core.game import Picker
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.offer import Offer


class Tactics(Protocol):
    """Decides for one side. It has a `View`, which holds no dice, so it never sees the next."""

    def prepare(self) -> Iterator[Command]:
        """Yield what the side does before initiative. Each is done before the next is asked for."""

    def act(self, who: Character) -> Command:
        """Return their next move. If that takes no main action, they are asked again."""

    def has_a_choice_of_defence(self, who: Character) -> bool:
        """Return whether they want to see an attack's total before they answer it."""

    def defend(self, who: Character) -> Command:
        """Return their answer to the open attack."""

    def take(self, offers: Sequence[Offer]) -> Offer | None:
        """Return the one of the side's offers that it takes, if any."""


class PlainTactics:
    """Everyone makes their game's plain attack, and spends nothing on anything else."""

    def __init__(self, view: View, pick: Picker) -> None:
        self._view = view
        self._pick = pick

    def prepare(self) -> Iterator[Command]:
        """Do nothing."""
        return iter(())

    def act(self, who: Character) -> Command:
        """Return the game's plain move."""
        return self._view.game.choose(self._view, who, self._pick)

    def has_a_choice_of_defence(self, who: Character) -> bool:
        """Return False."""
        return False

    def defend(self, who: Character) -> Command:
        """Return a bare defence."""
        return Command("defend")

    def take(self, offers: Sequence[Offer]) -> Offer | None:
        """Decline."""
        return None
