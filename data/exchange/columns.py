"""Finding the field that a heading names, and reading a cell's text as a value of that field.

The names that headings and values go by are in `columns.toml`, of the core and of each game.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.value_types import COMMAS, FLAG, OneOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.sheets.column_aliases import column_aliases
from aoe_tui.core.text import keyword
from data.exchange.records import plain_number

NAME = "name"
PALETTE = "palette"
LINES = "lines"
HIDDEN = "hidden"
MAX_PREFIX = "max-"
"""What the key of a maximum starts with, as in `max-hp`."""

_SEPARATOR_AFTER_PAIR = re.compile(r"([:：]\s?[-+\d]+)[\s/／・;；]+")
_PAIR_SIGN = re.compile(r"\s?[:：=＝]\s?")
_LIST_SEPARATOR = re.compile(rf"[{COMMAS}\s/／・;；]+")
_GROUPED_DIGITS = re.compile(r"[+-]?[0-9]{1,3}([, ][0-9]{3})+(\.00?)?")


class Columns:
    """The columns that a game's characters can have in a file.

    A column's key is a field's key, `palette`, `lines`, or a part of a field such as `stats.luck`.
    """

    def __init__(self, game: Game) -> None:
        self.arguments: dict[str, Argument[Any]] = {
            field.argument.key: field.argument for field in game.all_fields
        }
        """The argument of each field of a sheet, by its key and in the sheet's order."""
        self.keys_with_maximum = [
            key.removeprefix(MAX_PREFIX) for key in self.arguments if key.startswith(MAX_PREFIX)
        ]
        self.ambiguous_keys = column_aliases(game.package, "fields").get("ambiguous", [])
        """The fields whose headings mean something else in other games' rosters."""
        self._headings = dict(column_aliases(game.package, "columns"))
        for key in self.keys_with_maximum:
            self._headings[MAX_PREFIX + key] = self._maximum_headings(game, key)
        self._keys = _keys_by_alias({key: [] for key in self.arguments} | self._headings)
        self._choices = _keys_by_alias(column_aliases(game.package, "choices"))
        self._answers = _keys_by_alias(column_aliases(game.package, "answers"))
        self._total_rows = _keys_by_alias(column_aliases(game.package, "rows"))

    def key_of(self, heading: str) -> str | None:
        """Return the key of the column that a heading names, if it names one."""
        return self._keys.get(_normalised(heading))

    def japanese_heading(self, key: str) -> str:
        """Return the heading that Japanese tools are given for a column, or else its key."""
        return self._headings.get(key, [key])[0]

    def has_heading(self, key: str) -> bool:
        """Return whether a column has any heading besides its key."""
        return key in self._headings

    def means_total(self, name: str) -> bool:
        """Return whether a name is one that spreadsheets give to a row of totals."""
        return _normalised(name) in self._total_rows

    def read(self, key: str, text: str) -> object:
        """Read a cell as a command would have it, or else as people and spreadsheets write it."""
        field_key, _, part = key.partition(".")
        value_type = self.arguments[field_key].value_type
        if isinstance(value_type, Pairs):
            if part:
                return {part: value_type.values.read(_ungrouped_number(text))}
            text = _SEPARATOR_AFTER_PAIR.sub(r"\1,", text)
        with suppress(Refusal):
            return value_type.read(text)
        if value_type is FLAG:
            alias = _normalised(_ungrouped_number(text))
            return FLAG.read(self._answers.get(alias, text))
        if isinstance(value_type, OneOf):
            return value_type.read(self._choices.get(_normalised(text), text))
        if value_type.options or isinstance(value_type, Pairs):
            return value_type.read(self._as_typed_list(text))
        return value_type.read(_ungrouped_number(text))

    def _maximum_headings(self, game: Game, key: str) -> list[str]:
        """Return the headings of a field's maximum: each of its own, in each of the patterns."""
        patterns = column_aliases(game.package, "patterns")["maximum"]
        headings = [*self._headings.get(key, ()), key]
        return [pattern.format(heading) for heading in headings for pattern in patterns]

    def _as_typed_list(self, text: str) -> str:
        """Rewrite a list with the commas, colons and English choices that a command has."""
        items = _LIST_SEPARATOR.split(_PAIR_SIGN.sub(":", text))
        return ",".join(self._choices.get(_normalised(item), item) for item in items)


@cache
def columns_of(game: Game) -> Columns:
    """Return a game's columns, which are worked out once."""
    return Columns(game)


def field_key_of(column_key: str) -> str:
    """Return the key of the field that a column is all or a part of: `stats` for `stats.luck`."""
    return column_key.partition(".")[0]


def _keys_by_alias(aliases: dict[str, list[str]]) -> dict[str, str]:
    """Return a table that finds each key by itself or by any of its aliases, once normalised."""
    keys = {}
    for key, names in aliases.items():
        for name in (key, *names):
            keys[_normalised(name)] = key
    return keys


def _normalised(text: str) -> str:
    """Return text without its case, width, spaces, underscores, brackets and hyphens."""
    return re.sub(r"[\s_()\-]", "", keyword(text))


def _ungrouped_number(text: str) -> str:
    """Return a plain number, reading `1,000` as a thousand, as it is in Japan.

    `1.000` could be one or a thousand, so it is left to be refused.
    """
    if _GROUPED_DIGITS.fullmatch(keyword(text)):
        text = re.sub("[, ]", "", keyword(text))
    return plain_number(text)
