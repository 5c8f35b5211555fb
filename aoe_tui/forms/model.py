"""A command being filled in: the boxes of any verb's form, with no terminal in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aoe_tui.core.context import ForceNeeded
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Verb
from aoe_tui.core.grammar.common import AUTO, FORCE
from aoe_tui.core.grammar.value_types import FLAG, NONE, Number, Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, printable
from aoe_tui.session.table import Preview, Table

YES, NO = FLAG.write(True), FLAG.write(False)


@dataclass(frozen=True)
class FormField:
    """One field. A word that takes several choices or pairs has a box for each, named by `part`."""

    argument: Argument[Any]
    prefill: Prefill
    text: str
    part: Choice | None = None
    tick: bool = False

    @property
    def id(self) -> tuple[str, str]:
        return self.argument.key, self.part.text if self.part else ""

    @property
    def choices(self) -> Sequence[Choice]:
        return (
            ()
            if self.part or self.tick
            else self.prefill.choices or [*map(Choice, self.argument.value_type.options)]
        )

    @property
    def number(self) -> Number | None:
        kind = (
            self.argument.value_type.values
            if isinstance(self.argument.value_type, Pairs) and self.part
            else self.argument.value_type
        )
        return kind if isinstance(kind, Number) else None

    @property
    def chosen(self) -> Choice | None:
        texts = (fold(self.text),) if self.text else ("", NONE)
        return next((choice for choice in self.choices if fold(choice.text) in texts), None)

    def stepped(self, step: int) -> str | None:
        """The text one step on: the next choice or number. None for free text."""
        if self.tick:
            return NO if self.text == YES else YES
        if choices := self.choices:
            at = choices.index(self.chosen) + step if self.chosen else min(step, 0)
            return choices[at % len(choices)].text
        if number := self.number:
            try:
                return str(number.within(number.read(self.text or "0") + step * self.prefill.step))
            except Refusal:
                return self.text or str(max(0, number.low))
        return None


class FormModel:
    """Whatever the GM has not touched follows the state and the other boxes."""

    def __init__(self, table: Table, verb: Verb, start: Mapping[str, object]) -> None:
        self.table = table
        self.verb = verb
        self._start = start
        self._edits: dict[tuple[str, str], str] = {}
        self._shown: set[str] = set()
        """Words that are offered only once they are needed."""
        self._offers: dict[str, Prefill | None] = {}
        self.fields: list[FormField] = []
        self.command = Command(verb.name)
        self.fault: Refusal | None = None
        self.preview = Preview([], [])
        self._rebuild()

    @property
    def opening(self) -> int:
        """The box to start on: what is missing, else what the verb asks for, else the first not given."""
        wishes: tuple[Callable[[FormField], bool], ...] = (
            lambda field: field.argument.required and not field.text,
            lambda field: field.prefill.asks,
            lambda field: field.argument.key not in self._start and not field.tick,
        )
        return next(
            (at for wish in wishes for at, field in enumerate(self.fields) if wish(field)), 0
        )

    def put(self, field: FormField, text: str) -> None:
        self._edits[field.id] = printable(text)
        self._rebuild()

    def take(self, values: Mapping[str, object]) -> None:
        """Spend just this."""
        keys = {argument.key for argument in self.verb.spending}
        self._edits = {field: text for field, text in self._edits.items() if field[0] not in keys}
        self._start = {key: value for key, value in self._start.items() if key not in keys} | dict(
            values
        )
        self._rebuild()

    def let_the_app_roll(self) -> None:
        if AUTO.key in self.verb.keys:
            self._shown.add(AUTO.key)
            self._edits[AUTO.key, ""] = YES
            self._rebuild()

    def _rebuild(self) -> None:
        # Twice, because an offer may depend on a later word, as the targets do on an area skill.
        self.command = Command(self.verb.name)
        for _ in range(2):
            self._fill()
        self.preview = (
            Preview([], [], self.fault) if self.fault else self.table.preview(self.command)
        )
        if isinstance(self.preview.refusal, ForceNeeded) and FORCE.key in self.verb.keys:
            self._shown.add(FORCE.key)
            self._fill()

    def _fill(self) -> None:
        known = dict(self.command.values)
        values: dict[str, object] = {}
        self.fields, self.fault = [], None
        for argument in self.verb.arguments:
            prefill = self._prefill(argument, Command(self.verb.name, known))
            known.pop(argument.key, None)
            if prefill is None:
                continue
            fields = list(self._fields(argument, prefill))
            self.fields += fields
            try:
                said = _said(argument, prefill, fields)
            except Refusal as refusal:
                self.fault, said = self.fault or refusal, {}
            values |= said
            known |= said
            if argument.required and not said:
                self.fault = self.fault or Refusal("line.unfilled", label=argument.label)
        self.command = Command(self.verb.name, values)

    def _prefill(self, argument: Argument[Any], command: Command) -> Prefill | None:
        """While a name is half typed, the boxes that depend on it stay as they were."""
        try:
            prefill = self._offers[argument.key] = argument.prefill(self.table, command)
        except Refusal:
            prefill = self._offers.get(argument.key, None if argument.place == "key" else Prefill())
        if argument.key in self._start:
            return replace(prefill or Prefill(), value=self._start[argument.key], implied=False)
        return prefill or (Prefill(False) if argument.key in self._shown else None)

    def _fields(self, argument: Argument[Any], prefill: Prefill) -> Iterator[FormField]:
        value: Any = prefill.value
        if prefill.ticks:
            fields = [
                FormField(argument, prefill, FLAG.write(each.text in value), each, tick=True)
                for each in prefill.choices
            ]
        elif isinstance(argument.value_type, Pairs) and prefill.choices:
            fields = [
                FormField(argument, prefill, str(value.get(each.text, "")), each)
                for each in prefill.choices
            ]
        elif argument.value_type.bare is not None and not prefill.choices:
            fields = [FormField(argument, prefill, FLAG.write(bool(value)), tick=True)]
        else:
            text = "" if value is None else argument.value_type.write(value)
            fields = [FormField(argument, prefill, "" if text == NONE else text)]
        return (replace(field, text=self._edits.get(field.id, field.text)) for field in fields)


def _said(
    argument: Argument[Any], prefill: Prefill, fields: Sequence[FormField]
) -> dict[str, object]:
    """What the line has to say of a word: nothing, if leaving it out means the same."""
    before: Any = prefill.value
    if prefill.ticks:
        ticked = tuple(field.id[1] for field in fields if field.text == YES)
        return {} if prefill.implied and set(ticked) == set(before) else {argument.key: ticked}
    if fields and fields[0].part:
        pairs = argument.read(
            ",".join(f"{field.id[1]}:{field.text}" for field in fields if field.text.strip())
        )
        changed = {key: each for key, each in pairs.items() if each != before.get(key)}
        return {argument.key: changed} if changed else {}
    text = fields[0].text.strip() if fields else ""
    if not text and (argument.place != "key" or not before or fields[0].number):
        return {}
    value = argument.read(text)
    same = value == before or (before is None and value is False)
    return (
        {}
        if same and prefill.implied and argument.place in ("key", "lead")
        else {argument.key: value}
    )
