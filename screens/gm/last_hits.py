"""Who took the latest damage of a fight, for the combat screen to mark."""

from collections import Counter
from itertools import islice

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Message
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table

_MAX_ENTRIES = 6
"""A hit that is older than this many entries is no news."""


def last_hits(table: Table) -> Counter[int]:
    """Return what each character took, by their id, in the latest action that dealt damage."""
    taken: Counter[int] = Counter()
    if not table.state.fight:
        return taken
    for logged in islice(newest_first(table.store), _MAX_ENTRIES):
        if logged.stands:
            for event in logged.entry.events:
                taken += _damage_in(event)
        if taken:
            break
    return taken


def _damage_in(event: Event) -> Counter[int]:
    """Return the damage that the log shows for an event, whichever game's event it is."""
    part = event.part()
    if part.who and isinstance(part.text, Message) and part.text.key == "log-row.damage":
        amount = part.text.fields["amount"]
        assert isinstance(amount, int)
        return Counter({part.who.id: amount})
    return Counter()
