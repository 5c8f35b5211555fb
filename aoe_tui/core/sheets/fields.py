"""The fields of a sheet, which are the arguments of `add` and `set`."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.grammar.value_types import Number
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.model.character import Character

T = TypeVar("T")


def for_anyone(who: Character) -> bool:
    """Show a field on everyone's form. This is a value for `Field.shown_for`."""
    return True


def for_nobody(who: Character) -> bool:
    """Keep a field off every form. This is a value for `Field.shown_for`."""
    return False


class Field(Struct, Generic[T], frozen=True):
    """One value of a character: the argument that sets it, and how to read and write it."""

    argument: Argument[T]
    get: Callable[[Character], T]
    put: Callable[[ActionContext, Character, T], None]
    shown_for: Callable[[Character], bool] = for_anyone
    """Says whose form shows it. A typed line may set it on anyone."""
    shift: Callable[[ActionContext, Character, int, T], None] | None = None
    """Does `+=` and `-=` for a field that is not a plain number, given 1 or -1 and the amount."""
    prefill: Callable[[View, Character, Command], Prefill | None] | None = None
    """Says how the form shows it, where starting on its current value is not enough."""

    def as_argument(
        self, subject: Callable[[View, Command], Character], *, shifts: bool
    ) -> Argument[T]:
        """Return the field's argument for one verb.

        `subject` returns the character whose values the form starts with. `shifts` says whether
        the verb takes `+=` and `-=`.
        """

        def prefill(view: View, command: Command) -> Prefill | None:
            who = subject(view, command)
            if not self.shown_for(who):
                return None
            if self.prefill:
                return self.prefill(view, who, command)
            return Prefill(self.get(who))

        can_shift = self.shift is not None or isinstance(self.argument.value_type, Number)
        return replace(self.argument, prefill=prefill, shifts=shifts and can_shift)


def attribute_name(argument: Argument[Any]) -> str:
    """Return an argument's key as a Python name: `max-hp` becomes `max_hp`."""
    return argument.key.replace("-", "_")


def sheet_field(
    argument: Argument[T], shown_for: Callable[[Character], bool] = for_anyone
) -> Field[T]:
    """Return a field that is simply the sheet's attribute of the same name."""
    name = attribute_name(argument)
    return Field(
        argument,
        get=lambda who: getattr(who.sheet, name),
        put=lambda ctx, who, value: setattr(who.sheet, name, value),
        shown_for=shown_for,
    )


def character_field(
    argument: Argument[T], shown_for: Callable[[Character], bool] = for_anyone
) -> Field[T]:
    """Return a field that is simply the character's own attribute of the same name."""
    name = attribute_name(argument)
    return Field(
        argument,
        get=lambda who: getattr(who, name),
        put=lambda ctx, who, value: setattr(who, name, value),
        shown_for=shown_for,
    )


def write_fields(
    ctx: ActionContext,
    who: Character,
    fields: Sequence[Field[Any]],
    command: Command,
    watched: Sequence[Field[Any]] = (),
) -> list[Message]:
    """Apply a command's values in the order of `fields`, and return the changes for the log.

    One field can move another, as a lower maximum does HP. So each change is given from start to
    finish, and that of a `watched` field whether or not the command names it.
    """
    named = [field for field in fields if field.argument in command]
    at_start = {field.argument.key: field.get(who) for field in (*watched, *named)}
    put_keys = set()
    changes = []
    for field in fields:
        argument = field.argument
        before = at_start.get(argument.key, field.get(who))
        was_put = argument in command
        if was_put:
            field.put(ctx, who, command[argument])
        for sign, amount in command.shifts(argument):
            if field.shift:
                field.shift(ctx, who, sign, amount)
                changes.append(_describe_shift(argument, sign, amount))
            else:
                field.put(ctx, who, _checked_range(argument, field.get(who) + sign * amount))
                was_put = True
        if was_put:
            changes.append(_describe_change(argument, before, field.get(who)))
            put_keys.add(argument.key)
    for field in watched:
        before = at_start[field.argument.key]
        if field.argument.key not in put_keys and field.get(who) != before:
            changes.append(_describe_change(field.argument, before, field.get(who)))
    return changes


def _checked_range(argument: Argument[int], value: int) -> int:
    """Return the outcome of `+=` or `-=`, or refuse one that could not have been typed."""
    try:
        return argument.read(str(value))
    except Refusal as refusal:
        raise Refusal("sheet.out-of-range", reason=refusal.message) from None


def _describe_shift(argument: Argument[T], sign: int, amount: T) -> Message:
    by = argument.value_type.write(amount)
    return message("sheet.shifted", key=argument.label, sign="+" if sign > 0 else "-", by=by)


def _describe_change(argument: Argument[T], before: T, after: T) -> Message:
    value_type = argument.value_type
    was = value_type.called(value_type.write(before))
    now = value_type.called(value_type.write(after))
    if after == "":
        return message("sheet.flag-cleared", key=argument.label)
    if before == "":
        return message("sheet.given", key=argument.label, value=now)
    return message("sheet.change", key=argument.label, was=was, now=now)
