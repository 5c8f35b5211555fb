"""The types of value that an argument can take, and how each is read and written.

Those that hold several values are in `list_types`.
"""

import re
from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Mapping
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct, StructMeta

from aoe_tui.core.dice.bcdice.sums import read_sum
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message, typeable
from aoe_tui.core.text import fold, keyword

T = TypeVar("T")
Fixed = TypeVar("Fixed", bound=str)

MAX_NUMBER = 1_000_000
MAX_NAME_LENGTH = 60
NONE = "none"
COMMAS = ",，、､"

_MAX_NUMBER_LENGTH = 20
_LABEL_PLACE = "\0"
"""Marks where a label goes in a text. Nothing that is typed has it."""

_FLAG_VALUES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


Words: TypeAlias = Mapping[str, str]
"""Fixed words, each with the catalogue key of the label that it is shown by."""

Respell: TypeAlias = Callable[[str, Words], str]
"""Turns a text that is one of these words into its label, or the other way. It leaves any other."""

NONE_WORD: Words = {NONE: "keyword.none"}


class _AbstractStructMeta(StructMeta, ABCMeta):
    """Lets a `Struct` have abstract methods."""


class ValueType(Struct, Generic[T], frozen=True, metaclass=_AbstractStructMeta):
    """A type of value. It reads typed text, and writes text that reads back the same."""

    @property
    @abstractmethod
    def shape(self) -> str:
        """How the reference writes it, such as `N` or `on|off`."""

    @abstractmethod
    def read(self, text: str) -> T:
        """Return the value that the text stands for, or refuse it."""

    def write(self, value: T) -> str:
        """Return a value as it is typed, without any quotes."""
        return str(value)

    @property
    def bare(self) -> T | None:
        """What the key alone stands for. None if it needs a value."""
        return None

    @property
    def options(self) -> tuple[str, ...]:
        """Its values, if they are a fixed few."""
        return ()

    @property
    def words(self) -> Words:
        """The fixed words that the whole of a value can be."""
        return {}

    def respelt(self, text: str, respell: Respell) -> str:
        """Return a value as it is typed, with each fixed word in it respelt."""
        return respell(text, self.words)

    def called(self, text: str) -> Displayable:
        """Return how a typed value is shown: with each fixed word in it by its label."""
        labels: list[Displayable] = []

        def set_aside(word: str, words: Words) -> str:
            if word not in words:
                return word
            labels.append(Message(words[word]))
            return _LABEL_PLACE

        pieces = self.respelt(text, set_aside).split(_LABEL_PLACE)
        if not labels:
            return text
        parts = [part for pair in zip(pieces, [*labels, ""], strict=True) for part in pair if part]
        return parts[0] if len(parts) == 1 else message("list.joined", items=parts)


class Number(ValueType[int], frozen=True):
    """A whole number from `low` to `high`."""

    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    shape = "N"

    def read(self, text: str) -> int:
        digits = keyword(text)
        if not re.fullmatch(r"[+-]?\d+", digits, re.ASCII):
            raise Refusal("value.number", typed=text)
        if len(text) > _MAX_NUMBER_LENGTH:
            clipped = f"{text[:_MAX_NUMBER_LENGTH]}..."
            raise Refusal("value.range", typed=clipped, low=self.low, high=self.high)
        return self.require_in_range(int(digits))

    def require_in_range(self, number: int) -> int:
        """Return a number, or refuse it if it is out of range."""
        if number < 0 and self.low >= 0:
            raise Refusal("value.negative", typed=number, low=self.low)
        if not self.low <= number <= self.high:
            raise Refusal("value.range", typed=number, low=self.low, high=self.high)
        return number


class Flag(ValueType[bool], frozen=True):
    """Yes or no. The key alone means yes."""

    shape = ""
    bare = True

    @property
    def words(self) -> Words:
        return {"yes": "keyword.yes", "no": "keyword.no"}

    def read(self, text: str) -> bool:
        value = _FLAG_VALUES.get(keyword(text))
        if value is None:
            raise Refusal("value.flag", typed=text)
        return value

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


