"""Parsing a line into a command."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from typing import Any

from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import is_dice_command
from aoe_tui.core.grammar.arguments import Argument, Command, Place
from aoe_tui.core.grammar.tokens import Token, tokens
from aoe_tui.core.grammar.value_types import LINE_BREAK, TEXT, NameOr
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Message, Refusal, typeable
from aoe_tui.core.text import fold, keyword, printable

MAX_LINE_LENGTH = 100_000
SECRET = "secret"

# A `key=value` that ends a text. The value is one word, or is in plain double quotes.
_TRAILING_PAIR = re.compile(r'(?<!\S)[^\s=＝"＂“”]++[=＝](?:[^\s"＂“”]*|"(?:[^"]|"")*")$')
_NO_KEY = re.compile(r"[:/\d]")
# Stands for a key that was left empty, as in `+=2`. No verb has it.
_EMPTY_KEY = "="

_SECRET_WORD = NameOr((SECRET,))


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
        verb = grammar.verb_called(self.verb)
        if verb is None:
            return False
        return self._key is None or grammar.key_called(verb, self._key) is not None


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
    verb = grammar[command.verb]
    for argument in verb.arguments:
        if argument.required and command.get(argument, "") in ("", ()):
            raise Refusal("line.missing", verb=verb.word, key=argument.word)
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
    if rest and _means_secret(grammar, first) and not _means_secret(grammar, rest.split()[0]):
        command, open_slots = parse_so_far(grammar, rest, names)
        return command.with_values(secret=True), open_slots
    if keyword(first) not in grammar and "roll" in grammar and is_dice_command(line):
        verb = grammar["roll"]
        text = line
    else:
        verb = _find_verb(grammar, first)
        text = line.lstrip().removeprefix(first)

    parser = _ArgumentParser(grammar, verb, names, in_japanese=not keyword(first).isascii())
    parser.read(text)
    return Command(parser.verb.name, parser.values), parser.open_slots


def _means_secret(grammar: Grammar, word: str) -> bool:
    """Return whether a word is `secret`, which comes before a verb, or its Japanese label."""
    if word.isascii() or keyword(word) == SECRET:
        return keyword(word) == SECRET
    return grammar.in_words(_SECRET_WORD, word) == SECRET


def _find_verb(grammar: Grammar, typed: str) -> Verb:
    if verb := grammar.verb_called(typed):
        return verb
    unknown = unknown_name(
        typed,
        grammar,
        "verb",
        shown=lambda name: grammar[name].word,
        spellings=grammar.verb_spellings,
    )
    raise UnknownVerbOrKey(unknown, keyword(typed))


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

    def __init__(
        self, grammar: Grammar, verb: Verb, names: Container[str], *, in_japanese: bool
    ) -> None:
        """`in_japanese` says whether the verb was typed by its Japanese label."""
        self._in_japanese = in_japanese
        self._grammar = grammar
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
            self._read_pair(token)
        elif flag := self._as_flag(token):
            self._store(flag.key, flag.value_type.bare)
        elif self._next_slot_is("slots"):
            argument = self.open_slots[0]
            earlier = self.values.get(argument.key, ())
            self.values[argument.key] = earlier + self._value(argument, token)
        elif self.open_slots:
            argument = self.open_slots.pop(0)
            self._store(argument.key, self._value(argument, token))
        else:
            raise self._stray_word(token.text)

    def _value(
        self,
        argument: Argument[Any],
        token: Token,
        read: Callable[[Argument[Any], str], Any] = read_typed,
    ) -> Any:
        """Read a token's value, in which fixed words may be typed by their labels.

        One in quotes is taken as it stands if it can be, unless it has a `{reference}`, since a
        condition may well need quotes. So is one in English, which spares loading the catalogues.
        """
        text = token.text
        if text.isascii() or (token.quoted and not REFERENCE.search(text)):
            with suppress(Refusal):
                return read(argument, text)
        return read(argument, self._grammar.in_words(argument.value_type, text, self._names))

    def _as_flag(self, token: Token) -> Argument[Any] | None:
        """Return the flag that a bare word sets, if it is one.

        The word goes to an open slot instead if it is someone's name, or if that slot is required
        and still empty.
        """
        argument = self._keys.get(keyword(token.text))
        if argument is None and self._may_be_a_label(token.text):
            argument = self._grammar.key_called(self.verb, token.text)
        if argument is None or argument.value_type.bare is None or token.quoted:
            return None
        if self.open_slots:
            slot = self.open_slots[0]
            needs_word = slot.required and slot.key not in self.values
            if needs_word or fold(token.text) in self._names:
                return None
        return argument

    def _may_be_a_label(self, word: str) -> bool:
        """Return whether a bare word may be a flag's label. An open slot has any English one.

        After an English verb, a slot for any text has a Japanese one too.
        """
        if not self.open_slots:
            return True
        if word.isascii():
            return False
        return self._in_japanese or self.open_slots[0].value_type is not TEXT

    def _unknown_key(self, typed: str, what: str) -> Refusal:
        return unknown_name(
            typed,
            self._keys,
            what,
            shown=lambda key: self._keys[key].word,
            spellings=self._grammar.key_spellings(self.verb),
        )

    def _stray_word(self, text: str) -> Refusal:
        """Return the refusal of a bare word that is no flag, and that no slot is left for."""
        key = keyword(text)
        if argument := self._grammar.key_called(self.verb, text):
            shape = typeable(argument.value_type.shape, Message("line.a-value"))
            return Refusal("line.needs-value", key=argument.word, shape=shape)
        unknown = self._unknown_key(text, "word")
        return UnknownVerbOrKey(Refusal("line.stray", reason=unknown.message), self.verb.name, key)

    def _read_pair(self, token: Token) -> None:
        """Read a `key=value`. For `+=` and `-=`, the typed key ends in the sign."""
        assert token.key is not None
        typed_key = keyword(token.key)
        sign = ""
        argument = self._keys.get(typed_key) or self._grammar.key_called(self.verb, typed_key)
        if argument is None and typed_key.endswith(("+", "-")):
            typed_key, sign = typed_key[:-1], typed_key[-1]
            argument = self._grammar.key_called(self.verb, typed_key)
        if argument is None:
            raise UnknownVerbOrKey(self._unknown_key(token.key, "key"), self.verb.name, typed_key)
        if sign and not argument.shifts:
            raise Refusal("line.no-shift", key=argument.word)
        value = self._value(argument, token, Argument.read_shift if sign else read_typed)
        self._store(argument.key + sign, value)

    def _read_rest(self, text: str) -> None:
        """Give the open slot the rest of the line, except for the verb's keys at its end."""
        while pair := self._trailing_pair(text):
            self._read_pair(pair)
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
            if token.key is not None and self._grammar.key_called(self.verb, token.key):
                return token
        return None

    def _store(self, key: str, value: object) -> None:
        if key in self.values:
            raise Refusal("line.repeated", key=self._keys[key].word if key in self._keys else key)
        self.values[key] = value
