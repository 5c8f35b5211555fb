"""A palette for CCFOLIA or Udonarium, in which each line rolls what it rolls here.

Here a reference finds a value by any of its names. There it finds only a label or a definition that
is spelled the same, and Udonarium silently puts nothing for one that it does not find.
"""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from aoe_tui.core.context import View
from aoe_tui.core.dice.bcdice.palette import REFERENCE, definitions
from aoe_tui.core.dice.bcdice.reader import narrowed
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.boosts import boosted
from aoe_tui.core.rules.references import expand_references
from aoe_tui.i18n.translator import Translator
from data.exchange.additions import PaletteLine, add_palette
from data.exchange.columns import columns_of
from data.exchange.formats import udonarium
from data.exchange.records import Cell, Record, is_one_clean_line, one_line, split_gauges
from data.exchange.respelling import respelled

_UNKNOWN = "[?]"
"""Stands for a reference that `roll` refuses, so that Udonarium does not roll without it."""
_CHANGE = re.compile(r":([^-+=\s]+)[-+=]")
"""The start of a line such as `:HP-3`. Its group is the label of the gauge that it changes."""


class ToolPalette:
    """A character's palette for another tool, and the values that it needs there."""

    def __init__(self, view: View, who: Character, *, for_udonarium: bool) -> None:
        self._view = view
        self._who = who
        self._for_udonarium = for_udonarium
        self._expand = partial(expand_references, view, boosted(view, who))
        self._defined = {definition.name for definition in definitions(who.palette)}
        self._lines = self._respelled_lines()
        self._values = {name: self._value_of(name) for name in _names_in(self._lines)}
        """What each reference stands for here, or None if it is refused."""
        changes = (_CHANGE.match(line.text) for line in self._lines)
        self._changed = [change[1] for change in changes if change]

    @property
    def labels(self) -> list[str]:
        """The labels that the palette looks for on the sheet."""
        known = [name for name, value in self._values.items() if value is not None]
        return [name for name in known if name not in self._defined] + self._changed

    def uses(self, label: str) -> bool:
        """Return whether a line refers to this label, or changes it as `:HP-3` does."""
        return label in self._values or label in self._changed

    def allows(self, label: str, text: str) -> bool:
        """Return whether a value may have this label: no reference to it means something else."""
        for name, value in self._values.items():
            if narrowed(name) == narrowed(label) and value != text:
                return False
        return True

    def add_to(self, record: Record) -> None:
        """Give a record this palette, and a value for each reference that its cells lack."""
        gauges, plain_cells = split_gauges(record.cells)
        present = {gauge.heading for gauge in gauges} | {cell.heading for cell in plain_cells}
        lines = list(self._lines)
        values = []
        for name, value in self._values.items():
            if name in self._defined:
                continue
            if self._for_udonarium and name in udonarium.OWN_LABELS:
                # Udonarium would find its own element first, and looks at definitions before that.
                if name != "name" and value:
                    lines.append(PaletteLine(f"//{name}={value}".strip()))
            elif name in present:
                continue
            elif value is not None:
                values.append(Cell(name, value))
            elif self._for_udonarium:
                values.append(Cell(name, _UNKNOWN))
        add_palette(record, lines, values)

    def _respelled_lines(self) -> list[PaletteLine]:
        """Return the palette's lines, or with no palette a line for each of the game's checks.

        A palette that an import would tidy travels as commands, so its lines count as added.
        """
        palette = self._who.palette
        is_clean = bool(palette) and all(map(is_one_clean_line, palette))
        lines = []
        for line in palette or self._check_lines():
            if text := one_line(line):
                text = respelled(text, self._expand, for_udonarium=self._for_udonarium)
                lines.append(PaletteLine(one_line(text), line if is_clean else None))
        return lines

    def _check_lines(self) -> list[str]:
        """Return the game's lines for the character, in Japanese as both tools are."""
        translator = Translator(self._view.game, "ja")
        lines = []
        for dice, name in self._view.game.check_lines(self._view, self._who):
            dice = REFERENCE.sub(lambda match: "{" + self._japanese_name(match[1]) + "}", dice)
            comment = REFERENCE.sub(r"\1", translator(name))
            lines.append(f"{dice} {comment}")
        return lines

    def _japanese_name(self, name: str) -> str:
        """Return the heading of the field that a reference names, unless that is something else."""
        heading = columns_of(self._view.game).japanese_heading(name)
        return heading if self._value_of(heading) == self._value_of(name) else name

    def _value_of(self, name: str) -> str | None:
        try:
            return self._expand("{" + name + "}")
        except Refusal:
            return None


def _names_in(lines: Sequence[PaletteLine]) -> Iterable[str]:
    """Return the name of each reference in the lines, once."""
    names = (name for line in lines for name in REFERENCE.findall(line.text))
    return dict.fromkeys(name for name in names if name)
