"""A verb's declaration, with what it says to forms, to the odds and to the players' seats.

A verb is declared once. The parser, the forms, completion and the reference all read that.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Result
from aoe_tui.core.messages import Displayable, Message, typeable
from aoe_tui.core.model.character import Character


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


class Pattern(NamedTuple):
    """A usual way to fill in a form. The line holds its words, and never its name."""

    name: str
    words: Mapping[str, str]
    """The text that it puts in each field, by key. The GM has to fill in one that is empty."""
    usual: Sequence[str] = ()
    """The keys of the other fields to open with, in place of the verb's `usual`."""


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
