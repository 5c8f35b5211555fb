"""The arguments that verbs take, and the commands that give those arguments values."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar, overload

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.seat_words import SeatWord
from aoe_tui.core.grammar.value_types import NUMBER, Number, ValueType
from aoe_tui.core.messages import Displayable, Message, Refusal, typeable

T = TypeVar("T")
D = TypeVar("D")

Result: TypeAlias = dict[str, object]
"""What a command gives to a script, beside its events."""

Place: TypeAlias = Literal["key", "slot", "slots", "rest", "lead"]
"""Where an argument stands in a line.

- `key`: anywhere after the verb, as `key=value`.
- `slot`: the next bare word.
- `slots`: all the remaining bare words.
- `rest`: the rest of the line, as it was typed.
- `lead`: before the verb.
"""

SHIFT_SIGNS = {"+": 1, "-": -1}
"""The sign of the change that `key+=N` and `key-=N` make."""


class Choice(NamedTuple):
    """A value that a form or completion suggests, with a note to show beside it."""

    text: str
    note: Displayable = ""
    detail: Displayable = ""
    """What a form says under its fields while this is chosen, such as a skill's text."""


class Prefill(Struct, frozen=True):
    """How a form shows an argument, given the state and the arguments before it."""

    value: object = None
    """What the field starts with."""
    choices: Sequence[Choice] = ()
    implied: bool = True
    """Whether leaving the argument out means `value`, so that the line need not say it."""
    ticks: bool = False
    """Whether each choice is a box to tick."""
    note: Displayable = ""
    focused: bool = False
    """Whether the form opens on this field."""
    step: int = 1
    """How far one key press moves a number up or down."""
    folded: bool | None = None
    """Whether it waits behind "More...". None leaves that to its verb's `usual`."""
    one_field: bool = False
    """Whether pairs are typed in one field, of which each choice is a whole text."""


Prefiller: TypeAlias = Callable[[View, "Command"], Prefill | None]
"""Gives an argument's prefill, or None if the argument has no use just now."""


def empty_prefill(view: View, command: Command) -> Prefill | None:
    """Show an argument as an empty field."""
    return Prefill()


def not_on_form(view: View, command: Command) -> Prefill | None:
    """Leave an argument off the form."""
    return None


class Argument(Struct, Generic[T], frozen=True):
    """One value that a verb takes. Text for GMs and the catalogues call it a word."""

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
    """Whether it starts a new row of its form."""
    prefix: str = ""
    """What `prefixed` has put before its key."""
    spends: bool = False
    """Whether it spends something to better a roll, so that advice tries out its choices."""
    seat: SeatWord | None = None
    """How a player's seat may give it. With None, only the GM may."""

    @property
    def entry(self) -> str:
        """The catalogue key that its label and its description are under."""
        name = self.topic if self.topic else self.key
        return f"word.{name}"

    @property
    def label(self) -> Message:
        """What a form calls it."""
        label = Message(f"{self.entry}.label")
        if self.prefix:
            return Message(f"prefix.{self.prefix}", {"label": label})
        return label

    @property
    def word(self) -> Message:
        """What a message calls it: its key in English commands, and otherwise its label."""
        return typeable(self.key, self.label)

    def with_prefill(self, prefill: Prefiller, *, new_row: bool = False) -> Self:
        """Return a copy that a form fills in another way, and may put on a new row."""
        return replace(self, prefill=prefill, new_row=new_row or self.new_row)

    def prefixed(self, prefix: str) -> Self:
        """Return a copy with a prefix on its key, as `def-mod` is to `mod`. No seat may give it."""
        topic = self.topic if self.topic else self.key
        seat = None if prefix else self.seat
        return replace(self, key=prefix + self.key, topic=topic, prefix=prefix, seat=seat)

    def read(self, text: str) -> T:
        """Read a value. A refusal names this argument."""
        try:
            return self.value_type.read(text)
        except Refusal as refusal:
            raise Refusal("value.bad", key=self.word, reason=refusal.message) from None

    def read_shift(self, text: str) -> object:
        """Read what follows `+=` or `-=`.

        A number's own range holds for the outcome of the change, and not for its amount.
        """
        if isinstance(self.value_type, Number):
            return Argument(self.key, NUMBER, topic=self.topic, prefix=self.prefix).read(text)
        return self.read(text)


class Command(Struct, frozen=True):
    """A parsed line: a verb, and the values of the arguments that were given."""

    verb: str
    values: Mapping[str, Any] = {}
    """The values by their arguments' keys. `attack+=2` is held under `attack+`."""

    def __contains__(self, argument: Argument[Any]) -> bool:
        return argument.key in self.values

    def __getitem__(self, argument: Argument[T]) -> T:
        """Return an argument's value. Refuse if the line lacks it."""
        if argument.key not in self.values:
            raise Refusal("line.missing", verb=self.verb, key=argument.key)
        value: T = self.values[argument.key]
        return value

    @overload
    def get(self, argument: Argument[T]) -> T | None: ...

    @overload
    def get(self, argument: Argument[T], default: D) -> T | D: ...

    def get(self, argument: Argument[T], default: object = None) -> object:
        """Return an argument's value, or the default if the line lacks it."""
        return self.values.get(argument.key, default)

    def shifts(self, argument: Argument[T]) -> list[tuple[int, T]]:
        """Return an argument's `+=` and `-=`, each as a sign and an amount."""
        shifts = []
        for symbol, sign in SHIFT_SIGNS.items():
            key = argument.key + symbol
            if key in self.values:
                shifts.append((sign, self.values[key]))
        return shifts

    def with_values(self, **values: object) -> Command:
        """Return a copy with these values added or replaced."""
        return Command(self.verb, {**self.values, **values})

    def without(self, *keys: str) -> Command:
        """Return a copy that lacks the values of these keys."""
        kept = {key: value for key, value in self.values.items() if key not in keys}
        return Command(self.verb, kept)

    def part(self, prefix: str) -> Command:
        """Return a command of the values whose keys start with a prefix, with that taken off."""
        values = {}
        for key, value in self.values.items():
            if key.startswith(prefix):
                values[key.removeprefix(prefix)] = value
        return Command(self.verb, values)
