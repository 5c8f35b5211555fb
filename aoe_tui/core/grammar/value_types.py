"""The types of value that a word can take. Each reads typed text, and writes text that reads back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from aoe_tui.core.dice.bcdice.sums import read_sum
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Displayable, Refusal, label
from aoe_tui.core.text import fold, keyword

T = TypeVar("T")
Fixed = TypeVar("Fixed", bound=str)

MAX_NUMBER = 1_000_000
MAX_NAME_LENGTH = 60
NONE = "none"
COMMAS = ",，、､"

_ANSWERS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


class ValueType(ABC, Generic[T]):
    @property
    @abstractmethod
    def shape(self) -> str:
        """How the reference writes it, such as `N` or `on|off`."""

    @abstractmethod
    def read(self, text: str) -> T: ...

    def write(self, value: T) -> str:
        return str(value)

    @property
    def bare(self) -> T | None:
        """What the key alone stands for. None if it needs a value."""
        return None

    @property
    def options(self) -> tuple[str, ...]:
        """Its values, if they are a fixed few."""
        return ()

    def called(self, text: str) -> Displayable:
        """A value as it is said, where that is not how it is typed."""
        return text


@dataclass(frozen=True)
class Number(ValueType[int]):
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    shape = "N"

    def read(self, text: str) -> int:
        if not re.fullmatch(r"[+-]?\d+", keyword(text), re.ASCII):
            raise Refusal("value.number", typed=text)
        if len(text) > 20:
            raise Refusal("value.range", typed=f"{text[:20]}...", low=self.low, high=self.high)
        return self.within(int(keyword(text)))

    def within(self, number: int) -> int:
        if number < 0 <= self.low:
            raise Refusal("value.negative", typed=number, low=self.low)
        if not self.low <= number <= self.high:
            raise Refusal("value.range", typed=number, low=self.low, high=self.high)
        return number


class Flag(ValueType[bool]):
    shape = ""
    bare = True

    def read(self, text: str) -> bool:
        if keyword(text) not in _ANSWERS:
            raise Refusal("value.flag", typed=text)
        return _ANSWERS[keyword(text)]

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class FlagOr(ValueType[T | bool]):
    """A flag that may also be given a value, as in `spend` and `spend=ESP`."""

    inner: ValueType[T]
    bare = True

    @property
    def shape(self) -> str:
        return self.inner.shape

    def read(self, text: str) -> T | bool:
        return FLAG.read(text) if keyword(text) in _ANSWERS else self.inner.read(text)

    def write(self, value: T | bool) -> str:
        return FLAG.write(value) if isinstance(value, bool) else self.inner.write(value)


class Text(ValueType[str]):
    shape = "TEXT"

    def read(self, text: str) -> str:
        return text


class Name(ValueType[str]):
    shape = "NAME"

    def read(self, text: str) -> str:
        name = text.strip()
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise Refusal("value.name-length", most=MAX_NAME_LENGTH)
        if any(comma in name for comma in COMMAS):
            raise Refusal("value.name-comma", typed=name)
        return name


@dataclass(frozen=True)
class OneOf(ValueType[Fixed]):
    values: tuple[Fixed, ...]
    family: str = ""
    """The section of the catalogue that names them."""

    def called(self, text: str) -> Displayable:
        return label(self.family, text) if self.family and text in self.values else text

    @property
    def shape(self) -> str:
        return "|".join(self.values)

    @property
    def options(self) -> tuple[str, ...]:
        return self.values

    def read(self, text: str) -> Fixed:
        for value in self.values:
            if fold(value) == keyword(text):
                return value
        raise unknown_name(text, self.values, "value")


class DiceSum(ValueType[str]):
    """A fixed value or a sum of dice, kept in its tidy notation."""

    shape = "EXPR"

    def read(self, text: str) -> str:
        return read_sum(text).notation.lower()


@dataclass(frozen=True)
class Maybe(ValueType[T | None]):
    inner: ValueType[T]

    @property
    def shape(self) -> str:
        return f"{self.inner.shape}|{NONE}"

    @property
    def options(self) -> tuple[str, ...]:
        return self.inner.options and (NONE, *self.inner.options)

    def called(self, text: str) -> Displayable:
        return self.inner.called(text)

    def read(self, text: str) -> T | None:
        return None if keyword(text) in ("", NONE) else self.inner.read(text)

    def write(self, value: T | None) -> str:
        return NONE if value is None else self.inner.write(value)


@dataclass(frozen=True)
class ListOf(ValueType[tuple[T, ...]]):
    """Only a list of names keeps its spaces; in any other they separate, as commas do."""

    inner: ValueType[T]
    repeats: bool = False

    @property
    def shape(self) -> str:
        return f"{self.inner.shape},..."

    @property
    def options(self) -> tuple[str, ...]:
        return self.inner.options

    def called(self, text: str) -> Displayable:
        return self.inner.called(text)

    def read(self, text: str) -> tuple[T, ...]:
        parts = _split(text, spaces=not isinstance(self.inner, Name))
        if not self.repeats:
            _refuse_repeats(parts)
        return tuple(self.inner.read(part) for part in parts)

    def write(self, value: tuple[T, ...]) -> str:
        return ",".join(map(self.inner.write, value)) or NONE


@dataclass(frozen=True)
class Pairs(ValueType[Mapping[Fixed, T]]):
    """Such as `ESP:4,AI:3`. A key without its value stands for `lone`, if that is given."""

    keys: ValueType[Fixed]
    values: ValueType[T]
    lone: str | None = None

    @property
    def shape(self) -> str:
        return "NAME:N,..." if self.lone is None else "NAME[:N],..."

    def called(self, text: str) -> Displayable:
        return self.keys.called(text)

    def read(self, text: str) -> Mapping[Fixed, T]:
        pairs = [self._halves(part) for part in _split(text, spaces=False)]
        _refuse_repeats(key for key, _ in pairs)
        return {self.keys.read(key): self.values.read(value) for key, value in pairs}

    def write(self, value: Mapping[Fixed, T]) -> str:
        return ",".join(f"{key}:{self.values.write(each)}" for key, each in value.items()) or NONE

    def _halves(self, part: str) -> tuple[str, str]:
        if match := re.fullmatch(r"(.+)[:：](.*)", part):
            return match[1].strip(), match[2]
        if self.lone is None:
            raise Refusal("value.pair", typed=part)
        return part, self.lone


def _split(text: str, *, spaces: bool) -> list[str]:
    if keyword(text) == NONE:
        return []
    parts = re.split(rf"[{COMMAS}\s]" if spaces else f"[{COMMAS}]", text)
    return [part.strip() for part in parts if part.strip()]


def _refuse_repeats(parts: Iterable[str]) -> None:
    seen = set()
    for part in parts:
        if fold(part) in seen:
            raise Refusal("value.repeated", typed=part)
        seen.add(fold(part))


FLAG = Flag()
TEXT = Text()
NAME = Name()
NAMES = ListOf(NAME)
NUMBER = Number()
AMOUNT = Number(0)
