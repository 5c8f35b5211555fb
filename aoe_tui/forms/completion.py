"""Completing a line that is being typed: its verb, a key or a value."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aoe_tui.core.grammar.arguments import Argument, Command, Pattern, Verb
from aoe_tui.core.grammar.parse import parse_so_far
from aoe_tui.core.grammar.tokens import Token, quote, tokens
from aoe_tui.core.grammar.value_types import ListOf, Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword
from aoe_tui.session.table import Table


class Completion(NamedTuple):
    """One way to go on with a line."""

    word: str
    """The text that the GM picks from a list."""
    line: str
    """The whole line once it is picked."""


def completions(table: Table, line: str) -> list[Completion]:
    """Return what could come next at the end of a line, or nothing if the line is wrong so far."""
    try:
        return list(_complete(table, line))
    except Refusal:
        return []


def _complete(table: Table, line: str) -> Iterator[Completion]:
    """Yield the completions. The line is cut into a finished `head` and the `typed` rest."""
    token = _unfinished_token(line)
    head = line[: token.start] if token else line
    typed = token.text if token else ""
    if not head.strip():
        yield from _complete_verb(table, typed)
        return

    command, open_slots = parse_so_far(table.grammar, head)
    verb = table.grammar[command.verb]
    if token and token.key:
        if argument := verb.keys.get(keyword(token.key)):
            yield from _complete_value(table, argument, command, f"{head}{argument.key}=", typed)
        return

    if open_slots:
        slot = open_slots[0]
        if slot.place == "rest":
            return
        yield from _complete_value(table, slot, command, head, typed)
        if slot.required:
            return
    yield from _complete_key(verb, command, head, typed)
    yield from _complete_pattern(table, command, head, typed)


def _unfinished_token(line: str) -> Token | None:
    """Return the token that the line ends in, or None if it ends in a space."""
    for token in tokens(line):
        if token.end == len(line):
            return token
    return None


def _complete_verb(table: Table, typed: str) -> Iterator[Completion]:
    for name in table.grammar:
        if name.startswith(keyword(typed)):
            yield Completion(name, f"{name} ")


def _complete_key(verb: Verb, command: Command, head: str, typed: str) -> Iterator[Completion]:
    """Yield the keys that the command does not have yet. One that needs a value ends in `=`."""
    for key, argument in verb.keys.items():
        if not key.startswith(keyword(typed)) or argument in command:
            continue
        if argument.value_type.bare is None:
            yield Completion(f"{key}=", f"{head}{key}=")
        else:
            yield Completion(key, f"{head}{key} ")


def _complete_value(
    table: Table, argument: Argument[Any], command: Command, head: str, typed: str
) -> Iterator[Completion]:
    """Yield the values that an argument could take. Of a list, only the last item is completed."""
    earlier_items, comma, last_item = typed.rpartition(",")
    prefill = argument.prefill(table, command)
    candidates = list(argument.value_type.options)
    if prefill and (not candidates or isinstance(argument.value_type, ListOf)):
        candidates += [choice.text for choice in prefill.choices]
    ending = " "
    if isinstance(argument.value_type, Pairs):
        ending = ":"
        if prefill and prefill.one_field:
            candidates = [text.rpartition(":")[0] or text for text in candidates]
    elif not candidates:
        candidates = [pattern.words.get(argument.key, "") for pattern in _patterns(table, command)]
    for text in dict.fromkeys(candidates):
        if text and fold(text).startswith(fold(last_item)):
            yield Completion(text, head + quote(earlier_items + comma + text) + ending)


def _complete_pattern(
    table: Table, command: Command, head: str, typed: str
) -> Iterator[Completion]:
    """Yield the words of each pattern whose name is being typed. One left to fill in comes last."""
    if not typed:
        return
    keys = table.grammar[command.verb].keys
    for pattern in _patterns(table, command):
        if not pattern.name.startswith(keyword(typed)) or command.values.keys() & pattern.words:
            continue
        words = []
        for key, text in sorted(pattern.words.items(), key=lambda word: not word[1]):
            if keys[key].value_type.bare:
                words.append(key)
            else:
                words.append(f"{key}={quote(text) if text else ''}")
        line = " ".join(words)
        yield Completion(line, head + line + ("" if line.endswith("=") else " "))


def _patterns(table: Table, command: Command) -> Sequence[Pattern]:
    guide = table.grammar[command.verb].guide
    try:
        return guide.patterns(table, command) if guide else ()
    except Refusal:  # It names nobody yet.
        return ()
