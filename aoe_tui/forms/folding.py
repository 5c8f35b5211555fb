"""Which boxes of a form are in view, and which wait behind "More...".

A box is one argument. A list of things to tick, or of names with a number each, counts once.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import CRITICAL, DEFENDER, DICE, FUMBLE, SECRET, TOTAL, WHY
from aoe_tui.core.grammar.verb import Pattern, Verb
from aoe_tui.core.messages import Message
from aoe_tui.forms.fields import YES, FormField

MAX_BOXES = 8
"""How many boxes a form opens with, unless more than that are given or must be filled in."""

_WORD_IN_TEMPLATE = re.compile(r"\{@word\.(?:[\w-]+/)?([\w-]+)=?\}")


class Boxes(NamedTuple):
    """All of a form's fields, and what speaks for showing each. Boxes go by their keys."""

    fields: Sequence[FormField]
    command: Command
    wanted: Container[str]
    """Those that the GM, the pattern or the rules want in view."""
    given: Iterable[str]
    """Those that the form was opened with a value for."""
    named: set[str]
    """Those that the latest refusal names."""
    usual: Sequence[str]
    """Those to show while there is room, the likeliest first."""

    def opening_and_fitting(self, unfit: Container[str]) -> tuple[set[str], set[str]]:
        """Return the boxes to open with, and the optional ones that "More..." may show."""
        needed = {field.argument.key for field in self.fields if self._must_show(field)}
        optional = [field for field in self.fields if field.argument.key not in needed]
        fitting = {field.argument.key for field in optional if field.argument.key not in unfit}
        kept_back = {field.argument.key for field in optional if field.prefill.folded}
        needed |= self.named & fitting
        crowded_out = self._crowded_out(needed)
        needed -= crowded_out
        fitting |= crowded_out
        likely = [key for key in self.usual if key in fitting - kept_back - needed]
        return needed.union(likely[: max(0, MAX_BOXES - len(needed))]), fitting

    def _crowded_out(self, needed: set[str]) -> set[str]:
        """Return the boxes to fold if too many hold values: the least usual of the suggested."""
        kept = {
            field.argument.key
            for field in self.fields
            if self._is_asked_for(field) or field.argument.spends
        }
        suggested = needed.difference(kept, self.given, self.named)
        least_usual = [key for key in reversed(self.usual) if key in suggested]
        return set(least_usual[: max(0, len(needed) - MAX_BOXES)])

    def _must_show(self, field: FormField) -> bool:
        """Return whether a field holds a value, is being edited, or has to be filled in."""
        is_ticked = field.is_tick_box and field.text == YES
        return is_ticked or field.argument in self.command or self._is_asked_for(field)

    def _is_asked_for(self, field: FormField) -> bool:
        """Return whether the verb asks for a field, or it is wanted."""
        argument = field.argument
        if argument.required or argument.place not in ("key", "lead"):
            return True
        return field.prefill.folded is False or field.prefill.focused or argument.key in self.wanted


def keys_for_dice_owed(fields: Sequence[FormField]) -> set[str]:
    """Return the boxes for a roll that is yet to be given, unless it is only the defender's."""
    focused = {field.argument.key for field in fields if field.prefill.focused}
    only_defender_owes = DEFENDER + TOTAL.key in focused and TOTAL.key not in focused
    return set() if only_defender_owes else {DICE.key, TOTAL.key}


def likely_keys(view: View, verb: Verb, command: Command, pattern: Pattern | None) -> list[str]:
    """Return the keys of the boxes to show while there is room, the likeliest first."""
    if pattern:
        return list(dict.fromkeys(pattern.usual))
    if verb.usual_for:
        usual = verb.usual_for(view, command)
    else:
        usual = _undeclared(verb) if verb.usual is None else verb.usual
    first = []
    if TOTAL in command:
        first += [CRITICAL.key, FUMBLE.key]
    if verb.rolls or not (verb.usual or verb.usual_for):
        first.append(SECRET.key)
    last = [] if verb.guide else [SECRET.key]
    return list(dict.fromkeys([*first, *usual, *last]))


def _undeclared(verb: Verb) -> list[str]:
    """Guess the usual keys of a verb: its own in order, then the other side's, then the faces."""
    own = [argument.key for argument in verb.arguments if not argument.prefix]
    own = [key for key in own if key not in (DICE.key, WHY.key)]
    other_side = [argument.key for argument in verb.arguments if argument.prefix]
    return [*own, *other_side, DICE.key]


def keys_named_in(said: Message, templates: Mapping[str, str]) -> Iterator[str]:
    """Yield the keys that a message speaks of, in its fields or in its template."""
    yield from _WORD_IN_TEMPLATE.findall(templates.get(said.key, ""))
    for name, field in said.fields.items():
        for value in field if isinstance(field, list) else [field]:
            if isinstance(value, Message):
                yield from keys_named_in(value, templates)
            elif isinstance(value, str) and name in ("key", "keys", "word"):
                yield value.partition("=")[0]
