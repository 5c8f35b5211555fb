"""Finding out which of the party's rolls a stranger bears on: a foe, or an ally who is hidden.

A stranger's aura, or a value of theirs that `{other...}` reads, would show in a roll's sum. If an
action comes across either, it is run once more *blind*, and the rolls that differ are those.
"""

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import load_lazy_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.abilities import Amount
from aoe_tui.core.model.character import PARTY_KINDS, Character
from aoe_tui.core.stored import Json
from aoe_tui.session.masks import active_masks, known_identity

_SKEW = 100
"""What a blind run adds to a stranger's value. With 0 in its place, a real 0 would be told."""


class WatchedContext(ActionContext):
    """The context of an action that is saved. It notes what keeping secrets needs to know."""

    def __init__(self, game: Game, start: Json, resolver: Resolver, *, blind: bool = False) -> None:
        super().__init__(game, load_lazy_state(game, start), resolver)
        self._start = start
        self._blind = blind
        self.drew_on_stranger = False
        """Whether a stranger's aura reached one of the party, or a stranger's value was read."""
        self.rolls_before: list[int] = []
        """For each event, how many rolls had been made by then."""

    def emit(self, event: Event) -> None:
        self.rolls_before.append(self.resolver.roll_count)
        super().emit(event)

    def feels_aura(self, who: Character, holder: Character) -> bool:
        if who.side != "party" or not self.is_stranger(holder):
            return True
        self.drew_on_stranger = True
        return not self._blind

    def value_of_other(self, other: Character, value: Amount) -> Amount:
        if not self.is_stranger(other):
            return value
        self.drew_on_stranger = True
        return f"({value})+{_SKEW}" if self._blind else value

    def is_stranger(self, who: Character) -> bool:
        """Return whether the players do not know someone as one of the party."""
        known = known_identity(self._start, active_masks(self._start), who.id)
        if known is None:  # This action has brought them in.
            return who.ref.seen != "party"
        return known["kind"] not in PARTY_KINDS or known["hidden"]
