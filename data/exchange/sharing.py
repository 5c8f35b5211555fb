"""Who goes to a table that the players share, and how much of them.

Unless someone is asked for by name, all of it comes from the players' own view of the campaign.
"""

from collections.abc import Sequence
from dataclasses import replace  # noqa: TID251
from functools import partial
from typing import get_args

from aoe_tui.core.messages import Message, Refusal, label, message
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.sheets.needs import needs_of
from aoe_tui.core.text import fold
from aoe_tui.players.projection import Projection
from aoe_tui.session.masks import players_view
from aoe_tui.session.table import Table
from data.exchange.columns import NAME
from data.exchange.records import Cell, Record
from data.exchange.sheet_records import piece_record

_SIDES = get_args(Side)


class SharedPieces:
    """The pieces for CCFOLIA or Udonarium of those who are named, or of all whom players know."""

    def __init__(self, table: Table, names: Sequence[str], *, for_udonarium: bool) -> None:
        self._table = table
        self._for_udonarium = for_udonarium
        self._piece = partial(piece_record, table, for_udonarium=for_udonarium)
        self._projection = Projection(table.store)
        self._believed = players_view(table.game, table.state).state
        self._left_out = 0
        self._names_only: list[Character] = []
        self._secret: list[Character] = []
        self._with_sheets: list[Character] = []
        """Those whose pieces have more than a name."""
        self.records: list[Record] = []

        named = {table.sheet(name).id for name in names if fold(name) not in _SIDES}
        for who in self._chosen(names):
            if who.id in named:
                self._add_whole(who)
            else:
                self._add_as_known(who)
        if self._left_out and not self.records:
            raise Refusal("exchange.all-unknown")

    def notices(self) -> list[Message]:
        """Return what the GM is told of those who were left out, cut to a name or marked secret."""
        notices = []
        if self._left_out:
            notices.append(message("exchange.left-out", count=self._left_out))
        if self._names_only:
            notices.append(message("exchange.names-only", names=self._names_only))
        if self._secret and self._for_udonarium:
            notices.append(message("exchange.off-the-table", names=self._secret))
        elif self._secret:
            notices.append(message("exchange.marked-secret", names=self._secret))
        return notices + self._missing()

    def _missing(self) -> list[Message]:
        """Return what the GM is told of the entries and statuses that sheets need, and lack."""
        table = self._table
        sheets = [who for who in self._with_sheets if who.id in table.state.ids]
        needed = needs_of(table, sheets, through_entries=False)
        carried = needs_of(table, self._secret, through_entries=False).definitions
        undefined = [status.name for status in needed.definitions if status not in carried]
        notices = []
        if needed.entries:
            notices.append(message("carrying.entries-missing", names=needed.entries))
        if undefined:
            notices.append(message("carrying.definitions-missing", names=undefined))
        return notices

    def _chosen(self, names: Sequence[str]) -> list[Character]:
        """Return those whom the names stand for, once each, or with no names everyone."""
        if not names:
            return self._everyone()
        chosen = {}
        for name in names:
            is_side = fold(name) in _SIDES
            for who in self._members_of(fold(name)) if is_side else [self._table.sheet(name)]:
                chosen[who.id] = who
        return list(chosen.values())

    def _everyone(self) -> list[Character]:
        """Return the campaign's characters, and any who were removed in secret."""
        state = self._table.state
        removed = [who for who in self._believed.roster if who.id not in state.ids]
        return sorted([*state.everyone, *removed], key=lambda who: who.id)

    def _members_of(self, side: str) -> list[Character]:
        """Return those of a side who are present and not gone, as far as the players know."""
        members = []
        for who in self._everyone():
            seen = self._projection.known(who.id) or who
            if seen.side == side and not (seen.template or seen.away or seen.gone):
                members.append(who)
        if not members:
            raise Refusal("name.empty-side", side=label("side", side))
        return members

    def _open_piece(self, who: Character) -> Record | None:
        """Return someone's piece as the players know them. Of a foe, that is only a name."""
        known = self._projection.known(who.id)
        if known is None:
            return None
        if known.side == "foes":
            return Record(Cell(NAME, known.name))
        known.palette = self._believed.characters[who.id].palette
        return self._piece(self._projection.view, known)

    def _add_as_known(self, who: Character) -> None:
        piece = self._open_piece(who)
        if piece is None:
            self._left_out += 1
            return
        self.records.append(piece)
        if piece.cells:
            self._with_sheets.append(who)
        else:
            self._names_only.append(who)

    def _add_whole(self, who: Character) -> None:
        """Add someone's true sheet, marked secret if it holds more than the players know."""
        piece = self._open_piece(who)
        if piece is None or _unforced(piece) != _unforced(self._piece(self._table, who)):
            piece = self._piece(self._table, who, secret=True)
            self._secret.append(who)
        self.records.append(piece)
        self._with_sheets.append(who)


def _unforced(piece: Record) -> Record:
    """Return a piece without `force`, which an open one has wherever a skill names an entry."""
    return replace(piece, lines=[line.removesuffix(" force") for line in piece.lines])
