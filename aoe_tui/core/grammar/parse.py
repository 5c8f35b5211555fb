"""From a line to a command."""

import re
from collections.abc import Container
from typing import Any

from aoe_tui.core.dice.bcdice.parse import is_dice_command
from aoe_tui.core.grammar.arguments import Argument, Command, Grammar, Verb
from aoe_tui.core.grammar.tokens import Token, tokens
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword, printable

MAX_LINE_LENGTH = 100_000
SECRET = "secret"


class UnknownWord(Refusal):
    """A verb, or a verb's key, that the grammar lacks."""

    def __init__(self, reason: Refusal, verb: str, key: str = "") -> None:
        super().__init__("list.plain", items=[reason.message])
        self.verb, self.word = verb, key or verb
        self._key = key

    def is_in(self, grammar: Grammar) -> bool:
        return self.verb in grammar and (not self._key or self._key in grammar[self.verb].keys)


def is_blank(line: str) -> bool:
    """Whether a line is empty or a comment."""
    return keyword(printable(line))[:1] in ("", "#")


def parse(grammar: Grammar, line: str, names: Container[str] = ()) -> Command:
    """`names` are the folded names on the roster, which win over a flag that is spelt the same."""
    command, _ = parse_so_far(grammar, line, names)
    for argument in grammar[command.verb].arguments:
        if argument.required and command[argument] in ("", ()):
            raise Refusal("line.missing", verb=command.verb, key=argument.key)
    return command


def parse_so_far(
    grammar: Grammar, line: str, names: Container[str] = ()
) -> tuple[Command, list[Argument[Any]]]:
    """A line that may be unfinished, and the places for bare words that are still open in it."""
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
    line = printable(line)
    head, *others = line.split(maxsplit=1) or [""]
    if keyword(head) == SECRET and others and keyword(others[0].split()[0]) != SECRET:
        command, slots = parse_so_far(grammar, others[0], names)
        return command.but(secret=True), slots
    if keyword(head) not in grammar and "roll" in grammar and is_dice_command(line):
        head, line = "roll", f"roll {line}"
    if keyword(head) not in grammar:
        raise UnknownWord(unknown_name(head, grammar, "verb"), keyword(head))
    reading = _Reading(grammar[keyword(head)], names)
    reading.take(line.lstrip().removeprefix(head))
    return Command(reading.verb.name, reading.values), reading.slots


class _Reading:
    def __init__(self, verb: Verb, names: Container[str]) -> None:
        self.verb = verb
        self.names = names
        self.keys = verb.keys
        self.slots = verb.slots
        self.values: dict[str, object] = {}

    def take(self, text: str) -> None:
        unread, start = tokens(text), 0
        while not (self.slots and self.slots[0].place == "rest"):
            if (token := next(unread, None)) is None:
                return
            self._token(token)
            start = token.end
        self._rest(text[start:].strip())

    def _token(self, token: Token) -> None:
        if token.key is not None:
            self._keyed(keyword(token.key), token.text)
        elif flag := self._flag(token):
            self._store(flag.key, flag.value_type.bare)
        elif self.slots and self.slots[0].place == "slots":
            self._gather(self.slots[0], token.text)
        elif self.slots:
            argument = self.slots.pop(0)
            self._store(argument.key, argument.read(token.text))
        elif keyword(token.text) in self.keys:
            argument = self.keys[keyword(token.text)]
            raise Refusal("line.needs-value", key=argument.key, shape=argument.value_type.shape)
        else:
            stray = Refusal(
                "line.stray", reason=unknown_name(token.text, self.keys, "word").message
            )
            raise UnknownWord(stray, self.verb.name, keyword(token.text) or "=")

    def _flag(self, token: Token) -> Argument[Any] | None:
        argument = self.keys.get(keyword(token.text))
        if argument is None or argument.value_type.bare is None or token.quoted:
            return None
        fills_slot = self.slots and (self.slots[0].required or fold(token.text) in self.names)
        if self.slots and self.slots[0].key in self.values:
            fills_slot = fold(token.text) in self.names
        return None if fills_slot else argument

    def _keyed(self, key: str, text: str) -> None:
        stem = key[:-1] if key.endswith(("+", "-")) else key
        if stem not in self.keys:
            raise UnknownWord(unknown_name(stem, self.keys, "key"), self.verb.name, stem or "=")
        argument = self.keys[stem]
        if stem != key and not argument.shifts:
            raise Refusal("line.no-shift", key=stem)
        self._store(key, argument.read(text) if stem == key else argument.amount.read(text))

    def _gather(self, argument: Argument[tuple[object, ...]], text: str) -> None:
        self.values[argument.key] = Command("", self.values).get(argument, ()) + argument.read(text)

    def _rest(self, text: str) -> None:
        """The verb's keys may trail the text."""
        while trailing := next(
            (token for token in _last_pair(text) if _key(token) in self.keys), None
        ):
            self._keyed(_key(trailing), trailing.text)
            text = text[: trailing.start].rstrip()
        if text:
            self._store(self.slots[0].key, self.slots[0].read(text))

    def _store(self, key: str, value: object) -> None:
        if key in self.values:
            raise Refusal("line.repeated", key=key)
        self.values[key] = value


def _key(token: Token) -> str:
    return keyword(token.key or "")


def _last_pair(text: str) -> list[Token]:
    """The `key=value` that the text ends with, if it ends with one."""
    match = re.search(r'(?<!\S)[^\s=＝"＂“”]++[=＝](?:[^\s"＂“”]*|"(?:[^"]|"")*")$', text)
    return list(tokens(text, match.start())) if match else []
