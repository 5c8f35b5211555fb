"""Writing a command as a line that parses back to it. No other code writes one."""

from collections.abc import Iterator
from typing import Any

from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.parse import SECRET
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.grammar.value_types import LINE_BREAK
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.text import keyword


def format_command(grammar: Grammar, command: Command) -> str:
    """Write a command as a line, with its arguments in the order that its verb declares them."""
    verb = grammar[command.verb]
    words = []
    if command.values.get(SECRET):
        words.append(SECRET)
    words.append(verb.name)
    for argument in verb.slots:
        if argument in command:
            words += _format_slot(grammar, verb, argument, command[argument])
    words += format_keys(grammar, command)
    return " ".join(words)


def format_keys(grammar: Grammar, command: Command) -> list[str]:
    """Write each flag and each `key=value` of a command."""
    words: list[str] = []
    for argument in grammar[command.verb].keys.values():
        words += _format_key(grammar, argument, command)
    return words


def _format_slot(grammar: Grammar, verb: Verb, argument: Argument[Any], value: Any) -> list[str]:
    """Write a positional argument. A word that would be read as a key is quoted."""
    write = argument.value_type.write
    if argument.place == "rest":
        return [write(value).replace("\n", LINE_BREAK)]
    # A list that fills the remaining slots has a word for each item.
    parts = [(item,) for item in value] if argument.place == "slots" else [value]
    texts = [write(part) for part in parts]
    return [
        quote(
            text,
            always=_looks_like_key(grammar, verb, text)
            or _looks_like_label(grammar, argument, text),
        )
        for text in texts
    ]


def _looks_like_key(grammar: Grammar, verb: Verb, text: str) -> bool:
    if text.isascii():
        return keyword(text) in verb.keys
    return grammar.key_called(verb, text) is not None


def _looks_like_label(grammar: Grammar, argument: Argument[Any], text: str) -> bool:
    """Return whether a name is spelt like the label of a fixed word, such as that of `none`."""
    return not text.isascii() and grammar.in_words(argument.value_type, text) != text


def _format_key(grammar: Grammar, argument: Argument[Any], command: Command) -> Iterator[str]:
    """Write a keyed argument's value, `+=` and `-=`, as far as the command has them."""
    write = argument.value_type.write
    if argument in command:
        value = command[argument]
        if value is True:
            yield argument.key
        else:
            text = write(value)
            yield f"{argument.key}={quote(text, always=_looks_like_label(grammar, argument, text))}"
    for sign, amount in command.shifts(argument):
        operator = "+=" if sign > 0 else "-="
        yield f"{argument.key}{operator}{quote(write(amount))}"
