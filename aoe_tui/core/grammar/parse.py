"""Parsing a line into a command."""

import re
from collections.abc import Container
from typing import Any

from aoe_tui.core.dice.bcdice.parse import is_dice_command
from aoe_tui.core.grammar.arguments import Argument, Command, Grammar, Place, Verb
from aoe_tui.core.grammar.tokens import Token, tokens
from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, keyword, printable

MAX_LINE_LENGTH = 100_000
SECRET = "secret"
LINE_BREAK = "␤"
"""Stands for a line break in a note, since a command is always one line."""

# A `key=value` that ends a text. The value is one word, or is in plain double quotes.
_TRAILING_PAIR = re.compile(r'(?<!\S)[^\s=＝"＂“”]++[=＝](?:[^\s"＂“”]*|"(?:[^"]|"")*")$')
_NO_KEY = re.compile(r"[:/\d]")
# Stands for a key that was left empty, as in `+=2`. No verb has it.
_EMPTY_KEY = "="


class UnknownVerbOrKey(Refusal):
    """A verb, or a verb's key, that the grammar lacks."""

    def __init__(self, reason: Refusal, verb: str, key: str | None = None) -> None:
        super().__init__("list.plain", items=[reason.message])
        self.verb = verb
        self._key = _EMPTY_KEY if key == "" else key

    @property
    def word(self) -> str:
        """The verb or the key that is unknown."""
        return self.verb if self._key is None else self._key

    def is_in(self, grammar: Grammar) -> bool:
        """Return whether another grammar, such as another game's, has it."""
        if self.verb not in grammar:
            return False
        return self._key is None or self._key in grammar[self.verb].keys


def is_blank(line: str) -> bool:
    """Return whether a line is empty or a comment."""
    text = keyword(printable(line))
    return not text or text.startswith("#")


def keeps_line_breaks(argument: Argument[Any]) -> bool:
    """Return whether an argument's text may have several lines. Only a note's may."""
    return argument.place == "rest" and argument.topic == "note"


def read_typed(argument: Argument[Any], text: str) -> Any:
    """Read an argument's value from one line of text, in which a note marks its line breaks."""
    if keeps_line_breaks(argument):
        text = text.replace(LINE_BREAK, "\n")
    return argument.read(text)


def parse(grammar: Grammar, line: str, names: Container[str] = ()) -> Command:
    """Parse a finished line. Refuse one that lacks a required argument.

    `names` are the folded names on the roster, which win over a flag that is spelt the same.
    """
    command, _ = parse_so_far(grammar, line, names)
    for argument in grammar[command.verb].arguments:
        if argument.required and command[argument] in ("", ()):
            raise Refusal("line.missing", verb=command.verb, key=argument.key)
    return command


def parse_so_far(
    grammar: Grammar, line: str, names: Container[str] = ()
) -> tuple[Command, list[Argument[Any]]]:
    """Parse a line that may be unfinished. Return the command, and the slots that are still open.

    A line that is only a dice command is read as a `roll`.
    """
    if len(line) > MAX_LINE_LENGTH and not _may_hold_a_file(grammar, line):
        raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
    line = printable(line)
    first, rest = _split_first_word(line)
    verb = keyword(first)
    if verb == SECRET and rest and keyword(rest.split()[0]) != SECRET:
        command, open_slots = parse_so_far(grammar, rest, names)
        return command.with_values(secret=True), open_slots
    if verb in grammar:
        text = line.lstrip().removeprefix(first)
    elif "roll" in grammar and is_dice_command(line):
        verb = "roll"
        text = line
    else:
        raise UnknownVerbOrKey(unknown_name(first, grammar, "verb"), verb)
    parser = _ArgumentParser(grammar[verb], names)
    parser.read(text)
    return Command(parser.verb.name, parser.values), parser.open_slots


def _may_hold_a_file(grammar: Grammar, line: str) -> bool:
    """Return whether a line's verb puts the contents of a file in it, which may make it long."""
    verb, _ = _split_first_word(line.removeprefix(SECRET))
    return verb in grammar and grammar[verb].expand is not None


def _split_first_word(line: str) -> tuple[str, str]:
    """Return a line's first word, and what follows it. Either may be empty."""
    parts = line.split(maxsplit=1)
    first = parts[0] if parts else ""
    rest = parts[1] if len(parts) > 1 else ""
    return first, rest


