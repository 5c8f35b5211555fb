"""Verbs, the arguments that they declare, and the commands that give those arguments values.

A verb is declared once. The parser, the forms, completion and the reference all read that.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from typing import (
    Any,
    Generic,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    cast,
    overload,
)

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.seat_words import SeatWord
from aoe_tui.core.grammar.value_types import NUMBER, Number, ValueType
from aoe_tui.core.messages import Displayable, Message, Refusal, typeable
from aoe_tui.core.model.character import Character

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


class Pattern(NamedTuple):
    """A usual way to fill in a form. The line holds its words, and never its name."""

    name: str
    words: Mapping[str, str]
    """The text that it puts in each field, by key. The GM has to fill in one that is empty."""
    usual: Sequence[str] = ()
    """The keys of the other fields to open with, in place of the verb's `usual`."""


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
        if argument not in self:
            raise Refusal("line.missing", verb=self.verb, key=argument.key)
        return cast(T, self.values[argument.key])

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


def _measure_success(ctx: ActionContext, result: Result) -> Mapping[str, Any]:
    return {"chance": result["success"]}


def _as_one_part(view: View, command: Command) -> list[tuple[str, Command]]:
    return [("", command)]


class OddsWatch(Protocol):
    """Measures a command for one target, and knows when the chance is decided before the rest."""

    def measure(self, ctx: ActionContext, result: Result) -> Mapping[str, Any]:
        """Return the values to average, for one way that the command can go."""

    def is_decided(self, ctx: ActionContext) -> bool:
        """Return whether nothing that is still to come can change the chance."""

    def measure_chance(self, ctx: ActionContext) -> Mapping[str, Any]:
        """Return the values once the chance is decided, with None for those that are not."""

    def for_chance(self, view: View) -> Command:
        """Return the simplest command that has the same chance."""


class OddsMeasure(Struct, frozen=True):
    """What `odds` works out for a verb. By default, that is its chance of success."""

    measure: Callable[[ActionContext, Result], Mapping[str, Any]] = _measure_success
    """Gives the values to average, for one way that the command can go. `chance` is one."""
    parts: Callable[[View, Command], Sequence[tuple[str, Command]]] = _as_one_part
    """Splits a command into one for each character whom it names, each with their name."""
    watch: Callable[[View, Command, str], OddsWatch] | None = None
    """Gives the watch on a part with this name, which then takes the place of `measure`."""


def always_enabled(view: View) -> None:
    """Accept any state, for a verb that needs nothing of it."""


class FormGuide(Protocol):
    """What helps with a form as a whole. Each method may refuse a command that is half typed."""

    def patterns(self, view: View, command: Command) -> Sequence[Pattern]:
        """Return the patterns that the form can start from."""

    def summary(self, view: View, command: Command) -> Displayable:
        """Say in plain words what is being entered."""

    def unfit(self, view: View, command: Command) -> Container[str]:
        """Return the keys that cannot go with the rest. Their fields are left off while empty."""


class SeatRule(Struct, frozen=True):
    """Says that a player's seat may use a verb, and within what limits.

    `needs` and `restrict` get the table as the player knows it, and their PC.
    """

    needs: Callable[[View, Character], object] = lambda view, pc: None
    """Raises the reason why the seat may not use the verb just now, if it may not."""
    restrict: Callable[[View, Character, Command], Command] = lambda view, pc, command: command
    """Refuses what only the GM may do, or gives the command with all that it implies spelt out."""
    trial: Callable[[Command], Command] | None = lambda command: command
    """Gives what to try on the known table first. None suits a verb that needs more than that."""
    complete: Callable[[View, Command], Command] = lambda view, command: command
    """Adds what only the GM knows. It alone gets the true table, and a command in true names."""
    odds: Literal["chance", "curve"] | None = None
    """What the player is entitled to: its true chance, or only the curve of their own total."""
    guess: str = ""
    """The key of the other side's total, if `vs=` may guess at that in `odds` and `advise`."""


class Verb(Struct, frozen=True):
    """One thing that the GM can do: its name, its arguments, and the function that does it."""

    name: str
    arguments: tuple[Argument[Any], ...]
    run: Callable[[ActionContext, Command], Result | None] | None
    """Carries it out. It is None for a verb that works on the history, or answers an offer."""
    needs: Callable[[View], object] = always_enabled
    """Raises the reason why the verb is disabled, if it is."""
    query: bool = False
    """Whether it only asks. A query changes nothing and is never saved."""
    aside: bool = False
    """Whether it leaves the state alone, so that it is accepted while an offer waits."""
    rolls: bool = False
    """Whether its form asks for faces."""
    odds_measure: OddsMeasure | None = None
    expand: Callable[[Command, Callable[[str], str]], Command] | None = None
    """Given a way to read a file, gives the command with that file's contents in it."""
    usual: Sequence[str] | None = None
    """The keys that its form opens with while there is room, the likeliest first.

    The other optional fields wait behind "More...". With None, it opens with its first keys.
    """
    usual_for: Callable[[View, Command], Sequence[str]] | None = None
    """Gives them in the place of `usual`, where they depend on what is on the form."""
    guide: FormGuide | None = None
    seat: SeatRule | None = None
    """How a player's seat may use it. With None, only the GM may."""

    def adding(self, *arguments: Argument[Any]) -> Self:
        """Return a copy that also takes these arguments."""
        return replace(self, arguments=self.arguments + arguments)

    @property
    def label(self) -> Message:
        """What a form or a menu calls it."""
        return Message(f"verb.{self.name}.label")

    @property
    def word(self) -> Message:
        """What a message calls it: its name in English commands, and otherwise its label."""
        return typeable(self.name, self.label)

    @property
    def slots(self) -> list[Argument[Any]]:
        """The arguments that are given by their position after the verb, in order."""
        return [argument for argument in self.arguments if argument.place not in ("key", "lead")]

    @property
    def keys(self) -> dict[str, Argument[Any]]:
        """The arguments that are given as `key=value`, by key."""
        return {argument.key: argument for argument in self.arguments if argument.place == "key"}

    @property
    def spending(self) -> list[Argument[Any]]:
        """The arguments by which the actor spends something. The defender's have a prefix."""
        return [argument for argument in self.arguments if argument.spends and not argument.prefix]
