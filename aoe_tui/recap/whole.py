"""A whole recap, in its two parts."""

from typing import NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.messages import Message, message
from aoe_tui.recap.for_gm import gm_lines
from aoe_tui.recap.for_table import table_lines
from aoe_tui.recap.span import last_played
from aoe_tui.session.history import Store


class Recap(NamedTuple):
    """The last session that was played, or this one so far."""

    session: int
    heading: Message
    for_table: list[Message]
    """The lines that can be read out. They hold nothing that any player does not know."""
    for_gm: list[Message]
    """What is still secret, and the next scene. There may be none."""

    def lines(self) -> list[Message]:
        """Return all of it, each part under its heading."""
        for_gm = [message("recap.for-gm"), *self.for_gm] if self.for_gm else []
        return [self.heading, *self.for_table, *for_gm]


def recap_of(view: View, store: Store) -> Recap:
    """Return the recap of a campaign, whose state `view` has."""
    span = last_played(store)
    is_over = span.session < view.state.session
    heading = message("recap.last" if is_over else "recap.so-far", session=span.session)
    for_table = table_lines(store, span) or [message("recap.nothing")]
    return Recap(span.session, heading, for_table, gm_lines(view, span))
