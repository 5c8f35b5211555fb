"""Letting a player leave their own name out of a line, as in `attack Ogre` or `say Wait!`."""

from contextlib import suppress
from itertools import islice

from aoe_tui.core.context import View
from aoe_tui.core.grammar.tokens import quote, tokens
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character


def with_actor(grammar: Grammar, view: View, pc: Character, line: str) -> str:
    """Return a line with the PC's name after its verb, unless it says who acts already.

    A line that starts with another's name is left to be refused, rather than given a new meaning.
    """
    typed_verb, *rest = line.split(maxsplit=1) or [""]
    verb = grammar.verb_called(typed_verb)
    if not (verb and rest and len(verb.slots) > 1) or _names_its_actor(
        grammar, view, pc, verb, rest[0]
    ):
        return line
    return f"{typed_verb} {quote(pc.name, always=True)} {rest[0]}"


def _names_its_actor(grammar: Grammar, view: View, pc: Character, verb: Verb, text: str) -> bool:
    is_speech = verb.slots[1].place == "rest"
    try:
        first, *others = islice(tokens(text), 1 if is_speech else None)
    except Refusal:  # A quote is left open.
        return not is_speech
    if first.key is not None:
        return not is_speech
    if named := view.called(first.text):
        bare = [word for word in others if not (word.key or grammar.key_called(verb, word.text))]
        is_lone_foe = named.side != pc.side and not is_speech and not bare
        return not is_lone_foe
    with suppress(Refusal):
        return not is_speech and view.who(first.text) is pc
    return False
