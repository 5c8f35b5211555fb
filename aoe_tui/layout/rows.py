"""A row of the log, and the cells that it shows."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.parts import Part, Verdict
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.who import Who
from aoe_tui.layout.passages import Passage


class Cells(NamedTuple):
    """What a row shows, from left to right, in no language yet."""

    skill: Displayable | None
    """The skill whose only effect the rest is."""
    name: Who | None
    verdict: Verdict | None
    words: list[Displayable]
    sums: list[Displayable]
    costs: list[Displayable]


class Row(Struct, eq=False):
    """One row of an entry. With no `words` and no verdict, it shows its event's sentence."""

    kind: Literal["line", "rule", "action", "result", "skill", "speech", "passage"]
    depth: int
    event: Event
    """The event that started it."""
    index: int
    """That event's place in the entry."""
    part: Part
    verdict: Verdict | None = None
    words: list[Displayable] = []
    sums: list[Displayable] = []
    costs: list[Displayable] = []
    is_fall: bool = False
    """Whether it tells that someone is out of the fight."""
    hp: Displayable | None = None
    """Which of its words is their HP."""
    inline: "Row | None" = None
    """The only effect of a skill, which shares its row."""
    passage: Passage | None = None

    @property
    def who(self) -> Who | None:
        """Whom it is about."""
        return self.part.who

    @property
    def cells(self) -> Cells:
        """What it shows."""
        if self.inline:
            effect = self.inline.cells
            return effect._replace(skill=self.words[0], costs=[*self.costs, *effect.costs])
        words = self.words
        if not (words or self.verdict):
            words = [self.event.message()]
        elif self.part.role == "listed":
            words = [message("log-row.run", items=words)]
        name = self.who if self.kind == "result" else None
        return Cells(None, name, self.verdict, words, self.sums, self.costs)


def without_sums(rows: Iterable[Row]) -> list[Row]:
    """Return rows that have been stripped of how their numbers came about and of what they cost."""
    kept = [row for row in rows if row.part.role not in ("working", "cost")]
    for row in kept:
        for stripped in filter(None, (row, row.inline)):
            stripped.sums = []
            stripped.costs = []
    return kept


def without_rules(rows: Iterable[Row]) -> list[Row]:
    """Return rows with a sentence in the place of each rule, for an entry that no longer counts."""
    return [
        Row("line", 0, row.event, row.index, row.part) if row.kind == "rule" else row
        for row in rows
    ]
