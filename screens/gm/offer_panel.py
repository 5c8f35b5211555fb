"""The panel that lists the offers at which an action has stopped."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text
from textual import on
from textual.message import Message as TextualMessage
from textual.worker import get_current_worker

from aoe_tui.core.messages import Message
from aoe_tui.core.model.offer import Pending
from aoe_tui.core.rules.skills.sentences import describe_with_text
from aoe_tui.core.stored import Json
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.stopping import Stopped, stoppable
from aoe_tui.session.table import Table
from widgets import styles
from widgets.errors import reporting_errors
from widgets.lines import Lines

if TYPE_CHECKING:
    from aoe_tui.session.offer_preview import OfferPreview, StopPreview

_MAX_NAME_WIDTH = 22
_MAX_NOTE_LINES = 3
_RESERVED_LINES = 17
"""Lines of the screen that the rows of the offers leave for everything else."""
_GAP = "  "


class OfferPanel(Lines):
    """What has just happened, a row for each offer, and the selected one's text.

    It has no lines while nothing is on offer.
    """

    @dataclass
    class ChanceComputed(TextualMessage, bubble=False):
        """The chance of the reroll in a row, from the odds thread."""

        pending: Pending
        row: int
        chance: Sequence[Message]

    def __init__(self, translator: Translator, table: Table) -> None:
        super().__init__(id="offers")
        self._translator = translator
        self._table = table
        self._pending: Pending | None = None
        self._preview: StopPreview | None = None
        self._chances: dict[int, Sequence[Message]] = {}
        self._cursor = 0

    @property
    def offers(self) -> Sequence["OfferPreview"]:
        """The offers that are listed."""
        return self._preview.offers if self._preview else ()

    @property
    def selected(self) -> "OfferPreview":
        """The offer under the cursor."""
        return self.offers[self._cursor]

    def follow_table(self) -> None:
        """Show the offers that wait at the table now, if any."""
        pending = self._table.state.pending
        if pending is None and self._pending is None:
            return
        if pending != self._pending:
            self._load(pending)
        self.draw(self._layout)

    def move(self, rows: int) -> None:
        """Move the cursor down, or up if `rows` is negative. It stops at the ends."""
        self._cursor = max(0, min(self._cursor + rows, len(self.offers) - 1))
        self.draw(self._layout)

    def _load(self, pending: Pending | None) -> None:
        from aoe_tui.session.offer_preview import preview_offers  # It would slow every start.

        self.workers.cancel_node(self)
        self._pending = pending
        self._preview = None
        self._chances = {}
        self._cursor = 0
        if pending is None:
            return
        stored = self._table.store.head.state
        with reporting_errors(self):
            self._preview = preview_offers(self._table, stored)
        if any(offer.ability.reroll for offer in self.offers):
            work = partial(self._compute_chances, pending, stored, self.offers)
            self.run_worker(work, thread=True)

    # The chance of a reroll, which can take any time.

    def _compute_chances(
        self, pending: Pending, stored: Json, offers: Sequence["OfferPreview"]
    ) -> None:
        from aoe_tui.session.offer_preview import describe_chance  # It would slow every start.

        worker = get_current_worker()
        with reporting_errors(self), suppress(Stopped), stoppable(lambda: worker.is_cancelled):
            for row, offer in enumerate(offers):
                if offer.ability.reroll:
                    chance = describe_chance(self._table.game, stored, offer.command)
                    self.post_message(self.ChanceComputed(pending, row, chance))

    @on(ChanceComputed)
    def _show_chance(self, event: ChanceComputed) -> None:
        if event.pending == self._pending:
            self._chances[event.row] = event.chance
            self.draw(self._layout)

    # Drawing.

    def _layout(self, width: int) -> list[Text]:
        if self._preview is None:
            return []
        title = styles.rule(self._translator(self._preview.title), width)
        rows = self._rows(width)
        shown = self._rows_in_view(rows)
        lines = [title, *(line for index in shown for line in rows[index])]
        if len(shown) < len(rows):
            place = self._translator.text("stop.place", place=self._cursor + 1, count=len(rows))
            lines.append(Text(f"  {place}", styles.WARNING))
        note = self._translator(describe_with_text(self._table, self.selected.ability))
        note_lines = self.hanging(Text("  "), Text(note, styles.QUIET), width - 1)
        return lines + note_lines[:_MAX_NOTE_LINES]

    def _rows_in_view(self, rows: Sequence[Sequence[Text]]) -> range:
        """Return the indexes of as many rows as fit, with the cursor's among them."""
        room = self.app.size.height - _RESERVED_LINES
        first = 0
        while first < self._cursor and sum(map(len, rows[first : self._cursor + 1])) > room:
            first += 1
        end = self._cursor + 1
        while end < len(rows) and sum(map(len, rows[first : end + 1])) <= room:
            end += 1
        return range(first, end)

    def _rows(self, width: int) -> list[list[Text]]:
        """Return the lines of each offer: its name, what it changes and its cost, side by side."""
        cells = [self._cells(row) for row in range(len(self.offers))]
        name_width = min(_MAX_NAME_WIDTH, max(name.cell_len for name, _, _ in cells))
        room = width - name_width - 3 * len(_GAP) - 1
        cost_width = min(2 * room // 5, max(cost.cell_len for _, _, cost in cells))
        change_width = min(room - cost_width, max(change.cell_len for _, change, _ in cells))
        widths = (name_width, change_width, cost_width)
        rows = []
        for row, texts in enumerate(cells):
            columns = map(self.wrapped, texts, widths)
            lines: list[Text] = []
            for parts in zip_longest(*columns, fillvalue=Text()):
                cursor = "> " if row == self._cursor and not lines else "  "
                line = Text(_GAP).join(map(styles.fitted, parts, widths))
                lines.append(Text.assemble((cursor, styles.STRONG), line))
            rows.append(lines)
        return rows

    def _cells(self, row: int) -> tuple[Text, Text, Text]:
        translator = self._translator
        offer = self.offers[row]
        name = translator.text("stop.offer", who=offer.holder, name=offer.ability.name)
        changes = translator.sentences([*offer.changes, *self._chances.get(row, ())])
        costs = translator.text("list.plain", items=offer.costs or [Message("price.free")])
        name_style = styles.SELECTED if row == self._cursor else styles.STRONG
        return Text.assemble((name, name_style)), Text(changes), Text(costs)
