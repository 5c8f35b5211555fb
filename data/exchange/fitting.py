"""Fitting a record to a game's sheet: which of its cells are fields, and which are extras."""

import re
from collections.abc import Iterable, Iterator, Mapping

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import execute
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.value_types import COMMAS, MAX_NAME_LENGTH, NAME, Number
from aoe_tui.core.messages import Message, Refusal, label, message
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP, STATE
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.extras import MAX_EXTRAS
from data.exchange.columns import HIDDEN, MAX_PREFIX, columns_of, field_key_of
from data.exchange.formats.lines import ADD
from data.exchange.memos import memo_cells
from data.exchange.records import (
    NO_MAXIMUM,
    Cell,
    Record,
    located,
    maximum_heading,
    one_line,
    plain_number,
)

_BYSTANDER = "npc"
"""The kind that needs nothing on its sheet, and that no fight opens with."""
_DASHES = "-–—"
"""What people put in a cell to say that it has no value."""
_NUMBER_WITH_DICE = re.compile(r"([\d,]+)\s*[(（]\s*(\d*[dDｄＤ]\d[^()（）]*)[)）]")
"""A number with the dice that it is the average of, as stat blocks write `9 (2d8)`."""
_DATE = re.compile(r"\d+[年月]\d+[月日].*|\d+-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d+|\d+([-/])\d+\1\d+.*")
"""What a spreadsheet shows for a cell that it took for a date."""


