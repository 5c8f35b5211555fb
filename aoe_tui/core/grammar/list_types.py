"""The types of value that hold several others: lists, and lists of pairs."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from aoe_tui.core.grammar.value_types import (
    COMMAS,
    NAME,
    NONE,
    NONE_WORD,
    Name,
    NameOr,
    Respell,
    ValueType,
)
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword

T = TypeVar("T")
Key = TypeVar("Key", bound=str)

_PAIR = re.compile(r"(.+)[:：](.*)")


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
        for item in _split_at_commas(respell(text, NONE_WORD)):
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


class Pairs(ValueType[Mapping[Key, T]], frozen=True):
    """A list of keys with a value for each, such as `ESP:4,AI:3`."""

    keys: ValueType[Key]
    values: ValueType[T]
    default_text: str | None = None
    """The text that stands in for a value that is left out. None if every key needs one."""

    @property
    def shape(self) -> str:
        return "NAME:N,..." if self.default_text is None else "NAME[:N],..."

    def respelt(self, text: str, respell: Respell) -> str:
        pairs = []
        for pair in _split_at_commas(respell(text, NONE_WORD)):
            if match := _PAIR.fullmatch(pair):
                key = self.keys.respelt(match[1].strip(), respell)
                pairs.append(f"{key}:{self.values.respelt(match[2], respell)}")
            else:
                pairs.append(self.keys.respelt(pair, respell))
        return ",".join(pairs)

    def read(self, text: str) -> Mapping[Key, T]:
        pairs = [self._split_pair(part) for part in _split_list(text, at_spaces=False)]
        _refuse_repeats(key for key, _ in pairs)
        return {self.keys.read(key): self.values.read(value) for key, value in pairs}

    def write(self, value: Mapping[Key, T]) -> str:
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


NAMES = ListOf(NAME)
PEOPLE = ListOf(NameOr(("party", "foes")))