class FlagOr(ValueType[T | bool], frozen=True):
    """A flag that may also be given a value, as in `spend` and `spend=ESP`."""

    inner: ValueType[T]
    bare = True

    @property
    def shape(self) -> str:
        return self.inner.shape

    def respelt(self, text: str, respell: Respell) -> str:
        return self.inner.respelt(FLAG.respelt(text, respell), respell)

    def read(self, text: str) -> T | bool:
        if keyword(text) in _FLAG_VALUES:
            return FLAG.read(text)
        return self.inner.read(text)

    def write(self, value: T | bool) -> str:
        if isinstance(value, bool):
            return FLAG.write(value)
        return self.inner.write(value)


class Text(ValueType[str], frozen=True):
    """Any text, kept as it was typed."""

    shape = "TEXT"

    def read(self, text: str) -> str:
        return text


class Lines(Text, frozen=True):
    """Text that may have several lines. A command is one line, so a mark stands for each break."""

    def read(self, text: str) -> str:
        return text.replace(LINE_BREAK, "\n")

    def write(self, value: str) -> str:
        return value.replace("\n", LINE_BREAK)


class Name(ValueType[str], frozen=True):
    """A name. It is short, and has no comma, so that it can stand in a list."""

    shape = "NAME"

    def read(self, text: str) -> str:
        name = text.strip()
        if not name or len(name) > MAX_NAME_LENGTH:
            raise Refusal("value.name-length", most=MAX_NAME_LENGTH)
        if any(comma in name for comma in COMMAS):
            raise Refusal("value.name-comma", typed=name)
        return name


class NameOr(Name, frozen=True):
    """A name, or one of a few keywords that stand in the place of one, such as `party`."""

    keywords: tuple[str, ...]

    @property
    def words(self) -> Words:
        return {word: f"keyword.{word}" for word in self.keywords}


class LabelledName(Name, frozen=True):
    """Any name, of which a fixed few have labels, as a game's own statuses do."""

    values: tuple[str, ...]
    family: str
    """The section of the catalogue that names them."""

    @property
    def words(self) -> Words:
        return {value: f"{self.family}.{value}" for value in self.values}


class OneOf(ValueType[Fixed], frozen=True):
    """One of a fixed few words, typed in any case or width."""

    values: tuple[Fixed, ...]
    family: str = ""
    """The section of the catalogue that names them."""

    @property
    def shape(self) -> str:
        return "|".join(self.values)

    @property
    def options(self) -> tuple[str, ...]:
        return self.values

    @property
    def words(self) -> Words:
        return {value: f"{self.family}.{value}" for value in self.values} if self.family else {}

    def read(self, text: str) -> Fixed:
        wanted = keyword(text)
        for value in self.values:
            if fold(value) == wanted:
                return value
        raise unknown_name(text, self.values, "value", shown=self._typeable)

    def _typeable(self, value: str) -> Displayable:
        return typeable(value, label(self.family, value)) if self.family else value


class DiceSum(ValueType[str], frozen=True):
    """A fixed value or a sum of dice, kept in its tidy notation."""

    shape = "EXPR"

    def read(self, text: str) -> str:
        return read_sum(text).notation.lower()


class Maybe(ValueType[T | None], frozen=True):
    """A value of another type, or no value, which is typed as `none` or left empty."""

    inner: ValueType[T]

    @property
    def shape(self) -> str:
        return f"{self.inner.shape}|{NONE}"

    @property
    def options(self) -> tuple[str, ...]:
        if not self.inner.options:
            return ()
        return (NONE, *self.inner.options)

    def respelt(self, text: str, respell: Respell) -> str:
        return self.inner.respelt(respell(text, NONE_WORD), respell)

    def read(self, text: str) -> T | None:
        if keyword(text) in ("", NONE):
            return None
        return self.inner.read(text)

    def write(self, value: T | None) -> str:
        return NONE if value is None else self.inner.write(value)


FLAG = Flag()
TEXT = Text()
LINES = Lines()
NAME = Name()
NUMBER = Number()
AMOUNT = Number(0)


LINE_BREAK = "␤"
"""Stands for a line break in a note, since a command is always one line."""
