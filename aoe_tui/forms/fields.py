"""The fields of a form: making them from an argument's prefill, and reading them back."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.catalogues import Language
from aoe_tui.core.grammar.arguments import Argument, Choice, Prefill
from aoe_tui.core.grammar.expression_types import Expression
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.parse import read_typed
from aoe_tui.core.grammar.value_types import FLAG, NONE, Number, ValueType
from aoe_tui.core.messages import Displayable, Refusal
from aoe_tui.core.text import fold, keyword
from aoe_tui.forms.labels import BoxLabels

YES = FLAG.write(True)
NO = FLAG.write(False)


class FormField(Struct, frozen=True):
    """One field of a form. An argument that takes several choices or pairs has one for each."""

    argument: Argument[Any]
    prefill: Prefill
    text: str
    """What it holds, in the words of the command language."""
    part: Choice | None = None
    """The choice that this field stands for, if its argument has several fields."""
    is_tick_box: bool = False
    """Whether it is a tick box, whose text is `YES` or `NO`."""
    labels: BoxLabels | None = None

    @property
    def id(self) -> tuple[str, str]:
        """The argument's key and the part's name, which stay the same as the form is rebuilt."""
        return self.argument.key, self.part.text if self.part else ""

    @property
    def choices(self) -> Sequence[Choice]:
        """The values that the GM can step through, if it has a list of them."""
        if self.part or self.is_tick_box:
            return ()
        if self.prefill.choices:
            return self.prefill.choices
        return [Choice(option) for option in self.argument.value_type.options]

    @property
    def value_type(self) -> ValueType[Any]:
        """The type of what is typed in it."""
        value_type = self.argument.value_type
        return value_type.values if self.part and isinstance(value_type, Pairs) else value_type

    def shown(self, text: str, language: Language) -> str:
        """Return its text, or that of one of its choices, as its box shows it."""
        return self.labels.shown(self.value_type, text, language) if self.labels else text

    def holding(self, typed: str) -> "FormField":
        """Return it with this typed in. A label stands for its word, unless it is a choice."""
        is_choice = any(choice.text == typed for choice in self.choices)
        if self.labels and not (is_choice or self.is_tick_box):
            typed = self.labels.read(self.value_type, typed)
        return replace(self, text=typed)

    @property
    def number(self) -> Number | None:
        """The type of its value, with the range, if that can be a plain number."""
        value_type = self.value_type
        if isinstance(value_type, Expression):
            return value_type.plain
        return value_type if isinstance(value_type, Number) else None

    @property
    def chosen(self) -> Choice | None:
        """The choice that its text names, if any. An empty field names the choice `none`."""
        names = [fold(self.text)] if self.text else ["", NONE]
        for choice in self.choices:
            if fold(choice.text) in names:
                return choice
        return None

    def stepped(self, step: int) -> str | None:
        """Return the text after a step of 1 or -1, or None for free text, which has no steps."""
        if self.is_tick_box:
            return NO if self.text == YES else YES
        if self.prefill.one_field and self.text and not (self.chosen or self.begun):
            return None
        if self.choices:
            return self._stepped_choice(step).text
        if self.number and not self._holds_expression:
            return self._stepped_number(self.number, step)
        return None

    @property
    def begun(self) -> Choice | None:
        """The first choice that starts with its text, or whose label does, if it has any text."""
        if not self.text:
            return None
        language: Language = "en" if self.text.isascii() else "ja"
        for choice in self.choices:
            spellings = (choice.text, self.shown(choice.text, language))
            if any(fold(text).startswith(fold(self.text)) for text in spellings):
                return choice
        return None

    @property
    def _holds_expression(self) -> bool:
        """Whether it takes an amount, and its text is more than a plain number."""
        is_number = re.fullmatch(r"[+-]?\d*", keyword(self.text))
        return isinstance(self.argument.value_type, Expression) and not is_number

    @property
    def detail(self) -> Displayable:
        """What there is to read of the choice that it has ticked or chosen."""
        choice = self.part if self.text == YES else self.chosen
        return choice.detail if choice else ""

    def _stepped_choice(self, step: int) -> Choice:
        """Return the next choice round the list.

        With none chosen, finish one that is half typed, or else start from either end.
        """
        choices = self.choices
        chosen = self.chosen
        if chosen is None:
            return self.begun or (choices[0] if step > 0 else choices[-1])
        return choices[(choices.index(chosen) + step) % len(choices)]

    def _stepped_number(self, number: Number, step: int) -> str:
        """Return the next number. If there is none, keep the text, or fill an empty field."""
        try:
            value = number.read(self.text or "0") + step * self.prefill.step
            return str(number.require_in_range(value))
        except Refusal:
            return self.text or str(max(0, number.low))


def prefilled_fields(argument: Argument[Any], prefill: Prefill) -> list[FormField]:
    """Return an argument's fields as they are before any edit."""
    value: Any = prefill.value
    if prefill.ticks:
        return [
            FormField(argument, prefill, FLAG.write(choice.text in value), choice, is_tick_box=True)
            for choice in prefill.choices
        ]
    if isinstance(argument.value_type, Pairs) and prefill.choices and not prefill.one_field:
        return [
            FormField(argument, prefill, str(value.get(choice.text, "")), choice)
            for choice in prefill.choices
        ]
    if argument.value_type.bare is not None and not prefill.choices:
        return [FormField(argument, prefill, FLAG.write(bool(value)), is_tick_box=True)]
    text = "" if value is None else argument.value_type.write(value)
    if text == NONE:
        text = ""
    return [FormField(argument, prefill, text)]


def read_fields(
    argument: Argument[Any], prefill: Prefill, fields: Sequence[FormField]
) -> dict[str, object]:
    """Return an argument's key and value, or nothing if leaving it out means the same."""
    if prefill.ticks:
        return _read_ticks(argument, prefill, fields)
    if fields[0].part:
        return _read_pairs(argument, prefill, fields)
    return _read_single(argument, prefill, fields[0])


def _read_ticks(
    argument: Argument[Any], prefill: Prefill, fields: Sequence[FormField]
) -> dict[str, object]:
    """Read tick boxes as the choices that are ticked."""
    prefilled: Any = prefill.value
    ticked = tuple(field.part.text for field in fields if field.part and field.text == YES)
    if prefill.implied and set(ticked) == set(prefilled):
        return {}
    return {argument.key: ticked}


def _read_pairs(
    argument: Argument[Any], prefill: Prefill, fields: Sequence[FormField]
) -> dict[str, object]:
    """Read a field for each name as pairs, keeping only those that the GM changed."""
    prefilled: Any = prefill.value
    texts = []
    for field in fields:
        if field.part and field.text.strip():
            texts.append(f"{field.part.text}:{field.text}")
    pairs = argument.read(",".join(texts))
    changed = {name: value for name, value in pairs.items() if value != prefilled.get(name)}
    return {argument.key: changed} if changed else {}


def _read_single(argument: Argument[Any], prefill: Prefill, field: FormField) -> dict[str, object]:
    """Read an argument's only field. Emptying a key's field clears it, unless it held a number."""
    text = field.text.strip()
    if not text:
        clears_value = argument.place == "key" and prefill.value and not field.number
        if Choice("") in prefill.choices:
            return {}
        if isinstance(prefill.value, str) and isinstance(argument.value_type, Expression):
            return {argument.key: 0}
        if not clears_value:
            return {}
    value = read_typed(argument, text)
    unchanged = value == prefill.value or (prefill.value is None and value is False)
    if unchanged and prefill.implied and argument.place in ("key", "lead"):
        return {}
    return {argument.key: value}
