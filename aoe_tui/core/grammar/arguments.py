"""A verb declares its words once. The parser, the forms, completion and the reference all read this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar, cast, overload

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.value_types import NUMBER, Number, ValueType
from aoe_tui.core.messages import Displayable, Message, Refusal

T = TypeVar("T")
D = TypeVar("D")

Result: TypeAlias = dict[str, object]
Place: TypeAlias = Literal["key", "slot", "slots", "rest", "lead"]
"""`key=value`; the next bare word; all the remaining bare words; the rest of the line; or before the verb."""


class Choice(NamedTuple):
    text: str
    note: Displayable = ""


@dataclass(frozen=True)
class Prefill:
    """How a form shows a word, given the state and the words before it."""

    value: object = None
    """What the field starts with."""
    choices: Sequence[Choice] = ()
    implied: bool = True
    """Whether leaving the word out means `value`, so that the line need not say it."""
    ticks: bool = False
    """Whether each choice is a box to tick."""
    note: Displayable = ""
    asks: bool = False
    """Whether the form opens on this field."""
    step: int = 1


Prefiller: TypeAlias = Callable[[View, "Command"], Prefill | None]
"""Gives None for a word that has no use just now."""


def empty_prefill(view: View, command: Command) -> Prefill | None:
    return Prefill()


def not_on_form(view: View, command: Command) -> Prefill | None:
    return None


@dataclass(frozen=True)
class Argument(Generic[T]):
    key: str
    value_type: ValueType[T]
    place: Place = "key"
    required: bool = False
    topic: str = ""
    """Its catalogue entry under `word`, where the key alone would be misleading."""
    prefill: Prefiller = empty_prefill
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
    def label(self) -> Message:
        own = Message(f"{self.entry}.label")
        return Message(f"prefix.{self.prefix}", {"label": own}) if self.prefix else own

    @property
    def amount(self) -> Argument[Any]:
        """The word as `+=` reads it: a number's own range holds for the outcome, not for the amount."""
        return (
            replace(cast(Argument[Any], self), value_type=NUMBER)
            if isinstance(self.value_type, Number)
            else self
        )

    def with_prefill(self, prefill: Prefiller, *, new_row: bool = False) -> Self:
        return replace(self, prefill=prefill, new_row=new_row or self.new_row)

    def prefixed(self, prefix: str) -> Self:
        return replace(self, key=prefix + self.key, topic=self.topic or self.key, prefix=prefix)

    def read(self, text: str) -> T:
        try:
            return self.value_type.read(text)
        except Refusal as refusal:
            raise Refusal("value.bad", key=self.key, reason=refusal.message) from None


class Command(Struct, frozen=True):
    """A line, read. `attack+=2` is held under the key `attack+`."""

    verb: str
    values: Mapping[str, Any] = {}

    def __contains__(self, argument: Argument[Any]) -> bool:
        return argument.key in self.values

    def __getitem__(self, argument: Argument[T]) -> T:
        if argument not in self:
            raise Refusal("line.missing", verb=self.verb, key=argument.key)
        return cast(T, self.values[argument.key])

    @overload
    def get(self, argument: Argument[T]) -> T | None: ...

    @overload
    def get(self, argument: Argument[T], default: D) -> T | D: ...

    def get(self, argument: Argument[T], default: object = None) -> object:
        return self.values.get(argument.key, default)

    def shifts(self, argument: Argument[T]) -> list[tuple[int, T]]:
        """Each `+=` and `-=` of a word, as a sign and an amount."""
        signs = ((1, f"{argument.key}+"), (-1, f"{argument.key}-"))
        return [(sign, cast(T, self.values[key])) for sign, key in signs if key in self.values]

    def but(self, **values: object) -> Command:
        return Command(self.verb, {**self.values, **values})

    def part(self, prefix: str) -> Command:
        """The words that start with `prefix`, without it."""
        kept = {
            key.removeprefix(prefix): each
            for key, each in self.values.items()
            if key.startswith(prefix)
        }
        return Command(self.verb, kept)


def _whole(view: View, command: Command) -> list[tuple[str, Command]]:
    return [("", command)]


@dataclass(frozen=True)
class OddsMeasure:
    """What the odds of a verb are the odds of."""

    measure: Callable[[ActionContext, Result], Mapping[str, Any]] = lambda ctx, result: {
        "chance": result["success"]
    }
    parts: Callable[[View, Command], Sequence[tuple[str, Command]]] = _whole
    """The command for each one whom it names, with their name."""


def always_enabled(view: View) -> None:
    """A verb that needs nothing of the state."""


@dataclass(frozen=True)
class Verb:
    name: str
    arguments: tuple[Argument[Any], ...]
    run: Callable[[ActionContext, Command], Result | None] | None
    """None for a verb that works on the history, which the table carries out itself."""
    needs: Callable[[View], object] = always_enabled
    """Raises the reason why the verb is disabled."""
    query: bool = False
    """A query changes nothing and is never saved."""
    rolls: bool = False
    """Whether its form asks for faces."""
    odds_measure: OddsMeasure | None = None
    expand: Callable[[Command, Callable[[str], str]], Command] | None = None
    """Given a way to read a file, gives the command with that file's contents in it."""

    def adding(self, *arguments: Argument[Any]) -> Self:
        return replace(self, arguments=self.arguments + arguments)

    @property
    def slots(self) -> list[Argument[Any]]:
        return [argument for argument in self.arguments if argument.place not in ("key", "lead")]

    @property
    def spending(self) -> list[Argument[Any]]:
        """What the one who acts can spend. The defender's words have a prefix."""
        return [argument for argument in self.arguments if argument.spends and not argument.prefix]

    @property
    def keys(self) -> dict[str, Argument[Any]]:
        return {argument.key: argument for argument in self.arguments if argument.place == "key"}


Grammar: TypeAlias = Mapping[str, Verb]
