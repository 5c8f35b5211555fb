"""The numbers on a sheet that a change such as `:MP-3` can name: fields, stats and extra values."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.limits import MAX_VALUE, clipped
from aoe_tui.core.events.health import HpChanged
from aoe_tui.core.events.values import ValueChanged
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.value_types import NUMBER, Maybe, Number, ValueType
from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.fields import Field
from aoe_tui.core.text import fold

_EXTRA_RANGE = Number(-MAX_VALUE, MAX_VALUE)


class SheetNumber(Struct, frozen=True):
    """One number of one character: what it is now, what it may be, and how to write it."""

    who: Character
    label: Displayable
    value: int | str
    """It is text only for an extra value that holds no number."""
    allowed: Number
    put: Callable[[int], None]
    maximum: int = 0
    """Where a gain stops, if this is a pool such as MP. With 0 it does not stop."""

    def plus(self, amount: int) -> int:
        """Return the value with an amount added. Refuse if it is no number."""
        if isinstance(self.value, str):
            text = clipped(self.value)
            raise Refusal("change.not-number", who=self.who, label=self.label, text=text)
        return self.value + amount

    def change_to(self, ctx: ActionContext, value: int) -> int:
        """Write and log a new value, and return it. Refuse one that `set` would."""
        if self.maximum:
            value = min(value, self.maximum)
        if not self.allowed.low <= value <= self.allowed.high:
            raise Refusal(
                "change.out-of-range",
                who=self.who,
                label=self.label,
                before=self.value,
                after=value,
                low=self.allowed.low,
                high=self.maximum or self.allowed.high,
            )
        ctx.emit(ValueChanged(self.who.ref, self.label, before=self.value, after=value))
        hp_before = self.who.hp
        self.put(value)
        ctx.game.validate(self.who)
        if self.who.hp != hp_before:
            ctx.emit(HpChanged(self.who.ref, hp=self.who.hp, most=self.who.max_hp))
        return value


def sheet_numbers(ctx: ActionContext, who: Character) -> dict[str, SheetNumber]:
    """Return someone's numbers by their folded names. Of two with one name, `{name}`'s wins."""
    fields = ctx.game.all_fields
    own = [*_field_numbers(ctx, who, fields), *_part_numbers(ctx, who, fields)]
    named = [*own, *((name, extra_number(who, name)) for name in who.extras)]
    aliases = ctx.game.field_names
    for key, number in own:
        named += [(alias, number) for alias in aliases.get(key, ())]
    numbers: dict[str, SheetNumber] = {}
    for name, number in named:
        numbers.setdefault(fold(name), number)
    return numbers


def extra_number(who: Character, name: str) -> SheetNumber:
    """Return one of someone's extra values, which has to exist."""

    def put(value: int) -> None:
        who.extras[name] = str(value)

    value: int | str
    try:
        value = _EXTRA_RANGE.read(who.extras[name])
    except Refusal:
        value = who.extras[name]
    return SheetNumber(who, name, value, _EXTRA_RANGE, put)


def _field_numbers(
    ctx: ActionContext, who: Character, fields: list[Field[Any]]
) -> Iterator[tuple[str, SheetNumber]]:
    """Yield each field that holds a number, with its key."""
    values = {field.argument.key: field.get(who) for field in fields}
    for field in fields:
        key = field.argument.key
        allowed = _number_type(field.argument.value_type)
        if allowed and values[key] is not None:
            put = _field_writer(ctx, who, field)
            maximum = values.get(f"max-{key}", 0)
            yield key, SheetNumber(who, field.argument.label, values[key], allowed, put, maximum)


def _part_numbers(
    ctx: ActionContext, who: Character, fields: list[Field[Any]]
) -> Iterator[tuple[str, SheetNumber]]:
    """Yield each number inside a field, such as a stat, both as `part` and as `field.part`."""
    report = ctx.game.report(who)
    for field in fields:
        key = field.argument.key
        pairs = field.argument.value_type
        if not isinstance(pairs, Pairs):
            continue
        allowed = _number_type(pairs.values)
        # A field with a `+=` of its own changes what `show` gives, which may not be what it stores.
        values = report.get(key, field.get(who)) if field.shift else field.get(who)
        if allowed and isinstance(values, Mapping):
            for part, value in values.items():
                put = _part_writer(ctx, who, field, part, value)
                label = message("change.part", part=pairs.called(part), field=field.argument.label)
                number = SheetNumber(who, label, value, allowed, put)
                yield part, number
                yield f"{key}.{part}", number


def _field_writer(ctx: ActionContext, who: Character, field: Field[int]) -> Callable[[int], None]:
    return lambda value: field.put(ctx, who, value)


def _part_writer(
    ctx: ActionContext, who: Character, field: Field[Mapping[str, int]], part: str, before: int
) -> Callable[[int], None]:
    def put(value: int) -> None:
        if field.shift:
            sign = 1 if value >= before else -1
            field.shift(ctx, who, sign, {part: abs(value - before)})
        else:
            field.put(ctx, who, {part: value})

    return put


def _number_type(value_type: ValueType[Any]) -> Number | None:
    """Return the range of a type that is a number, or that may be one."""
    if isinstance(value_type, Maybe):
        value_type = value_type.inner
    if isinstance(value_type, Number):
        return value_type
    # A game may have a type of number of its own, which says so by its shape.
    return NUMBER if value_type.shape == NUMBER.shape else None
