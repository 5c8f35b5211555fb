"""Named things on a sheet, such as skills and items, and the verb that edits each sort."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any, Generic, TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import AbilityAdded, AbilityChanged, AbilityDropped
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    Prefill,
    Prefiller,
    Result,
    Verb,
)
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import FLAG, NAME, NONE
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, NamedEffects
from aoe_tui.core.sheets.fields import attribute_name
from aoe_tui.core.text import fold

R = TypeVar("R", bound=NamedEffects)

DROP = Argument("drop", FLAG)
COPY = Argument("from", NAME, topic="model")
RENAME = Argument("name", NAME, topic="rename")


@dataclass(frozen=True)
class SheetCollection(Generic[R]):
    name: str
    """The verb, and the word for one of the things."""
    arguments: Sequence[Argument[Any]]
    """Each is an attribute of the thing. A word's own offer says only whether the form shows it."""
    attribute: str
    """The sheet's list that holds them, and their key in the result of `show`."""
    new: Callable[[Character, str], R]
    validate: Callable[[ActionContext, Character, R | None, R | None], None] = (
        lambda ctx, who, before, after: None
    )
    """Given a thing before and after a change, refuses the change or completes it."""
    adopt: Callable[[Character, R], R] = lambda who, thing: thing
    """Fits a copy of someone else's thing to its new owner."""

    @property
    def title(self) -> Argument[str]:
        def prefill(view: View, command: Command) -> Prefill:
            everyone = [view.sheet(command[WHO]), *view.state.everyone]
            return Prefill(
                choices=[
                    *map(
                        Choice,
                        dict.fromkeys(thing.name for who in everyone for thing in self.of(who)),
                    )
                ]
            )

        return Argument(
            self.name, NAME, "slot", required=True, topic=f"{self.name}-name", prefill=prefill
        )

    @property
    def verb(self) -> Verb:
        arguments = [argument.with_prefill(self._prefill(argument)) for argument in self.arguments]
        return Verb(
            self.name,
            (
                WHO,
                self.title,
                COPY.with_prefill(self._prefill_models),
                *arguments,
                self._if_owned(RENAME),
                self._if_owned(DROP),
            ),
            self._edit,
        )

    def of(self, who: Character) -> list[R]:
        """Return the character's own list of them."""
        things: list[R] = getattr(who.sheet, self.attribute)
        return things

    def find(self, who: Character, name: str) -> R:
        return find(name, ((thing.name, thing) for thing in self.of(who)), self.name)

    def report(self, who: Character) -> Result:
        return {
            thing.name: {argument.key: _value(thing, argument) for argument in self.arguments}
            for thing in self.of(who)
        }

    def command(self, who: Character, thing: R) -> Command:
        """The one that adds it."""
        new = self.new(who, thing.name)
        values = {
            argument.key: _value(thing, argument)
            for argument in self.arguments
            if _value(thing, argument) != _value(new, argument)
        }
        return Command(self.name, {WHO.key: who.name, self.name: thing.name, **values})

    def drafted(self, view: View, command: Command) -> R:
        """The thing as the command would leave it."""
        thing = copy(self._basis(view, command))
        for argument in self.arguments:
            if argument in command:
                setattr(thing, _attribute(argument), command[argument])
        return thing

    def _edit(self, ctx: ActionContext, command: Command) -> None:
        who = ctx.sheet(command[WHO])
        things, what = self.of(who), self.name
        if command.get(DROP):
            dropped = self.find(who, command[self.title])
            self.validate(ctx, who, dropped, None)
            things.remove(dropped)
            ctx.emit(AbilityDropped(who.ref, what, name=dropped.name))
            return
        before, thing = self._owned(ctx, command), self.drafted(ctx, command)
        thing.name = command.get(RENAME, thing.name)
        taken = [fold(other.name) for other in things if other is not before]
        if fold(thing.name) in (NONE, *taken):
            raise Refusal("name.taken", name=thing.name)
        if before:
            things[things.index(before)] = thing
        else:
            things.append(thing)
        self.validate(ctx, who, before, thing)
        if before:
            ctx.emit(AbilityChanged(who.ref, what, name=thing.name))
        else:
            ctx.emit(AbilityAdded(who.ref, what, name=thing.name))

    def add(self, who: Character, thing: R) -> None:
        if fold(thing.name) in (NONE, *(fold(other.name) for other in self.of(who))):
            raise Refusal("name.taken", name=thing.name)
        self.of(who).append(thing)

    def _basis(self, view: View, command: Command) -> R:
        """What the command's words change: someone else's thing, their own, or a new one."""
        who, name = view.sheet(command[WHO]), command.get(self.title, "")
        if COPY in command:
            return self.adopt(who, copy(self.find(view.sheet(command[COPY]), name)))
        return self._owned(view, command) or self.new(who, name)

    def _prefill_models(self, view: View, command: Command) -> Prefill | None:
        who, name = view.sheet(command[WHO]), fold(command[self.title])
        owners = [
            each
            for each in view.state.everyone
            if any(fold(thing.name) == name for thing in self.of(each))
        ]
        others = [Choice(each.name) for each in owners if each is not who]
        return Prefill(choices=others) if others else None

    def _owned(self, view: View, command: Command) -> R | None:
        """By its whole name: a prefix would make a new thing overwrite an old one."""
        name = fold(command.get(self.title, ""))
        return next(
            (thing for thing in self.of(view.sheet(command[WHO])) if fold(thing.name) == name), None
        )

    def _prefill(self, argument: Argument[Any]) -> Prefiller:
        def prefill(view: View, command: Command) -> Prefill | None:
            if (own := argument.prefill(view, command)) is None:
                return None
            thing = self._basis(view, command)
            return Prefill(_value(thing, argument), own.choices)

        return prefill

    def _if_owned(self, argument: Argument[Any]) -> Argument[Any]:
        return argument.with_prefill(
            lambda view, command: Prefill() if self._owned(view, command) else None
        )


def _attribute(argument: Argument[Any]) -> str:
    return f"{argument.key}_" if iskeyword(argument.key) else attribute_name(argument)


def _value(thing: object, argument: Argument[Any]) -> object:
    return getattr(thing, _attribute(argument))