class FittedSheet:
    """A record's name, field values and extras, as a game's rules accept them.

    A cell that does not fit its field is refused if it is from a roster. If it is from another
    tool, it is kept as an extra, with a note for the GM.
    """

    def __init__(self, game: Game, record: Record) -> None:
        _require_within_limits(record)
        self._game = game
        self._record = record
        self._columns = columns_of(game)
        self._source_cells: dict[str, Cell] = {}
        """The cell that each column's value was read from."""
        self.values: dict[str, object] = {}
        """The value of each field, by its key."""
        self.extras = [*memo_cells(record.memo), *_tidied(record.extras)]
        self.notes: list[Message] = []
        self.name = self._read_name()
        for cell in _tidied(record.cells):
            for part in self._split_fraction(self._without_dice(cell)):
                self._read_cell(part)
        self._match_maxima()
        if record.secret:
            self._hide()
        self._drop_refused_fields()

    def _read_name(self) -> str:
        """Return the name. Another tool's is made to fit, and kept as an extra if it had to be."""
        record = self._record
        given = one_line(record.name.text)
        name = given
        if record.from_other_tool:
            without_commas = re.sub(rf"[{COMMAS}]\s*", " ", given).strip()
            name = without_commas[:MAX_NAME_LENGTH].strip()
        if name != given:
            self.extras.append(record.name._replace(text=given))
        with located(record.place_of(record.name)):
            if not name:
                raise Refusal("exchange.nameless")
            return NAME.read(name)

    def _without_dice(self, cell: Cell) -> Cell:
        """Return `9` for `9 (2d8)` in a number's field, and keep the dice as an extra."""
        argument = self._columns.arguments.get(self._columns.key_of(cell.heading) or "")
        match = _NUMBER_WITH_DICE.fullmatch(cell.text)
        if not match or not argument or not isinstance(argument.value_type, Number):
            return cell
        self.extras.append(Cell(f"{cell.heading} dice", match[2].strip()))
        return cell._replace(text=match[1])

    def _split_fraction(self, cell: Cell) -> list[Cell]:
        """Split `18/20` into a value and its maximum, if the cell's field has a maximum."""
        parts = re.split("[/／]", cell.text)
        has_maximum = self._columns.key_of(cell.heading) in self._columns.keys_with_maximum
        if len(parts) != 2 or not has_maximum or not re.search(r"\d", cell.text):
            return [cell]
        value, maximum = parts
        return [
            Cell(cell.heading, value.strip(), cell.column),
            Cell(maximum_heading(cell.heading), maximum.strip(), cell.column),
        ]

    def _read_cell(self, cell: Cell) -> None:
        """Read a cell into the field that its heading names, or else keep it as an extra."""
        column_key = self._columns.key_of(cell.heading) or ""
        field_key = field_key_of(column_key)
        if field_key not in self._columns.arguments or field_key == "name":
            self.extras.append(cell)
            return
        if field_key.startswith(MAX_PREFIX) and self._means_no_maximum(cell):
            return
        try:
            value = self._columns.read(column_key, cell.text)
            if column_key in self._source_cells:
                raise Refusal("exchange.twice", heading=self._source_cells[column_key].heading)
        except Refusal as refusal:
            if _DATE.fullmatch(cell.text):
                self._keep_or_refuse(cell, Refusal("exchange.date", text=cell.text))
            elif keyword(cell.text).strip(_DASHES):
                self._keep_or_refuse(cell, refusal)
            return
        other_parts = self.values.get(field_key)
        if isinstance(other_parts, dict) and isinstance(value, dict):
            value = other_parts | value
        self.values[field_key] = value
        self._source_cells[column_key] = cell

    def _means_no_maximum(self, cell: Cell) -> bool:
        return self._record.from_other_tool and plain_number(cell.text) == NO_MAXIMUM

    def _hide(self) -> None:
        """Keep a secret piece from the players, unless its own cells say otherwise."""
        self.values.setdefault(HIDDEN, True)
        if KIND.key not in self.values:
            self.values[KIND.key] = _BYSTANDER
            self.notes.append(message("exchange.no-kind", kind=label("kind", _BYSTANDER)))

    def _match_maxima(self) -> None:
        """Fill in a missing value or maximum from the other. A maximum that is too low is unfit."""
        is_blank_gauge = self.values.get(HP.key) == 0 and MAX_HP.key not in self.values
        if is_blank_gauge and self._record.from_other_tool:
            del self.values[HP.key]
        for key in self._columns.keys_with_maximum:
            maximum_key = MAX_PREFIX + key
            value = self.values.get(key)
            maximum = self.values.get(maximum_key)
            if isinstance(value, int) and isinstance(maximum, int) and value > maximum:
                self._drop_field(maximum_key, Refusal("exchange.over", now=value, most=maximum))
                maximum = None
            if value is None and maximum is not None:
                self.values[key] = maximum
            elif maximum is None and isinstance(value, int) and value > 0:
                self.values[maximum_key] = value

    def _drop_refused_fields(self) -> None:
        """If the rules refuse the sheet, try its fields one by one and drop those at fault.

        They are tried on a bystander, and the kind comes last, since it may need any of the others.
        A character who has no kind, and cannot be of the default one, becomes a bystander.
        """
        if not self._refusal_of(self.values):
            return
        keys = [key for key in self._columns.arguments if key != KIND.key]
        accepted: dict[str, object] = {KIND.key: _BYSTANDER}
        for key in [*keys, KIND.key]:
            if key not in self.values:
                continue
            refusal = self._refusal_of({**accepted, key: self.values[key]})
            if refusal:
                self._drop_field(key, refusal)
            else:
                accepted[key] = self.values[key]
        if KIND.key in self.values:
            return
        if refusal := self._refusal_of(self.values):
            self.values[KIND.key] = _BYSTANDER
            self.notes.append(message("exchange.bystander", reason=refusal.message))

    def _refusal_of(self, values: Mapping[str, object]) -> Refusal | None:
        """Return why the rules would not add a character with these values, if they would not."""
        ctx = trial_context(self._game)
        try:
            execute(ctx, add_command("?", values))
        except Refusal as refusal:
            return refusal
        return None

    def _drop_field(self, field_key: str, refusal: Refusal) -> None:
        """Forget a field's value, and treat each cell that it came from as unfit."""
        del self.values[field_key]
        for column_key, cell in self._source_cells.items():
            if field_key_of(column_key) == field_key:
                self._keep_or_refuse(cell, refusal)

    def _keep_or_refuse(self, cell: Cell, refusal: Refusal) -> None:
        """Keep another tool's unfit cell as an extra, and refuse a roster's."""
        is_ambiguous = self._columns.key_of(cell.heading) in self._columns.ambiguous_keys
        if not self._record.from_other_tool and not is_ambiguous:
            raise Refusal("exchange.at", place=self._record.place_of(cell), reason=refusal.message)
        self.extras.append(cell)
        self.notes.append(message("exchange.misfit", heading=cell.heading, reason=refusal.message))


def add_command(name: str, values: Mapping[str, object]) -> Command:
    """Return the command that adds a character unhurt, whatever HP and state the values have."""
    unhurt = {key: value for key, value in values.items() if key not in (HP.key, STATE.key)}
    return Command(ADD, {"name": name, **unhurt})


def _require_within_limits(record: Record) -> None:
    """Refuse a record that is far larger than any sheet, before any work is spent on it."""
    cell_count = len(record.cells) + len(record.extras)
    if max(cell_count, len(record.palette)) > 2 * MAX_EXTRAS:
        with located(record.place):
            raise Refusal("extras.full", most=MAX_EXTRAS)


def _tidied(cells: Iterable[Cell]) -> Iterator[Cell]:
    """Yield the cells that are not empty, each with its heading and its text on one line."""
    for cell in cells:
        if text := one_line(cell.text):
            yield Cell(one_line(cell.heading) or "?", text, cell.column)
