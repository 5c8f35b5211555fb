"""The form of any verb, with no terminal in it: its fields, and the command that they make."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.catalogues import templates_of
from aoe_tui.core.context import ForceNeeded
from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.grammar.common import AUTO, FORCE, WHY
from aoe_tui.core.grammar.value_types import Maybe, OneOf
from aoe_tui.core.grammar.verb import Pattern, Verb
from aoe_tui.core.messages import Displayable, Refusal
from aoe_tui.core.text import keyword, printable
from aoe_tui.forms.fields import YES, FormField, prefilled_fields, read_fields
from aoe_tui.forms.folding import MAX_BOXES, Boxes, keys_for_dice_owed, keys_named_in, likely_keys
from aoe_tui.forms.labels import BoxLabels
from aoe_tui.session.previews import Preview
from aoe_tui.session.table import Table

PATTERN = "pattern"
"""The key of the field that chooses a pattern. It is no argument of any verb."""


class FormModel:
    """A command that is being filled in.

    A field that the GM has not edited follows the state of the table and the other fields.
    """

    def __init__(
        self, table: Table, verb: Verb, given: Mapping[str, object], opens_on: Sequence[str] = ()
    ) -> None:
        """Open a verb's form, with the given values in place of those that it would start with.

        The boxes with the keys in `opens_on` are in view, and the cursor is in the first.
        """
        self.table = table
        self.verb = verb
        self._given = given
        self._opens_on = opens_on
        self._named: set[str] = set()
        """The keys of the boxes that the latest refusal names."""
        self._labels = BoxLabels(table.grammar, table.saved_names)
        self._edits: dict[tuple[str, str], str] = {}
        """The text that the GM has put in each field, by the field's id."""
        self._revealed_flags: set[str] = set()
        """The keys of the flags that are on the form only because they turned out to be needed."""
        self._last_prefills: dict[str, Prefill | None] = {}
        self._usual: Sequence[str] = ()
        self._all_fields: list[FormField] = []
        self.fields: list[FormField] = []
        """The fields that are in view."""
        self.expanded = False
        """Whether the fields that wait behind "More..." are in view."""
        self.can_expand = False
        self.patterns: Sequence[Pattern] = ()
        self.pattern: Pattern | None = None
        """The pattern that fills in the fields which the GM has not edited."""
        self.summary: Displayable = ""
        """What is being entered, in plain words, if the verb has a guide."""
        self.command = Command(verb.name)
        self.input_error: Refusal | None = None
        """Why the fields make no whole command: the first that is unreadable or missing."""
        self.preview = Preview([], [])
        self._rebuild()

    @property
    def first_field_index(self) -> int:
        """The index of the field to start on.

        Unless the form was opened on one, that is the first that is required and empty, or else
        the first that the verb asks for, or else the first that was not given and is no tick box.
        """
        keys = [field.argument.key for field in self.fields]
        for key in self._opens_on:
            if key in keys:
                return keys.index(key)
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

    @property
    def spending_keys(self) -> set[str]:
        """The keys of the boxes, folded or not, by which the actor can spend something just now."""
        keys = {field.argument.key for field in self._all_fields}
        return {argument.key for argument in self.verb.spending if argument.key in keys}

    @property
    def is_edited(self) -> bool:
        """Whether the GM has typed or ticked anything."""
        return bool(self._edits)

    def follow_table(self) -> None:
        """Catch up with someone else's action. The form stays about the people whom it named."""
        slots = [slot.key for slot in self.verb.slots if slot in self.command]
        edited = {key for key, _ in self._edits}
        shown = {key: self.command.values[key] for key in slots if key not in edited}
        self._given = {**self._given, **shown}
        self._rebuild()

    def put(self, field: FormField, text: str) -> None:
        """Set the text of a field, and bring the rest of the form up to date."""
        self._edits[field.id] = printable(text)
        if field.argument.key == PATTERN:
            self._forget_edits_under(self._pattern_in(field.holding(text)))
        self._rebuild()

    def toggle_more(self) -> None:
        """Bring the folded fields into view, or fold away those that hold nothing."""
        self.expanded = not self.expanded
        self.fields = []
        self._choose_fields()

    def unfold_for(self, refusal: Refusal | None) -> None:
        """Bring the boxes that a refusal names into view."""
        self._named = set()
        if refusal and not isinstance(refusal, DiceOwed):
            templates = templates_of(self.table.game.package, "en")
            self._named.update(keys_named_in(refusal.message, templates))
        self._choose_fields()

    def take(self, values: Mapping[str, object]) -> None:
        """Follow a piece of advice: spend these values, in place of what the form was spending."""
        spending = {argument.key for argument in self.verb.spending}
        self._edits = {
            (key, part): text for (key, part), text in self._edits.items() if key not in spending
        }
        kept = {key: value for key, value in self._given.items() if key not in spending}
        for key in spending:
            prefill = self._last_prefills.get(key)
            if prefill and not prefill.implied:  # It would start on spending something again.
                kept[key] = () if prefill.ticks else None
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
        self.summary = ""
        if self.verb.guide:
            with suppress(Refusal):
                self.summary = self.verb.guide.summary(self.table, self.command)
        self.unfold_for(self.preview.refusal)

    def _fill_fields(self) -> None:
        """Make the fields of each argument in turn, and read them into the command.

        A prefill sees the earlier arguments as this pass read them, and the rest as the last did.
        """
        known = dict(self.command.values)
        values: dict[str, object] = {}
        self._all_fields = []
        self.input_error = None
        first_key = next(iter(self.verb.keys.values()), None)
        for argument in self.verb.arguments:
            if argument is first_key:
                self._add_pattern_field(Command(self.verb.name, known))
            prefill = self._prefill(argument, Command(self.verb.name, known))
            known.pop(argument.key, None)
            if prefill is None:
                continue
            fields = [self._edited(field) for field in prefilled_fields(argument, prefill)]
            self._all_fields += fields
            try:
                value = read_fields(argument, prefill, fields)
            except Refusal as refusal:
                self._note_fault(refusal)
                continue
            values |= value
            known |= value
            if self._is_required(argument) and not value:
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
        """Return a field with the text that the GM put in it, or else the pattern."""
        text = self._pattern_words.get(field.argument.key, field.text)
        field = replace(field, text=text, labels=self._labels)
        return field.holding(self._edits[field.id]) if field.id in self._edits else field

    # Patterns.

    @property
    def _pattern_words(self) -> Mapping[str, str]:
        return self.pattern.words if self.pattern else {}

    def _is_required(self, argument: Argument[Any]) -> bool:
        return argument.required or self._pattern_words.get(argument.key) == ""

    def _add_pattern_field(self, command: Command) -> None:
        """Add the field that chooses a pattern, if there are any, and read it."""
        if self.verb.guide:
            with suppress(Refusal):  # While a name is half typed, they stay as they were.
                self.patterns = self.verb.guide.patterns(self.table, command)
        self.pattern = None
        if not self.patterns:
            return
        names = tuple(pattern.name for pattern in self.patterns)
        argument = Argument(PATTERN, Maybe(OneOf(names, PATTERN)))
        field = self._edited(FormField(argument, Prefill(folded=False), ""))
        self._all_fields.append(field)
        self.pattern = self._pattern_in(field)
        if self.pattern is None:
            try:
                argument.read(field.text)
            except Refusal as refusal:
                self._note_fault(refusal)

    def _pattern_in(self, field: FormField) -> Pattern | None:
        """Return the pattern that a field names or begins to, by its name or its label."""
        field = replace(field, text=keyword(field.text).replace(" ", "-"))
        choice = field.chosen or field.begun
        named = (pattern for pattern in self.patterns if choice and pattern.name == choice.text)
        return next(named, None)

    def _forget_edits_under(self, new: Pattern | None) -> None:
        """As the pattern changes, drop the edits to the words of the old one and of the new one.

        What the GM wrote as text is theirs, and stays.
        """
        if new == self.pattern:
            return
        keys = {*self._pattern_words, *(new.words if new else ())} - {"text"}
        self._edits = {id: text for id, text in self._edits.items() if id[0] not in keys}

    # Folding.

    def _choose_fields(self) -> None:
        """Choose the fields in view: those that have to be, and the usual ones that find room."""
        with suppress(Refusal):  # While a name is half typed, they stay as they were.
            self._usual = likely_keys(self.table, self.verb, self.command, self.pattern)
        edited = {field.argument.key for field in self._all_fields if field.id in self._edits}
        wanted = edited.union(self._opens_on, self._pattern_words, self._revealed_flags)
        if isinstance(self.preview.refusal, DiceOwed):
            wanted |= keys_for_dice_owed(self._all_fields)
        boxes = Boxes(self._all_fields, self.command, wanted, self._given, self._named, self._usual)
        opening, fitting = boxes.opening_and_fitting(self._unfit_keys())
        if not (self.expanded or self.verb.guide or self.verb.usual_for):
            # A box that has just appeared does not push another from under the GM's eyes.
            opening.update(field.argument.key for field in self.fields)
        if fitting - opening == {WHY.key} and len(opening) < MAX_BOXES:
            opening.add(WHY.key)  # It would take no less room to say that there is more.
        self.can_expand = not fitting <= opening
        shown = opening | fitting if self.expanded else opening
        self.fields = [field for field in self._all_fields if field.argument.key in shown]

    def _unfit_keys(self) -> Container[str]:
        if self.verb.guide:
            with suppress(Refusal):
                return self.verb.guide.unfit(self.table, self.command)
        return ()
