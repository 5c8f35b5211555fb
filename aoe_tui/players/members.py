"""Finding the party member whose player is looking, by a name that the table knows."""

from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import fold
from aoe_tui.players.projection import Projection
from aoe_tui.players.viewer import Viewer
from aoe_tui.session.history import Store


class NotInParty(Refusal):
    """The players know of no party member with the name that was typed."""


def known_party(store: Store) -> dict[int, Character]:
    """Return the party as the whole table knows it, by each member's real id."""
    projection = Projection(store)
    known = {number: projection.known(number) for number in projection.known_ids}
    return {number: who for number, who in known.items() if who and who.side == "party"}


def member_called(party: dict[int, Character], name: str) -> int | None:
    """Return the id of the member with this whole name or alias.

    A prefix will not do: once Rin has left, `Rin` would open Rina's handouts.
    """
    for number, who in party.items():
        if fold(name) in map(fold, who.names):
            return number
    return None


def viewer_called(store: Store, name: str) -> Viewer:
    """Return the player of a party member. A foe, someone hidden and nobody are refused alike."""
    party = known_party(store)
    number = member_called(party, name)
    if number is not None:
        return Viewer(number)
    if not party:
        raise NotInParty("watch.no-party", name=name)
    raise NotInParty("watch.not-in-party", name=name, party=[who.name for who in party.values()])
