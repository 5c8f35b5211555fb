"""From a command to a line. No other code writes one."""

from collections.abc import Iterator
from typing import Any

from aoe_tui.core.grammar.arguments import Argument, Command, Grammar, Verb
from aoe_tui.core.grammar.parse import SECRET
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.text import keyword


def format_command(grammar: Grammar, command: Command) -> str:
    verb = grammar[command.verb]
    slots = [
        text
        for argument in verb.slots
        if argument in command
        for text in _slot(verb, argument, command[argument])
    ]
    lead = [SECRET] if command.values.get(SECRET) else []
    return " ".join([*lead, verb.name, *slots, *format_keys(verb, command)])


def format_keys(verb: Verb, command: Command) -> list[str]:
    return [text for argument in verb.keys.values() for text in _keyed(argument, command)]


def _slot(verb: Verb, argument: Argument[Any], value: Any) -> Iterator[str]:
    if argument.place == "rest":
        yield argument.value_type.write(value)
        return
    for each in [(one,) for one in value] if argument.place == "slots" else [value]:
        text = argument.value_type.write(each)
        yield quote(text, always=keyword(text) in verb.keys)


def _keyed(argument: Argument[Any], command: Command) -> Iterator[str]:
    if argument in command:
        yield (
            argument.key
            if command[argument] is True
            else f"{argument.key}={quote(argument.value_type.write(command[argument]))}"
        )
    for sign, amount in command.shifts(argument):
        yield f"{argument.key}{'+' if sign > 0 else '-'}={quote(argument.value_type.write(amount))}"