class _ArgumentParser:
    """Reads what follows a verb into `values`."""

    def __init__(self, verb: Verb, names: Container[str]) -> None:
        self.verb = verb
        self.values: dict[str, Any] = {}
        self.open_slots = verb.slots
        """The positional arguments that can still take a word, in order."""
        self._keys = verb.keys
        self._names = names

    def read(self, text: str) -> None:
        """Read token by token, until the text ends or an argument takes the rest of it."""
        unread = tokens(text)
        position = 0
        while not self._next_slot_is("rest"):
            token = next(unread, None)
            if token is None:
                return
            self._read_token(self._as_text(token, text))
            position = token.end
        self._read_rest(text[position:].strip())

    def _next_slot_is(self, place: Place) -> bool:
        return bool(self.open_slots) and self.open_slots[0].place == place

    def _as_text(self, token: Token, line: str) -> Token:
        """Return a token such as `:SAN=40` or `2d6>=8` as a bare word, if a slot wants text.

        No key starts as those do. Any other token is returned as it is.
        """
        if token.key is None or token.quoted or not _NO_KEY.match(keyword(token.key)):
            return token
        if self.open_slots and self.open_slots[0].value_type is TEXT:
            return token._replace(key=None, text=line[token.start : token.end])
        return token

    def _read_token(self, token: Token) -> None:
        if token.key is not None:
            self._read_pair(token.key, token.text)
        elif flag := self._as_flag(token):
            self._store(flag.key, flag.value_type.bare)
        elif self._next_slot_is("slots"):
            argument = self.open_slots[0]
            earlier = self.values.get(argument.key, ())
            self.values[argument.key] = earlier + argument.read(token.text)
        elif self.open_slots:
            argument = self.open_slots.pop(0)
            self._store(argument.key, argument.read(token.text))
        else:
            raise self._stray_word(token.text)

    def _as_flag(self, token: Token) -> Argument[Any] | None:
        """Return the flag that a bare word sets, if it is one.

        The word goes to an open slot instead if it is someone's name, or if that slot is required
        and still empty.
        """
        argument = self._keys.get(keyword(token.text))
        if argument is None or argument.value_type.bare is None or token.quoted:
            return None
        if self.open_slots:
            slot = self.open_slots[0]
            needs_word = slot.required and slot.key not in self.values
            if needs_word or fold(token.text) in self._names:
                return None
        return argument

    def _stray_word(self, text: str) -> Refusal:
        """Return the refusal of a bare word that is no flag, and that no slot is left for."""
        key = keyword(text)
        if argument := self._keys.get(key):
            return Refusal("line.needs-value", key=argument.key, shape=argument.value_type.shape)
        unknown = unknown_name(text, self._keys, "word")
        return UnknownVerbOrKey(Refusal("line.stray", reason=unknown.message), self.verb.name, key)

    def _read_pair(self, as_typed: str, text: str) -> None:
        """Read a `key=value`. For `+=` and `-=`, the typed key ends in the sign."""
        typed_key = keyword(as_typed)
        is_shift = typed_key.endswith(("+", "-")) and typed_key not in self._keys
        key = typed_key[:-1] if is_shift else typed_key
        if key not in self._keys:
            raise UnknownVerbOrKey(unknown_name(as_typed, self._keys, "key"), self.verb.name, key)
        argument = self._keys[key]
        if is_shift and not argument.shifts:
            raise Refusal("line.no-shift", key=key)
        value = argument.read_shift(text) if is_shift else argument.read(text)
        self._store(typed_key, value)

    def _read_rest(self, text: str) -> None:
        """Give the open slot the rest of the line, except for the verb's keys at its end."""
        while pair := self._trailing_pair(text):
            assert pair.key is not None
            self._read_pair(pair.key, pair.text)
            text = text[: pair.start].rstrip()
        if text:
            argument = self.open_slots[0]
            self._store(argument.key, read_typed(argument, text))

    def _trailing_pair(self, text: str) -> Token | None:
        """Return the `key=value` that the text ends with, if the verb has that key."""
        match = _TRAILING_PAIR.search(text)
        if match is None:
            return None
        # All of it is cut up first, so that an open quote is refused wherever it stands.
        for token in list(tokens(text, match.start())):
            if token.key is not None and keyword(token.key) in self._keys:
                return token
        return None

    def _store(self, key: str, value: object) -> None:
        if key in self.values:
            raise Refusal("line.repeated", key=key)
        self.values[key] = value
