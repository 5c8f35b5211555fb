"""What could come next on a line that is being typed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.parse import parse_so_far
from aoe_tui.core.grammar.tokens import quote, tokens
from aoe_tui.core.grammar.value_types import Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword
from aoe_tui.session.table import Table


class Completion(NamedTuple):
    word: str
    line: str
    """The whole line, with this word taken."""


def completions(table: Table, line: str) -> list[Completion]:
    try:
        return list(_completions(table, line))
    except Refusal:
        return []


def _completions(table: Table, line: str) -> Iterator[Completion]:
    last = next((token for token in tokens(line) if token.end == len(line)), None)
    head, typed = (line[: last.start], last.text) if last else (line, "")
    if not head.strip():
        yield from (
            Completion(verb, f"{verb} ")
            for verb in table.grammar
            if verb.startswith(keyword(typed))
        )
        return
    command, slots = parse_so_far(table.grammar, head)
    keys = table.grammar[command.verb].keys
    if last and last.key:
        if argument := keys.get(keyword(last.key)):
            yield from _values(table, argument, command, f"{head}{argument.key}=", typed)
        return
    if slots and slots[0].place != "rest":
        yield from _values(table, slots[0], command, head, typed)
    if not (slots and (slots[0].required or slots[0].place == "rest")):
        for key, argument in keys.items():
            if key.startswith(keyword(typed)) and argument not in command:
                text = f"{key}=" if argument.value_type.bare is None else f"{key} "
                yield Completion(text.strip(), head + text)


def _values(
    table: Table, argument: Argument[Any], command: Command, head: str, typed: str
) -> Iterator[Completion]:
    """Only the last part of a list is completed."""
    earlier, comma, begun = typed.rpartition(",")
    prefill = argument.prefill(table, command)
    for text in argument.value_type.options or [
        choice.text for choice in (prefill.choices if prefill else ())
    ]:
        if fold(text).startswith(fold(begun)):
            ending = ":" if isinstance(argument.value_type, Pairs) else " "
            yield Completion(text, head + quote(earlier + comma + text) + ending)
