"""The types of value that an argument can take, and how each is read and written."""

import re
from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Iterable, Mapping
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
_PAIR = re.compile(r"(.+)[:：](.*)")
_LABEL_PLACE = "\0"
"""Marks where a label goes in a text. Nothing that is typed has it."""

_FLAG_VALUES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


Words: TypeAlias = Mapping[str, str]
"""Fixed words, each with the catalogue key of the label that it is shown by."""

Respell: TypeAlias = Callable[[str, Words], str]
"""Turns a text that is one of these words into its label, or the other way. It leaves any other."""

_NONE_WORD: Words = {NONE: "keyword.none"}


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
        return self.inner.respelt(respell(text, _NONE_WORD), respell)

    def read(self, text: str) -> T | None:
        if keyword(text) in ("", NONE):
            return None
        return self.inner.read(text)

    def write(self, value: T | None) -> str:
        return NONE if value is None else self.inner.write(value)


class ListOf(ValueType[tuple[T, ...]], frozen=True):
    """Values with commas between them, or `none`. Spaces separate too, except between names."""

    inner: ValueType[T]
    repeats: bool = False
    """Whether a value may come more than once."""

    @property
    def shape(self) -> str:
        return f"{self.inner.shape},..."

    @property
    def options(self) -> tuple[str, ...]:
        return self.inner.options

    def respelt(self, text: str, respell: Respell) -> str:
        items = []
        for item in _split_at_commas(respell(text, _NONE_WORD)):
            respelt = self.inner.respelt(item, respell)
            if respelt == item and not isinstance(self.inner, Name):
                respelt = " ".join(self.inner.respelt(word, respell) for word in item.split())
            items.append(respelt)
        return ",".join(items)

    def read(self, text: str) -> tuple[T, ...]:
        parts = _split_list(text, at_spaces=not isinstance(self.inner, Name))
        if not self.repeats:
            _refuse_repeats(parts)
        return tuple(self.inner.read(part) for part in parts)

    def write(self, value: tuple[T, ...]) -> str:
        return _join_list(self.inner.write(item) for item in value)


class Pairs(ValueType[Mapping[Fixed, T]], frozen=True):
    """A list of keys with a value for each, such as `ESP:4,AI:3`."""

    keys: ValueType[Fixed]
    values: ValueType[T]
    default_text: str | None = None
    """The text that stands in for a value that is left out. None if every key needs one."""

    @property
    def shape(self) -> str:
        return "NAME:N,..." if self.default_text is None else "NAME[:N],..."

    def respelt(self, text: str, respell: Respell) -> str:
        pairs = []
        for pair in _split_at_commas(respell(text, _NONE_WORD)):
            if match := _PAIR.fullmatch(pair):
                key = self.keys.respelt(match[1].strip(), respell)
                pairs.append(f"{key}:{self.values.respelt(match[2], respell)}")
            else:
                pairs.append(self.keys.respelt(pair, respell))
        return ",".join(pairs)

    def read(self, text: str) -> Mapping[Fixed, T]:
        pairs = [self._split_pair(part) for part in _split_list(text, at_spaces=False)]
        _refuse_repeats(key for key, _ in pairs)
        return {self.keys.read(key): self.values.read(value) for key, value in pairs}

    def write(self, value: Mapping[Fixed, T]) -> str:
        return _join_list(f"{key}:{self.values.write(item)}" for key, item in value.items())

    def _split_pair(self, part: str) -> tuple[str, str]:
        """Split `key:value` at its last colon."""
        if match := _PAIR.fullmatch(part):
            return match[1].strip(), match[2]
        if self.default_text is None:
            raise Refusal("value.pair", typed=part)
        return part, self.default_text


def _split_list(text: str, *, at_spaces: bool) -> list[str]:
    """Split a list at its commas, and drop the empty parts. `none` is the empty list."""
    if keyword(text) == NONE:
        return []
    separator = rf"[{COMMAS}\s]" if at_spaces else f"[{COMMAS}]"
    return [part.strip() for part in re.split(separator, text) if part.strip()]


def _split_at_commas(text: str) -> list[str]:
    return [part.strip() for part in re.split(f"[{COMMAS}]", text)]


def _join_list(parts: Iterable[str]) -> str:
    text = ",".join(parts)
    return text if text else NONE


def _refuse_repeats(parts: Iterable[str]) -> None:
    seen = set()
    for part in parts:
        if fold(part) in seen:
            raise Refusal("value.repeated", typed=part)
        seen.add(fold(part))


FLAG = Flag()
TEXT = Text()
LINES = Lines()
NAME = Name()
NAMES = ListOf(NAME)
PEOPLE = ListOf(NameOr(("party", "foes")))
NUMBER = Number()
AMOUNT = Number(0)


LINE_BREAK = "␤"
"""Stands for a line break in a note, since a command is always one line."""
