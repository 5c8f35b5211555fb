"""The commands that build an imported character, in an order that the rules accept."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.sheets.common_fields import HP, MAX_HP, STATE
from aoe_tui.core.text import fold
from data.exchange.fitting import FittedSheet, add_command
from data.exchange.formats import lines
from data.exchange.records import Cell, Record, located, plain_number

_MAX_QUOTED_LENGTH = 40


class Step(NamedTuple):
    """A command of an import, with the place in the file that it comes from."""

    place: Displayable
    command: Command
    part: int = 0
    """The number of the record, or of the `lines` file, that it belongs to."""


def steps_to_build(game: Game, record: Record, sheet: FittedSheet) -> list[Step]:
    """Return the steps that add a record's character, given the sheet that it was fitted to.

    HP and the state come after the equipment, which they can forbid, and before the statuses, which
    they can clear. Someone who is dead or lost gets their statuses first.
    """
    carried = _carried_steps(game, record, sheet.name)
    statuses = [step for step in carried if step.command.verb == "status"]
    condition = _condition_steps(record, sheet)

    steps = [Step(record.place_of(record.name), add_command(sheet.name, sheet.values))]
    for label, text in _uniquely_labelled(sheet.extras):
        command = Command("extra", {"who": sheet.name, "label": label, "value": text})
        steps.append(Step(record.place, command))
    for line in record.palette:
        steps.append(Step(record.place, Command("palette", {"who": sheet.name, "line": line})))
    steps += [step for step in carried if step.command.verb != "status"]
    if sheet.values.get(STATE.key) in ("dead", "lost"):
        return steps + statuses + condition
    return steps + condition + statuses


def _carried_steps(game: Game, record: Record, name: str) -> list[Step]:
    """Return a step for each command line that the record carries."""
    steps = []
    for line in record.lines:
        place = message("exchange.carried", place=record.place, line=line[:_MAX_QUOTED_LENGTH])
        with located(place):
            steps.append(Step(place, lines.read_carried(game, name, line)))
    return steps


def _condition_steps(record: Record, sheet: FittedSheet) -> list[Step]:
    """Return the step that sets HP and the state, or none for someone who is unhurt and up."""
    unhurt = {HP.key: sheet.values.get(MAX_HP.key), STATE.key: "up"}
    changes = {}
    for key, usual in unhurt.items():
        if key in sheet.values and sheet.values[key] != usual:
            changes[key] = sheet.values[key]
    if not changes:
        return []
    return [Step(record.place, Command("set", {"who": (sheet.name,), **changes}))]


def _uniquely_labelled(extras: Iterable[Cell]) -> Iterator[tuple[str, str]]:
    """Yield each extra's label and text.

    A label that comes again is numbered from 2, so that a palette still finds the first.
    """
    taken: set[str] = set()
    last_numbers: dict[str, int] = {}
    for cell in extras:
        label = cell.heading
        while fold(label) in taken:
            number = last_numbers.get(cell.heading, 1) + 1
            last_numbers[cell.heading] = number
            label = f"{cell.heading} ({number})"
        taken.add(fold(label))
        yield label, plain_number(cell.text)
