"""Which field a heading names, and how a cell's text is read into it. The names are in `columns.toml`."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import COMMAS, FLAG, Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.sheets.column_aliases import column_aliases
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.roster import all_fields
from data.exchange.records import plain_number

NAME, PALETTE, LINES = "name", "palette", "lines"
MOST = "max-"

_AFTER_A_PAIR = re.compile(r"([:：]\s?[-+\d]+)[\s/／・;；]+")


class Columns:
    """A column is a field's key, `palette`, `lines`, or one part of a field, such as `stats.luck`."""

    def __init__(self, game: Game) -> None:
        self.arguments: dict[str, Argument[Any]] = {
            field.argument.key: field.argument for field in all_fields(game)
        }
        self._headings = dict(column_aliases(game.package, "columns"))
        for key in [each.removeprefix(MOST) for each in self.arguments if each.startswith(MOST)]:
            self._headings[MOST + key] = [
                pattern.format(heading)
                for heading in (*self._headings.get(key, ()), key)
                for pattern in column_aliases(game.package, "patterns")["maximum"]
            ]
        self._keys = _inverted({key: [] for key in self.arguments} | self._headings)
        self._choices = _inverted(column_aliases(game.package, "choices"))
        self._answers = _inverted(column_aliases(game.package, "answers"))
        self._totals = _inverted(column_aliases(game.package, "rows"))

    def key(self, heading: str) -> str | None:
        return self._keys.get(_squashed(heading))

    def heading(self, key: str) -> str:
        """The one that Japanese tools are given."""
        return self._headings.get(key, [key])[0]

    def has(self, key: str) -> bool:
        return key in self._headings

    def is_total(self, name: str) -> bool:
        return _squashed(name) in self._totals

    def read(self, key: str, text: str) -> object:
        """As the command language has it, or else as people and spreadsheets write it."""
        field, _, part = key.partition(".")
        argument = self.arguments[field]
        if part and isinstance(argument.value_type, Pairs):
            return {part: argument.value_type.values.read(_number(text))}
        if isinstance(argument.value_type, Pairs):
            text = _AFTER_A_PAIR.sub(r"\1,", text)
        with suppress(Refusal):
            return argument.value_type.read(text)
        if argument.value_type is FLAG:
            return FLAG.read(self._answers.get(_squashed(_number(text)), text))
        if argument.value_type.options or isinstance(argument.value_type, Pairs):
            parts = re.split(rf"[{COMMAS}\s/／・;；]+", re.sub(r"\s?[:：=＝]\s?", ":", text))
            return argument.value_type.read(
                ",".join(self._choices.get(_squashed(each), each) for each in parts)
            )
        return argument.value_type.read(_number(text))


columns_of = cache(Columns)


def _inverted(names: dict[str, list[str]]) -> dict[str, str]:
    return {_squashed(name): key for key, others in names.items() for name in (key, *others)}


def _squashed(text: str) -> str:
    return re.sub(r"[\s_()\-]", "", keyword(text))


def _number(text: str) -> str:
    """`1,000` is a thousand, as it is in Japan. `1.000` could be either, and is left to be refused."""
    if re.fullmatch(r"[+-]?[0-9]{1,3}([, ][0-9]{3})+(\.00?)?", keyword(text)):
        return plain_number(re.sub("[, ]", "", keyword(text)))
    return plain_number(text)
