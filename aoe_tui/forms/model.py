"""The form of any verb, with no terminal in it: its fields, and the command that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aoe_tui.core.context import ForceNeeded
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Verb
from aoe_tui.core.grammar.common import AUTO, FORCE
from aoe_tui.core.grammar.expression_types import Expression
from aoe_tui.core.grammar.parse import read_typed
from aoe_tui.core.grammar.value_types import FLAG, NONE, Number, Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, printable
from aoe_tui.session.table import Preview, Table

YES = FLAG.write(True)
NO = FLAG.write(False)


@dataclass(frozen=True)
class FormField:
    """One field of a form. An argument that takes several choices or pairs has one for each."""

    argument: Argument[Any]
    prefill: Prefill
    text: str
    part: Choice | None = None
    """The choice that this field stands for, if its argument has several fields."""
    is_tick_box: bool = False
    """Whether it is a tick box, whose text is `YES` or `NO`."""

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
    def number(self) -> Number | None:
        """The type of its value, with the range, if that can be a plain number."""
        value_type = self.argument.value_type
        if self.part and isinstance(value_type, Pairs):
            value_type = value_type.values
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
        if self.choices:
            return self._stepped_choice(step).text
        if self.number:
            return self._stepped_number(self.number, step)
        return None

    def _stepped_choice(self, step: int) -> Choice:
        """Return the next choice round the list. With none chosen, start from either end."""
        choices = self.choices
        chosen = self.chosen
        if chosen is None:
            return choices[0] if step > 0 else choices[-1]
        return choices[(choices.index(chosen) + step) % len(choices)]

    def _stepped_number(self, number: Number, step: int) -> str:
        """Return the next number. If there is none, keep the text, or fill an empty field."""
        try:
            value = number.read(self.text or "0") + step * self.prefill.step
            return str(number.require_in_range(value))
        except Refusal:
            return self.text or str(max(0, number.low))


class FormModel:
    """A command that is being filled in.

    A field that the GM has not edited follows the state of the table and the other fields.
    """

    def __init__(self, table: Table, verb: Verb, given: Mapping[str, object]) -> None:
        """Open a verb's form, with the given values in place of those that it would start with."""
        self.table = table
        self.verb = verb
        self._given = given
        self._edits: dict[tuple[str, str], str] = {}
        """The text that the GM has put in each field, by the field's id."""
        self._revealed_flags: set[str] = set()
        """The keys of the flags that are on the form only because they turned out to be needed."""
        self._last_prefills: dict[str, Prefill | None] = {}
        self.fields: list[FormField] = []
        self.command = Command(verb.name)
        self.input_error: Refusal | None = None
        """Why the fields make no whole command: the first that is unreadable or missing."""
        self.preview = Preview([], [])
        self._rebuild()

    @property
    def first_field_index(self) -> int:
        """The index of the field to start on.

        That is the first that is required and empty, or else the first that the verb asks for, or
        else the first that was not given and is not a tick box.
        """
        for index, field in enumerate(self.fields):
            if field.argument.required and not field.text:
                return index
        for index, field in enumerate(self.fields):
            if field.prefill.focused:
                return index
        for index, field in enumerate(self.fields):
            if field.argument.key not in self._given and not field.is_tick_box:
                return index
        return 0

    def put(self, field: FormField, text: str) -> None:
        """Set the text of a field, and bring the rest of the form up to date."""
        self._edits[field.id] = printable(text)
        self._rebuild()

    def take(self, values: Mapping[str, object]) -> None:
        """Follow a piece of advice: spend these values, in place of what the form was spending."""
        spending = {argument.key for argument in self.verb.spending}
        self._edits = {
            (key, part): text for (key, part), text in self._edits.items() if key not in spending
        }
        kept = {key: value for key, value in self._given.items() if key not in spending}
        self._given = {**kept, **values}
        self._rebuild()

    def let_the_app_roll(self) -> None:
        """Show and tick `auto`, if the verb takes it."""
        if AUTO.key in self.verb.keys:
            self._revealed_flags.add(AUTO.key)
            self._edits[AUTO.key, ""] = YES
            self._rebuild()

    def _rebuild(self) -> None:
        """Work out the fields, the command and its preview. Show `force` if the rules object."""
        self.command = Command(self.verb.name)
        # Twice, since a prefill may depend on a later argument, as the targets do on an area skill.
        self._fill_fields()
        self._fill_fields()
        if self.input_error:
            self.preview = Preview([], [], self.input_error)
        else:
            self.preview = self.table.preview(self.command)
        if isinstance(self.preview.refusal, ForceNeeded) and FORCE.key in self.verb.keys:
            self._revealed_flags.add(FORCE.key)
            self._fill_fields()

    def _fill_fields(self) -> None:
        """Make the fields of each argument in turn, and read them into the command.

        A prefill sees the earlier arguments as this pass read them, and the rest as the last did.
        """
        known = dict(self.command.values)
        values: dict[str, object] = {}
        self.fields = []
        self.input_error = None
        for argument in self.verb.arguments:
            prefill = self._prefill(argument, Command(self.verb.name, known))
            known.pop(argument.key, None)
            if prefill is None:
                continue
            fields = [self._edited(field) for field in _prefilled_fields(argument, prefill)]
            self.fields += fields
            try:
                value = _read_fields(argument, prefill, fields)
            except Refusal as refusal:
                self._note_fault(refusal)
                continue
            values |= value
            known |= value
            if argument.required and not value:
                self._note_fault(Refusal("line.unfilled", label=argument.label))
        self.command = Command(self.verb.name, values)

    def _note_fault(self, refusal: Refusal) -> None:
        if self.input_error is None:
            self.input_error = refusal

    def _prefill(self, argument: Argument[Any], command: Command) -> Prefill | None:
        """Return how the form shows an argument, or None if it is left off."""
        key = argument.key
        try:
            prefill = argument.prefill(self.table, command)
            self._last_prefills[key] = prefill
        except Refusal:
            # While a name is half typed, the fields that depend on it stay as they were.
            default = None if argument.place == "key" else Prefill()
            prefill = self._last_prefills.get(key, default)
        if key in self._given:
            return replace(prefill or Prefill(), value=self._given[key], implied=False)
        if prefill is None and key in self._revealed_flags:
            return Prefill(False)
        return prefill

    def _edited(self, field: FormField) -> FormField:
        """Return a field with the text that the GM put in it, if they put any."""
        return replace(field, text=self._edits.get(field.id, field.text))


def _prefilled_fields(argument: Argument[Any], prefill: Prefill) -> list[FormField]:
    """Return an argument's fields as they are before any edit."""
    value: Any = prefill.value
    if prefill.ticks:
        return [
            FormField(argument, prefill, FLAG.write(choice.text in value), choice, is_tick_box=True)
            for choice in prefill.choices
        ]
    if isinstance(argument.value_type, Pairs) and prefill.choices:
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


def _read_fields(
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
    """Read an argument's only field. Emptying a key's field clears it, unless it is a number."""
    text = field.text.strip()
    if not text:
        clears_value = argument.place == "key" and prefill.value and not field.number
        if not clears_value:
            return {}
    value = read_typed(argument, text)
    unchanged = value == prefill.value or (prefill.value is None and value is False)
    if unchanged and prefill.implied and argument.place in ("key", "lead"):
        return {}
    return {argument.key: value}
