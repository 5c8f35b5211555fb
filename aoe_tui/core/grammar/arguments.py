"""A verb declares its words once. The parser, the forms, completion and the reference all read this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar, cast

from msgspec import Struct

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.value_types import NUMBER, Kind, Number
from aoe_tui.core.messages import Atom, Phrase, Refusal

T = TypeVar("T")
D = TypeVar("D")

Result: TypeAlias = dict[str, object]
Place: TypeAlias = Literal["key", "slot", "slots", "rest", "lead"]
"""`key=value`; the next bare word; all the remaining bare words; the rest of the line; or before the verb."""


class Choice(NamedTuple):
    text: str
    note: Atom = ""


@dataclass(frozen=True)
class Offer:
    """How a form shows a word, given the state and the words before it."""

    value: object = None
    """What the field starts with."""
    choices: Sequence[Choice] = ()
    implied: bool = True
    """Whether leaving the word out means `value`, so that the line need not say it."""
    ticks: bool = False
    """Whether each choice is a box to tick."""
    note: Atom = ""
    asks: bool = False
    """Whether the form opens on this field."""
    step: int = 1


Offering: TypeAlias = Callable[[View, "Command"], Offer | None]
"""Gives None for a word that has no use just now."""


def blank(view: View, command: Command) -> Offer | None:
    return Offer()


def unoffered(view: View, command: Command) -> Offer | None:
    return None


@dataclass(frozen=True)
class Word(Generic[T]):
    key: str
    kind: Kind[T]
    place: Place = "key"
    required: bool = False
    topic: str = ""
    """Its catalogue entry under `word`, where the key alone would be misleading."""
    offer: Offering = blank
    shifts: bool = False
    """Whether it also takes `+=` and `-=`."""
    new_row: bool = False
    prefix: str = ""
    spends: bool = False
    """Whether advice tries out its choices."""

    @property
    def entry(self) -> str:
        return f"word.{self.topic or self.key}"

    @property
    def label(self) -> Phrase:
        own = Phrase(f"{self.entry}.label")
        return Phrase(f"prefix.{self.prefix}", {"label": own}) if self.prefix else own

    @property
    def amount(self) -> Word[Any]:
        """The word as `+=` reads it: a number's own range holds for the outcome, not for the amount."""
        return replace(cast(Word[Any], self), kind=NUMBER) if isinstance(self.kind, Number) else self

    def offered(self, offer: Offering, *, new_row: bool = False) -> Self:
        return replace(self, offer=offer, new_row=new_row or self.new_row)

    def prefixed(self, prefix: str) -> Self:
        return replace(self, key=prefix + self.key, topic=self.topic or self.key, prefix=prefix)

    def read(self, text: str) -> T:
        try:
            return self.kind.read(text)
        except Refusal as refusal:
            raise Refusal("value.bad", key=self.key, reason=refusal.phrase) from None


class Command(Struct, frozen=True):
    """A line, read. `attack+=2` is held under the key `attack+`."""

    verb: str
    values: Mapping[str, Any] = {}

    def __contains__(self, word: Word[Any]) -> bool:
        return word.key in self.values

    def __getitem__(self, word: Word[T]) -> T:
        if word not in self:
            raise Refusal("line.missing", verb=self.verb, key=word.key)
        return cast(T, self.values[word.key])

    def get(self, word: Word[T]) -> T | None:
        return self.values.get(word.key)

    def either(self, word: Word[T], default: D) -> T | D:
        value: T | D = self.values.get(word.key, default)
        return value

    def shifts(self, word: Word[T]) -> list[tuple[int, T]]:
        """Each `+=` and `-=` of a word, as a sign and an amount."""
        signs = ((1, f"{word.key}+"), (-1, f"{word.key}-"))
        return [(sign, cast(T, self.values[key])) for sign, key in signs if key in self.values]

    def but(self, **values: object) -> Command:
        return Command(self.verb, {**self.values, **values})

    def part(self, prefix: str) -> Command:
        """The words that start with `prefix`, without it."""
        kept = {key.removeprefix(prefix): each for key, each in self.values.items() if key.startswith(prefix)}
        return Command(self.verb, kept)


def _whole(view: View, command: Command) -> list[tuple[str, Command]]:
    return [("", command)]


@dataclass(frozen=True)
class Gauge:
    """What the odds of a verb are the odds of."""

    measure: Callable[[Play, Result], Mapping[str, Any]] = lambda p, result: {"chance": result["success"]}
    parts: Callable[[View, Command], Sequence[tuple[str, Command]]] = _whole
    """The command for each one whom it names, with their name."""


def always(view: View) -> None:
    """A verb that needs nothing of the state."""


@dataclass(frozen=True)
class Verb:
    name: str
    words: tuple[Word[Any], ...]
    run: Callable[[Play, Command], Result | None] | None
    """None for a verb that works on the history, which the table carries out itself."""
    needs: Callable[[View], object] = always
    """Raises the reason why the verb is disabled."""
    query: bool = False
    """A query changes nothing and is never saved."""
    rolls: bool = False
    """Whether its form asks for faces."""
    gauge: Gauge | None = None
    expand: Callable[[Command, Callable[[str], str]], Command] | None = None
    """Given a way to read a file, gives the command with that file's contents in it."""

    def adding(self, *words: Word[Any]) -> Self:
        return replace(self, words=self.words + words)

    @property
    def slots(self) -> list[Word[Any]]:
        return [word for word in self.words if word.place not in ("key", "lead")]

    @property
    def spending(self) -> list[Word[Any]]:
        """What the one who acts can spend. The defender's words have a prefix."""
        return [word for word in self.words if word.spends and not word.prefix]

    @property
    def keys(self) -> dict[str, Word[Any]]:
        return {word.key: word for word in self.words if word.place == "key"}


Grammar: TypeAlias = Mapping[str, Verb]
