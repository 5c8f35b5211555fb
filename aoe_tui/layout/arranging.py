"""Laying an entry's events out as rows, each indented under its cause.

It goes by each event's `part` and knows nothing but the events, so it suits the players' copy too.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from aoe_tui.core.events.actions import AbilityTextRead
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.parts import Role
from aoe_tui.core.events.story import Said
from aoe_tui.core.messages import Displayable, message
from aoe_tui.layout.outline import Group, Outline, id_of
from aoe_tui.layout.passages import passage_of
from aoe_tui.layout.rows import Row


def lay_out(events: Sequence[Event]) -> list[Row]:
    """Return the rows of an entry's events."""
    layout = _Layout()
    for index, event in enumerate(events):
        layout.add(event, index)
    return layout.finish()


class _Layout(Outline):
    """Places each event by the role of its part. `_PLACERS` names the method for each role."""

    def __init__(self) -> None:
        super().__init__()
        self._fallen: set[int | None] = set()
        self._told_hp: dict[int | None, Displayable] = {}

    def add(self, event: Event, index: int) -> None:
        """Give an event a row, or add it to one."""
        part = event.part()
        if part.stands_apart or part.role in ("rule", "action"):
            self._end_action()
        elif index == 0 and part.role in ("skill", "offer"):
            self._groups = [Group(1, is_resumed=True)]
        row = Row("line", self._groups[-1].depth, event, index, part)
        row.passage = passage_of(event)
        if row.passage:
            row.kind = "passage"
        elif isinstance(event, Said):
            row.kind = "speech"
        elif isinstance(event, AbilityTextRead) and row.depth == 0:
            self._texts.append(row)
        _PLACERS[part.role](self, row)

    def listed(self, row: Row) -> None:
        """Add a short sentence to the row before it, if that lists events of the same type."""
        if self._rows and type(self._rows[-1].event) is type(row.event):
            self._join(self._rows[-1], row.part)
        else:
            self._start(row)

    def nothing(self, row: Row) -> None:
        """Leave an event out."""

    def rule(self, row: Row) -> None:
        """Add a rule. One that a skill brings about is still drawn across the page."""
        row.kind = "rule"
        row.depth = 0
        row.words = [row.part.text]
        self._rows.append(row)

    def action(self, row: Row) -> None:
        """Add a headline, and indent what follows."""
        row.kind = "action"
        self._start(row)
        self._take_costs(row)
        self._put_texts_under(row)
        self._groups.append(Group(row.depth + 1, row))

    def roll(self, row: Row) -> None:
        """Add the row of a check or a defence."""
        self._start_result(row)
        self._take_costs(row)
        self._put_texts_under(row)

    def verdict(self, row: Row) -> None:
        """Complete the roll that an outcome is of, or else give the outcome a row."""
        group = self._groups[-1]
        part = row.part
        if part.who:
            rolled = group.results.get(part.who.id)
        else:
            rolled = group.last_result or group.head
        if not rolled or rolled.verdict or rolled.kind == "skill" or rolled.part.role == "amount":
            if part.who:
                self._start_result(row)
            else:
                self.line(row)
            return
        if rolled.part.role == "defence" and part.text:
            rolled.sums = [*rolled.words, *rolled.sums]
            rolled.words = []
        rolled.verdict = part.verdict
        self._join(rolled, part)

    def cover(self, row: Row) -> None:
        """Tell of a cover, and give it as the outcome of the defence that it answers."""
        self.line(row)
        for group in self._groups:
            defence = group.results.get(id_of(row.who))
            if defence and defence.part.role == "defence" and not defence.verdict:
                defence.verdict = row.part.verdict
                defence.sums = [*defence.words, *defence.sums]
                defence.words = [row.part.text]
                self._absorbed.add(row)

    def amount(self, row: Row) -> None:
        """Add damage or healing to the resistance that it follows, or else give it a row."""
        self._told_hp.pop(id_of(row.who), None)
        group = self._groups[-1]
        by = row.part.by
        if by and not (group.head and id_of(group.head.who) == by.id):
            row.part = replace(row.part, text=message("log-row.from", what=row.part.text, by=by))
        rolled = group.results.get(id_of(row.who))
        if rolled and rolled.part.role == "resistance" and len(rolled.words) == 1:
            self._join(rolled, row.part)
        else:
            self._start_result(row)

    def hp(self, row: Row) -> None:
        """Add someone's HP to their row, in the place of any that is there."""
        number = id_of(row.who)
        result = self._groups[-1].results.get(number)
        if result and not result.is_fall:
            self._drop_hp(result)
            result.hp = row.part.text
            result.words.append(result.hp)
        elif self._told_hp.get(number) != row.part.text:
            self.line(row)
        self._told_hp[number] = row.part.text

    def fall(self, row: Row) -> None:
        """Say on someone's row that they fell, which makes their HP needless."""
        self._fallen.add(id_of(row.who))
        result = self._add_to_result(row)
        self._drop_hp(result)
        result.is_fall = True

    def rise(self, row: Row) -> None:
        """Say on someone's row that they are up."""
        self._fallen.discard(id_of(row.who))
        self._add_to_result(row)

    def effect(self, row: Row) -> None:
        """Add a status or a mark to someone's row, unless they have just fallen."""
        if id_of(row.who) not in self._fallen:
            self._add_to_result(row)

    def cost(self, row: Row) -> None:
        """Put a cost beside the skill that has just fired, or keep it for a roll."""
        group = self._groups[-1]
        if group.head and group.head.kind == "skill" and not group.rows:
            group.head.costs.append(row.part.text or row.event.message())
        else:
            self._rows.append(row)
            self._costs.append(row)

    def working(self, row: Row) -> None:
        """Keep a roll for the next amount. Until one comes, it has a row."""
        self.line(row)
        self._workings.append(row)

    def offer(self, row: Row) -> None:
        """Add a row under the result that has set it off, if there is one."""
        group = self._groups[-1]
        if (group.last_result or group.is_resumed) and not row.part.stands_apart:
            row.depth += 1
        self.line(row)

    def skill(self, row: Row) -> None:
        """Add a skill under its cause, and indent its effects under it."""
        row.kind = "skill"
        row.words = [row.part.text]
        self.offer(row)
        self._workings = []
        self._groups.append(Group(row.depth + 1, row))

    def settled(self, row: Row) -> None:
        """Close a skill. One that was opened in an earlier entry has nothing to close."""
        for place in range(len(self._groups) - 1, 0, -1):
            head = self._groups[place].head
            if head and head.kind == "skill" and id_of(head.who) == id_of(row.who):
                while len(self._groups) > place:
                    self._close_group()
                return


_PLACERS: dict[Role, Callable[[_Layout, Row], None]] = {
    "line": _Layout.line,
    "listed": _Layout.listed,
    "rule": _Layout.rule,
    "action": _Layout.action,
    "roll": _Layout.roll,
    "defence": _Layout.roll,
    "resistance": _Layout.roll,
    "verdict": _Layout.verdict,
    "cover": _Layout.cover,
    "amount": _Layout.amount,
    "hp": _Layout.hp,
    "fall": _Layout.fall,
    "rise": _Layout.rise,
    "effect": _Layout.effect,
    "cost": _Layout.cost,
    "working": _Layout.working,
    "offer": _Layout.offer,
    "skill": _Layout.skill,
    "settled": _Layout.settled,
    "silent": _Layout.nothing,
}
