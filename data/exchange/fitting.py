"""From a record to the commands that build its character."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import execute
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.value_types import COMMAS, MAX_NAME_LENGTH, NAME
from aoe_tui.core.messages import Displayable, Message, Refusal, message
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP, STATE
from aoe_tui.core.text import fold, keyword
from aoe_tui.core.verbs.extras import MAX_LINES
from data.exchange.columns import MOST, columns_of
from data.exchange.formats import lines
from data.exchange.records import Cell, Record, located, maximum_of, one_line, plain_number

BYSTANDER = "npc"
"""The kind that needs nothing on its sheet, and that no fight opens with."""


class Step(NamedTuple):
    place: Displayable
    command: Command


class Fitting:
    def __init__(self, game: Game, record: Record) -> None:
        self.notes: list[Message] = []
        self._game, self._record, self._columns = game, record, columns_of(game)
        if max(len(record.cells) + len(record.remarks), len(record.palette)) > 2 * MAX_LINES:
            with located(record.place):
                raise Refusal("extras.full", most=MAX_LINES)
        self._extras = [cell for each in record.remarks for cell in _filled(each)]
        self._values: dict[str, object] = {}
        self._cells: dict[str, Cell] = {}
        self.name = self._name()
        for cell in record.cells:
            for part in self._parts(cell):
                self._take(part)
        self._match_maxima()
        self._drop_misfits()

    def steps(self) -> list[Step]:
        """HP comes after the equipment and before the statuses, as it can forbid one and clear the other."""
        record, who = self._record, {"who": self.name}
        carried = []
        for line in record.lines:
            place = message("exchange.carried", place=record.place, line=line[:40])
            with located(place):
                carried.append(Step(place, lines.read_carried(self._game, self.name, line)))
        statuses = [step for step in carried if step.command.verb == "status"]
        kept = [
            Command("extra", {**who, "label": label, "value": text})
            for label, text in self._labelled()
        ]
        kept += [Command("palette", {**who, "line": line}) for line in record.palette]
        condition = [Step(record.place, command) for command in self._condition()]
        gone = self._values.get(STATE.key) in ("dead", "lost")
        return [
            Step(record.place_of(record.name), self._adding(self._values)),
            *(Step(record.place, command) for command in kept),
            *(step for step in carried if step.command.verb != "status"),
            *([*statuses, *condition] if gone else [*condition, *statuses]),
        ]

    def _name(self) -> str:
        record = self._record
        name = given = one_line(record.name.text)
        if record.foreign:
            name = re.sub(rf"[{COMMAS}]\s*", " ", given).strip()[:MAX_NAME_LENGTH].strip()
        if name != given:
            self._extras.append(record.name._replace(text=given))
        with located(record.place_of(record.name)):
            if not name:
                raise Refusal("exchange.nameless")
            return NAME.read(name)

    def _parts(self, whole: Cell) -> Iterator[Cell]:
        """`18/20` is a value and its maximum."""
        for cell in _filled(whole):
            halves = re.split("[/／]", cell.text)
            if (
                len(halves) == 2
                and f"{MOST}{self._columns.key(cell.heading)}" in self._columns.arguments
            ):
                yield cell._replace(text=halves[0].strip())
                yield Cell(maximum_of(cell.heading), halves[1].strip(), cell.column)
            else:
                yield cell

    def _take(self, cell: Cell) -> None:
        key = self._columns.key(cell.heading) or ""
        field = key.partition(".")[0]
        if field not in self._columns.arguments or field == "name":
            self._extras.append(cell)
            return
        try:
            value = self._columns.read(key, cell.text)
            if key in self._cells:
                raise Refusal("exchange.twice", heading=self._cells[key].heading)
        except Refusal as refusal:
            if keyword(cell.text).strip("-–—"):
                self._misfit(cell, refusal)
            return
        before = self._values.get(field)
        self._values[field] = (
            {**before, **value} if isinstance(before, dict) and isinstance(value, dict) else value
        )
        self._cells[key] = cell

    def _match_maxima(self) -> None:
        """Either of a value and its maximum stands for both."""
        for key in [
            each.removeprefix(MOST) for each in self._columns.arguments if each.startswith(MOST)
        ]:
            now, most = self._values.get(key), self._values.get(MOST + key)
            if isinstance(now, int) and isinstance(most, int) and now > most:
                self._drop(MOST + key, Refusal("exchange.over", now=now, most=most))
                most = None
            if now is None and most is not None:
                self._values[key] = most
            elif most is None and isinstance(now, int) and now > 0:
                self._values[MOST + key] = now

    def _drop_misfits(self) -> None:
        """Where the rules refuse the sheet, its fields are tried one by one to find which they refuse."""
        if not self._refusal(self._values):
            return
        sound: dict[str, object] = {KIND.key: BYSTANDER}
        for key in sorted(self._columns.arguments, key=lambda key: key == KIND.key):
            if key in self._values and (
                refusal := self._refusal({**sound, key: self._values[key]})
            ):
                self._drop(key, refusal)
            elif key in self._values:
                sound[key] = self._values[key]
        if KIND.key not in self._values and (refusal := self._refusal(self._values)):
            self._values[KIND.key] = BYSTANDER
            self.notes.append(message("exchange.bystander", reason=refusal.message))

    def _refusal(self, values: Mapping[str, object]) -> Refusal | None:
        ctx = trial_context(self._game)
        try:
            execute(ctx, Command(lines.ADD, {**self._adding(values).values, "name": "?"}))
        except Refusal as refusal:
            return refusal
        return None

    def _drop(self, field: str, refusal: Refusal) -> None:
        del self._values[field]
        for key, cell in self._cells.items():
            if key.partition(".")[0] == field:
                self._misfit(cell, refusal)

    def _misfit(self, cell: Cell, refusal: Refusal) -> None:
        if not self._record.foreign:
            raise Refusal("exchange.at", place=self._record.place_of(cell), reason=refusal.message)
        self._extras.append(cell)
        self.notes.append(message("exchange.misfit", heading=cell.heading, reason=refusal.message))

    def _adding(self, values: Mapping[str, object]) -> Command:
        unhurt = {key: value for key, value in values.items() if key not in (HP.key, STATE.key)}
        return Command(lines.ADD, {"name": self.name, **unhurt})

    def _condition(self) -> Iterator[Command]:
        usual = {HP.key: self._values.get(MAX_HP.key), STATE.key: "up"}
        if values := {
            key: self._values[key]
            for key in usual
            if self._values.get(key, usual[key]) != usual[key]
        }:
            yield Command("set", {"who": (self.name,), **values})

    def _labelled(self) -> Iterator[tuple[str, str]]:
        """A label that comes again is numbered, so that a palette still finds the first."""
        taken: set[str] = set()
        numbers: dict[str, Iterator[int]] = {}
        for cell in self._extras:
            label = cell.heading
            while fold(label) in taken:
                label = f"{cell.heading} ({next(numbers.setdefault(cell.heading, count(2)))})"
            taken.add(fold(label))
            yield label, plain_number(cell.text)


def _filled(cell: Cell) -> Iterator[Cell]:
    if text := one_line(cell.text):
        yield Cell(one_line(cell.heading) or "?", text, cell.column)
