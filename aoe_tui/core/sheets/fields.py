"""The fields of a sheet, which are the words of `add` and `set`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.grammar.value_types import Number
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.model.character import Character

T = TypeVar("T")


def for_anyone(who: Character) -> bool:
    return True


@dataclass(frozen=True)
class Field(Generic[T]):
    argument: Argument[T]
    get: Callable[[Character], T]
    put: Callable[[ActionContext, Character, T], None]
    suits: Callable[[Character], bool] = for_anyone
    """Whose form shows it. A line may set it on anyone."""
    shift: Callable[[ActionContext, Character, int, T], None] | None = None
    """What `+=` does, for a field that is not a plain number."""
    prefill: Callable[[View, Character, Command], Prefill | None] | None = None

    def as_argument(self, subject: Callable[..., Character], *, shifts: bool) -> Argument[T]:
        """`subject` gives the character whose values the form starts with."""

        def prefill(view: View, command: Command) -> Prefill | None:
            who = subject(view, command)
            if not self.suits(who):
                return None
            return self.prefill(view, who, command) if self.prefill else Prefill(self.get(who))

        can_shift = self.shift is not None or isinstance(self.argument.value_type, Number)
        return replace(self.argument, prefill=prefill, shifts=shifts and can_shift)


def for_nobody(who: Character) -> bool:
    return False


def attribute_name(argument: Argument[Any]) -> str:
    return argument.key.replace("-", "_")


def sheet_field(argument: Argument[T], suits: Callable[[Character], bool] = for_anyone) -> Field[T]:
    """A field that is simply the sheet's attribute of the same name."""
    name = attribute_name(argument)
    return Field(
        argument,
        lambda who: getattr(who.sheet, name),
        lambda ctx, who, to: setattr(who.sheet, name, to),
        suits,
    )


def character_field(
    argument: Argument[T], suits: Callable[[Character], bool] = for_anyone
) -> Field[T]:
    name = attribute_name(argument)
    return Field(
        argument, lambda who: getattr(who, name), lambda ctx, who, to: setattr(who, name, to), suits
    )


def write_fields(
    ctx: ActionContext, who: Character, fields: Iterable[Field[Any]], command: Command
) -> list[Message]:
    """Apply a command's fields in the order that they are declared. Gives the changes, for the log."""
    changes = []
    for field in fields:
        argument, before = field.argument, field.get(who)
        if argument in command:
            field.put(ctx, who, command[argument])
        for sign, amount in command.shifts(argument):
            if field.shift:
                field.shift(ctx, who, sign, amount)
                changes.append(
                    message(
                        "sheet.shifted",
                        key=argument.label,
                        sign="+" if sign > 0 else "-",
                        by=argument.value_type.write(amount),
                    )
                )
            else:
                field.put(ctx, who, _shifted(argument, field.get(who) + sign * amount))
        if argument in command or (command.shifts(argument) and not field.shift):
            was, now = (
                argument.value_type.called(argument.value_type.write(each))
                for each in (before, field.get(who))
            )
            changes.append(message("sheet.change", key=argument.label, was=was, now=now))
    return changes


def _shifted(argument: Argument[int], value: int) -> int:
    try:
        return argument.read(str(value))
    except Refusal as refusal:
        raise Refusal("sheet.out-of-range", reason=refusal.message) from None
