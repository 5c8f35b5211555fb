"""From a command to a line. No other code writes one."""

from collections.abc import Iterator
from typing import Any

from aoe_tui.core.grammar.arguments import Command, Grammar, Verb, Word
from aoe_tui.core.grammar.parse import SECRET
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.text import keyword


def spell(grammar: Grammar, command: Command) -> str:
    verb = grammar[command.verb]
    slots = [text for word in verb.slots if word in command for text in _slot(verb, word, command[word])]
    lead = [SECRET] if command.values.get(SECRET) else []
    return " ".join([*lead, verb.name, *slots, *spell_keys(verb, command)])


def spell_keys(verb: Verb, command: Command) -> list[str]:
    return [text for word in verb.keys.values() for text in _keyed(word, command)]


def _slot(verb: Verb, word: Word[Any], value: Any) -> Iterator[str]:
    if word.place == "rest":
        yield word.kind.write(value)
        return
    for each in [(one,) for one in value] if word.place == "slots" else [value]:
        text = word.kind.write(each)
        yield quote(text, always=keyword(text) in verb.keys)


def _keyed(word: Word[Any], command: Command) -> Iterator[str]:
    if word in command:
        yield word.key if command[word] is True else f"{word.key}={quote(word.kind.write(command[word]))}"
    for sign, amount in command.shifts(word):
        yield f"{word.key}{'+' if sign > 0 else '-'}={quote(word.kind.write(amount))}"
