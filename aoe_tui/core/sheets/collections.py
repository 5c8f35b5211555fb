"""Named things on a sheet, such as skills and items, and the verb that edits each sort."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any, Generic, TypeVar

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Offering, Result, Verb, Word
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import FLAG, NAME, NONE
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Named
from aoe_tui.core.sheets.fields import attribute
from aoe_tui.core.text import fold

R = TypeVar("R", bound=Named)

DROP = Word("drop", FLAG)
COPY = Word("from", NAME, topic="model")
RENAME = Word("name", NAME, topic="rename")


@dataclass(frozen=True)
class Shelf(Generic[R]):
    name: str
    """The verb, and the word for one of the things."""
    words: Sequence[Word[Any]]
    """Each is an attribute of the thing. A word's own offer says only whether the form shows it."""
    of: Callable[[Character], list[R]]
    new: Callable[[Character, str], R]
    vet: Callable[[Play, Character, R | None, R | None], None] = lambda p, who, before, after: None
    """Given a thing before and after a change, refuses the change or completes it."""
    adopt: Callable[[Character, R], R] = lambda who, thing: thing
    """Fits a copy of someone else's thing to its new owner."""

    @property
    def title(self) -> Word[str]:
        def offer(view: View, command: Command) -> Offer:
            everyone = [view.sheet(command[WHO]), *view.state.everyone]
            return Offer(
                choices=[
                    *map(Choice, dict.fromkeys(thing.name for who in everyone for thing in self.of(who)))
                ]
            )

        return Word(self.name, NAME, "slot", required=True, topic=f"{self.name}-name", offer=offer)

    @property
    def verb(self) -> Verb:
        words = [word.offered(self._offer(word)) for word in self.words]
        return Verb(
            self.name,
            (
                WHO,
                self.title,
                COPY.offered(self._offer_models),
                *words,
                self._if_owned(RENAME),
                self._if_owned(DROP),
            ),
            self._edit,
        )

    def find(self, who: Character, name: str) -> R:
        return find(name, ((thing.name, thing) for thing in self.of(who)), self.name)

    def report(self, who: Character) -> Result:
        return {thing.name: {word.key: _value(thing, word) for word in self.words} for thing in self.of(who)}

    def command(self, who: Character, thing: R) -> Command:
        """The one that adds it."""
        new = self.new(who, thing.name)
        values = {
            word.key: _value(thing, word) for word in self.words if _value(thing, word) != _value(new, word)
        }
        return Command(self.name, {WHO.key: who.name, self.name: thing.name, **values})

    def drafted(self, view: View, command: Command) -> R:
        """The thing as the command would leave it."""
        thing = copy(self._basis(view, command))
        for word in self.words:
            if word in command:
                setattr(thing, _attribute(word), command[word])
        return thing

    def _edit(self, p: Play, command: Command) -> None:
        who = p.sheet(command[WHO])
        things, what = self.of(who), label("shelf", self.name)
        if command.get(DROP):
            dropped = self.find(who, command[self.title])
            self.vet(p, who, dropped, None)
            things.remove(dropped)
            p.emit("shelved.dropped", who=who, what=what, name=dropped.name)
            return
        before, thing = self._owned(p, command), self.drafted(p, command)
        thing.name = command.either(RENAME, thing.name)
        taken = [fold(other.name) for other in things if other is not before]
        if fold(thing.name) in (NONE, *taken):
            raise Refusal("name.taken", name=thing.name)
        if before:
            things[things.index(before)] = thing
        else:
            things.append(thing)
        self.vet(p, who, before, thing)
        if before:
            p.emit("shelved.changed", who=who, what=what, name=thing.name)
        else:
            p.emit("shelved.added", who=who, what=what, name=thing.name)

    def add(self, who: Character, thing: R) -> None:
        if fold(thing.name) in (NONE, *(fold(other.name) for other in self.of(who))):
            raise Refusal("name.taken", name=thing.name)
        self.of(who).append(thing)

    def _basis(self, view: View, command: Command) -> R:
        """What the command's words change: someone else's thing, their own, or a new one."""
        who, name = view.sheet(command[WHO]), command.either(self.title, "")
        if COPY in command:
            return self.adopt(who, copy(self.find(view.sheet(command[COPY]), name)))
        return self._owned(view, command) or self.new(who, name)

    def _offer_models(self, view: View, command: Command) -> Offer | None:
        who, name = view.sheet(command[WHO]), fold(command[self.title])
        owners = [
            each for each in view.state.everyone if any(fold(thing.name) == name for thing in self.of(each))
        ]
        others = [Choice(each.name) for each in owners if each is not who]
        return Offer(choices=others) if others else None

    def _owned(self, view: View, command: Command) -> R | None:
        """By its whole name: a prefix would make a new thing overwrite an old one."""
        name = fold(command.either(self.title, ""))
        return next((thing for thing in self.of(view.sheet(command[WHO])) if fold(thing.name) == name), None)

    def _offer(self, word: Word[Any]) -> Offering:
        def offer(view: View, command: Command) -> Offer | None:
            if (own := word.offer(view, command)) is None:
                return None
            thing = self._basis(view, command)
            return Offer(_value(thing, word), own.choices)

        return offer

    def _if_owned(self, word: Word[Any]) -> Word[Any]:
        return word.offered(lambda view, command: Offer() if self._owned(view, command) else None)


def _attribute(word: Word[Any]) -> str:
    return f"{word.key}_" if iskeyword(word.key) else attribute(word)


def _value(thing: object, word: Word[Any]) -> object:
    return getattr(thing, _attribute(word))
