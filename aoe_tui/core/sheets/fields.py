"""The fields of a sheet, which are the words of `add` and `set`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Word
from aoe_tui.core.grammar.value_types import Number
from aoe_tui.core.messages import Phrase, Refusal, say
from aoe_tui.core.model.character import Character

T = TypeVar("T")


def everyone(who: Character) -> bool:
    return True


@dataclass(frozen=True)
class Field(Generic[T]):
    word: Word[T]
    get: Callable[[Character], T]
    put: Callable[[Play, Character, T], None]
    suits: Callable[[Character], bool] = everyone
    """Whose form shows it. A line may set it on anyone."""
    shift: Callable[[Play, Character, int, T], None] | None = None
    """What `+=` does, for a field that is not a plain number."""
    offer: Callable[[View, Character, Command], Offer | None] | None = None

    def as_word(self, subject: Callable[..., Character], *, shifts: bool) -> Word[T]:
        """`subject` gives the character whose values the form starts with."""

        def offer(view: View, command: Command) -> Offer | None:
            who = subject(view, command)
            if not self.suits(who):
                return None
            return self.offer(view, who, command) if self.offer else Offer(self.get(who))

        can_shift = self.shift is not None or isinstance(self.word.kind, Number)
        return replace(self.word, offer=offer, shifts=shifts and can_shift)


def nobody(who: Character) -> bool:
    return False


def attribute(word: Word[Any]) -> str:
    return word.key.replace("-", "_")


def on_sheet(word: Word[T], suits: Callable[[Character], bool] = everyone) -> Field[T]:
    """A field that is simply the sheet's attribute of the same name."""
    name = attribute(word)
    return Field(
        word, lambda who: getattr(who.sheet, name), lambda p, who, to: setattr(who.sheet, name, to), suits
    )


def on_character(word: Word[T], suits: Callable[[Character], bool] = everyone) -> Field[T]:
    name = attribute(word)
    return Field(word, lambda who: getattr(who, name), lambda p, who, to: setattr(who, name, to), suits)


def write(p: Play, who: Character, fields: Iterable[Field[Any]], command: Command) -> list[Phrase]:
    """Apply a command's fields in the order that they are declared. Gives the changes, for the log."""
    changes = []
    for field in fields:
        word, before = field.word, field.get(who)
        if word in command:
            field.put(p, who, command[word])
        for sign, amount in command.shifts(word):
            if field.shift:
                field.shift(p, who, sign, amount)
                changes.append(
                    say(
                        "sheet.shifted",
                        key=word.label,
                        sign="+" if sign > 0 else "-",
                        by=word.kind.write(amount),
                    )
                )
            else:
                field.put(p, who, _shifted(word, field.get(who) + sign * amount))
        if word in command or (command.shifts(word) and not field.shift):
            was, now = (word.kind.called(word.kind.write(each)) for each in (before, field.get(who)))
            changes.append(say("sheet.change", key=word.label, was=was, now=now))
    return changes


def _shifted(word: Word[int], value: int) -> int:
    try:
        return word.read(str(value))
    except Refusal as refusal:
        raise Refusal("sheet.out-of-range", reason=refusal.phrase) from None
