"""An entry's rows as they are built: nesting them under causes, and merging them."""

from msgspec import Struct

from aoe_tui.core.events.parts import Part
from aoe_tui.core.model.who import Who
from aoe_tui.layout.rows import Row


class Group(Struct):
    """The rows that have one cause: a skill, an action, or none."""

    depth: int
    head: Row | None = None
    rows: list[Row] = []
    results: dict[int | None, Row] = {}
    """Each character's latest result, by their id."""
    last_result: Row | None = None
    is_resumed: bool = False
    """Whether it goes on with what an offer stopped, in the entry before."""


def id_of(who: Who | None) -> int | None:
    """Return the id of someone, if there is anyone."""
    return who.id if who else None


class Outline:
    """The rows so far, and the causes that are still open, the outermost first."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._absorbed: set[Row] = set()
        """The rows that have become a part of another."""
        self._groups = [Group(0)]
        self._costs: list[Row] = []
        """Costs that wait for the roll that they pay for."""
        self._texts: list[Row] = []
        """Skills' texts that wait for the roll that they go into."""
        self._workings: list[Row] = []

    def finish(self) -> list[Row]:
        """Close whatever is open, as it is if an offer stops the action, and return the rows."""
        while len(self._groups) > 1:
            self._close_group()
        self._place_spare_costs()
        for row in self._rows:
            if row.part.role == "defence" and not row.verdict:
                row.kind = "line"
                row.words = []
                row.sums = []
        return [row for row in self._rows if row not in self._absorbed]

    def line(self, row: Row) -> None:
        """Add a row as it is."""
        self._rows.append(row)
        self._groups[-1].rows.append(row)

    def _put_texts_under(self, row: Row) -> None:
        """Move the texts of the skills that were paid for a roll to after it, as it comes first."""
        for text in self._texts:
            self._rows.remove(text)
            text.depth = row.depth + 1
            self._rows.append(text)
        self._texts = []

    def _start(self, row: Row) -> None:
        row.verdict = row.part.verdict
        self._join(row, row.part)
        self.line(row)

    def _start_result(self, row: Row) -> None:
        row.kind = "result"
        self._start(row)
        group = self._groups[-1]
        group.results[id_of(row.who)] = row
        group.last_result = row

    def _join(self, row: Row, part: Part) -> None:
        """Add a part's words and sums to a row, after the rolls that led up to them."""
        for working in self._workings:
            row.sums += working.part.sums
            self._absorbed.add(working)
        self._workings = []
        if part.text:
            row.words.append(part.text)
        row.sums += part.sums

    def _add_to_result(self, row: Row) -> Row:
        """Add a consequence to its character's result, or else as a sentence. Return its row."""
        result = self._groups[-1].results.get(id_of(row.who))
        if result and (result.verdict or result.part.role == "amount"):
            self._join(result, row.part)
            return result
        self._workings = []
        self.line(row)
        return row

    def _drop_hp(self, row: Row) -> None:
        row.words = [word for word in row.words if word is not row.hp]

    def _take_costs(self, row: Row) -> None:
        """Put beside a roll the waiting costs that its roller paid."""
        paid = [cost for cost in self._costs if id_of(cost.who) in (None, id_of(row.who))]
        for cost in paid:
            row.costs.append(cost.part.text or cost.event.message())
            self._absorbed.add(cost)
            self._costs.remove(cost)

    def _place_spare_costs(self) -> None:
        """Put the costs that came after their roll beside it, and a helper's beside the first."""
        if not self._costs:
            return
        rolls = [row for row in self._rows if row.part.role in ("action", "roll", "defence")]
        for row in rolls:
            self._take_costs(row)
        if rolls:
            rolls[0].costs += [cost.event.message() for cost in self._costs]
            self._absorbed.update(self._costs)

    def _end_action(self) -> None:
        """Close the action that is open, if no skill is open within it."""
        head = self._groups[-1].head
        if head and head.kind == "action":
            self._close_group()
        if len(self._groups) == 1:
            self._groups = [Group(0)]

    def _close_group(self) -> None:
        group = self._groups.pop()
        head = group.head
        assert head
        rows = [row for row in group.rows if row not in self._absorbed]
        if head.kind == "action":
            if not group.results and not head.verdict:  # Only its sentence names its targets.
                head.words = []
                head.sums = []
            return
        self._workings = []
        effects = [row for row in rows if row.depth == group.depth]
        if len(effects) == 1 and effects[0].kind in ("line", "result"):
            self._put_inline(head, effects[0])

    def _put_inline(self, skill: Row, effect: Row) -> None:
        """Move a skill's only effect up to its row, and whatever that set off out by a step."""
        skill.inline = effect
        self._absorbed.add(effect)
        for row in reversed(self._rows):
            if row is effect:
                break
            if row.depth > effect.depth:
                row.depth -= 1
