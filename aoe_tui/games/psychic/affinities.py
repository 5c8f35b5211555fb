"""What the attack form and advice say of an element and the targets' affinities."""

from collections.abc import Sequence

from aoe_tui.api import Message, message
from aoe_tui.games.psychic.sheet import AFFINITIES, Element, Psychic


def affinity_notes(element: Element, targets: Sequence[Psychic]) -> list[Message]:
    """Say who of these is weak to an element, who resists it, and who is immune to it."""
    notes = []
    for affinity in AFFINITIES:
        people = [who for who in targets if element in getattr(who.sheet, affinity)]
        if people:
            notes.append(message(f"affinity-note.{affinity}", element=element, who=people))
    return notes
