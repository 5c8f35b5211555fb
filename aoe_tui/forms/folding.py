"""Which boxes of a form are in view, and which wait behind "More...".

A box is one argument. A list of things to tick, or of names with a number each, counts once.
"""

import re
from collections.abc import Iterator, Mapping

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import CRITICAL, DICE, FUMBLE, SECRET, TOTAL, WHY
from aoe_tui.core.grammar.verb import Pattern, Verb
from aoe_tui.core.messages import Message

MAX_BOXES = 8
"""How many boxes a form opens with, unless more than that are given or must be filled in."""

_WORD_IN_TEMPLATE = re.compile(r"\{@word\.(?:[\w-]+/)?([\w-]+)=?\}")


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
