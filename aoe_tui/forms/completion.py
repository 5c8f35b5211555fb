"""Completing a line that is being typed: its verb, a key or a value."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from aoe_tui.core.catalogues import Language
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.common import FORCE
from aoe_tui.core.grammar.list_types import ListOf, Pairs
from aoe_tui.core.grammar.parse import parse_so_far
from aoe_tui.core.grammar.tokens import Token, quote, tokens
from aoe_tui.core.grammar.value_types import COMMAS
from aoe_tui.core.grammar.verb import Pattern, Verb
from aoe_tui.core.grammar.vocabulary import spelling
from aoe_tui.core.messages import Message, Refusal, label
from aoe_tui.core.text import keyword
from aoe_tui.forms.model import PATTERN
from aoe_tui.session.table import AMEND, LINE, Table


class Completion(NamedTuple):
    """One way to go on with a line."""

    word: str
    """The text that the GM picks from a list."""
    line: str
    """The whole line once it is picked."""


def completions(table: Table, line: str, language: Language = "en") -> list[Completion]:
    """Return what could come next at the end of a line, or nothing if the line is wrong so far.

    In Japanese they are labels, unless what is typed so far is in Latin letters.
    """
    try:
        return list(_Completer(table, language).complete(line))
    except Refusal:
        return []


def begins_note(table: Table, text: str) -> bool:
    """Return whether a line that is being typed is a note, or amends an action to one."""
    try:
        command, _ = parse_so_far(table.grammar, text)
    except Refusal:
        return False
    if command.verb != AMEND.name:
        return command.verb == "note"
    first, _, rest = command.get(LINE, "").partition(" ")
    is_forced = spelling(first) in (FORCE.key, table.grammar.text_of(FORCE.label, "ja"))
    return begins_note(table, rest if is_forced else f"{first} {rest}")


class _Completer:
    """Completes lines with fixed words, or with their labels."""

    def __init__(self, table: Table, language: Language) -> None:
        self._table = table
        self._grammar = table.grammar
        self._language = language

    def complete(self, line: str) -> Iterator[Completion]:
        """Yield the completions. The line is cut into a finished `head` and the `typed` rest."""
        token = _unfinished_token(line)
        head = line[: token.start] if token else line
        typed = token.text if token else ""
        if not head.strip():
            yield from self._verbs(typed)
            return

        command, open_slots = parse_so_far(self._grammar, head)
        verb = self._grammar[command.verb]
        if token and token.key:
            if argument := self._grammar.key_called(verb, token.key):
                yield from self._values(argument, command, f"{head}{token.key}=", typed)
            return

        if open_slots:
            slot = open_slots[0]
            if slot.place == "rest":
                return
            yield from self._values(slot, command, head, typed)
            if slot.required:
                return
        yield from self._keys(verb, command, head, typed)
        yield from self._patterns(command, head, typed)

    def _fitting(self, typed: str, word: str, japanese: Callable[[], str]) -> str | None:
        """Return a word or its Japanese label, whichever goes on from what is typed."""
        prefers_label = self._language == "ja" and not typed
        if not prefers_label and keyword(word).startswith(keyword(typed)):
            return word
        if self._language == "ja" or not typed.isascii():
            text = japanese()
            if spelling(text).startswith(spelling(typed)):
                return text
        return None

    def _label(self, shown: Message) -> str:
        return "-".join(self._grammar.text_of(shown, "ja").split())

    def _verbs(self, typed: str) -> Iterator[Completion]:
        for verb in self._grammar.values():
            if name := self._fitting(typed, verb.name, partial(self._label, verb.label)):
                yield Completion(name, f"{name} ")

    def _keys(self, verb: Verb, command: Command, head: str, typed: str) -> Iterator[Completion]:
        """Yield the keys that the command does not have yet. One that needs a value ends in `=`."""
        for argument in verb.keys.values():
            key = self._fitting(typed, argument.key, partial(self._label, argument.label))
            if key is None or argument in command:
                continue
            if argument.value_type.bare is None:
                yield Completion(f"{key}=", f"{head}{key}=")
            else:
                yield Completion(key, f"{head}{key} ")

    def _patterns(self, command: Command, head: str, typed: str) -> Iterator[Completion]:
        """Yield the words of each pattern whose name is being typed, or whose label is."""
        if not typed:
            return
        for pattern in _patterns(self._table, command):
            japanese = partial(self._label, label(PATTERN, pattern.name))
            name = self._fitting(typed, pattern.name, japanese)
            if name and not command.values.keys() & pattern.words:
                verb = self._grammar[command.verb]
                line = self._pattern_line(verb, pattern, in_labels=name != pattern.name)
                yield Completion(line, head + line + ("" if line.endswith("=") else " "))

    def _pattern_line(self, verb: Verb, pattern: Pattern, *, in_labels: bool) -> str:
        """Write a pattern's words. One that is left to fill in comes last."""
        words = []
        for key, text in sorted(pattern.words.items(), key=lambda word: not word[1]):
            argument = verb.keys[key]
            if in_labels:
                key = self._label(argument.label)
                text = self._grammar.in_labels(argument.value_type, text, "ja")
            if argument.value_type.bare:
                words.append(key)
            else:
                words.append(f"{key}={quote(text) if text else ''}")
        return " ".join(words)

    def _values(
        self, argument: Argument[Any], command: Command, head: str, typed: str
    ) -> Iterator[Completion]:
        """Yield the values that an argument could take. Of a list, only the last is completed."""
        *earlier_items, last_item = re.split(f"[{COMMAS}]", typed)
        value_type = argument.value_type
        prefill = argument.prefill(self._table, command)
        candidates = list(value_type.options)
        if prefill and (not candidates or isinstance(value_type, ListOf)):
            candidates += [choice.text for choice in prefill.choices]
        ending = " "
        if isinstance(value_type, Pairs):
            ending = ":"
            if prefill and prefill.one_field:
                candidates = [text.rpartition(":")[0] or text for text in candidates]
        elif not candidates:
            patterns = _patterns(self._table, command)
            candidates = [pattern.words.get(argument.key, "") for pattern in patterns]
        for word in filter(None, dict.fromkeys(candidates)):
            in_labels = partial(self._grammar.in_labels, value_type, word, "ja")
            if text := self._fitting(last_item, word, in_labels):
                yield Completion(text, head + quote(",".join([*earlier_items, text])) + ending)


def _unfinished_token(line: str) -> Token | None:
    """Return the token that the line ends in, or None if it ends in a space."""
    for token in tokens(line):
        if token.end == len(line):
            return token
    return None


def _patterns(table: Table, command: Command) -> Sequence[Pattern]:
    guide = table.grammar[command.verb].guide
    try:
        return guide.patterns(table, command) if guide else ()
    except Refusal:  # It names nobody yet.
        return ()
