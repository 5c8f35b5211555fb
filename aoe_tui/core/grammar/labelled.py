"""Writing a command for the screen: in Japanese, as a line of labels that can be typed back."""

import re
from collections.abc import Container
from contextlib import suppress
from typing import Any

from aoe_tui.core.catalogues import Language
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import SECRET, parse, parse_so_far
from aoe_tui.core.grammar.tokens import Token, quote, tokens
from aoe_tui.core.grammar.value_types import NameOr
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.text import fold, keyword

WEIGHED_LINE = "weighed-line"
"""The topic of the argument that holds the line which `odds` or `advise` is asked about."""

_AMENDMENT = re.compile(r"amend (?P<number>\d+) (?P<text>.+)")
_AMENDMENT_WORDS = NameOr(("drop", "force"))
_MAX_LABELLED_LENGTH = 2000
"""A longer line holds a file or a long note. Reading it again would slow every key."""


def format_in_labels(
    grammar: Grammar, command: Command, language: Language, names: Container[str] = ()
) -> str:
    """Write a command as a GM of this language would type it.

    `names` are the folded names on the roster. The English line is kept if labels would be misread.
    """
    line = format_command(grammar, command)
    if language == "en":
        return line
    if amendment := _AMENDMENT.fullmatch(line):
        return _amendment_in_labels(grammar, amendment, language, names)
    verb = grammar[command.verb]
    if verb.slots and verb.slots[0].topic == WEIGHED_LINE and verb.slots[0] in command:
        weighed = _typed_in_labels(grammar, command[verb.slots[0]], language, names)
        return f"{grammar.text_of(verb.label, language)} {weighed}"
    with suppress(Refusal):
        labelled = _LabelWriter(grammar, language, names).write(command)
        if parse_so_far(grammar, labelled, names)[0] == parse_so_far(grammar, line, names)[0]:
            return labelled
    return line


def line_in_labels(
    grammar: Grammar, line: str, language: Language, names: Container[str] = ()
) -> str:
    """Return a logged line as a GM of this language would type it.

    A headline keeps its dots, and a line that no longer parses is returned as it is.
    """
    if language == "en" or len(line) > _MAX_LABELLED_LENGTH:
        return line
    if amendment := _AMENDMENT.fullmatch(line):
        return _amendment_in_labels(grammar, amendment, language, names)
    if line.startswith("reveal "):  # A game's grammar lacks the verbs that work on the log.
        return line.replace("reveal", grammar.text_of(Message("verb.reveal.label"), language), 1)
    return _respelt_line(grammar, grammar.as_logged, line, language, names)


def read_amendment(grammar: Grammar, text: str) -> tuple[str | None, bool]:
    """Return an amendment's new line, or None for `drop`, and whether it is forced.

    `force` comes before the line, since one after it belongs to the line itself.
    """
    words = [keyword(grammar.in_words(_AMENDMENT_WORDS, word)) for word in text.split(maxsplit=2)]
    if words in (["drop"], ["force", "drop"], ["drop", "force"]):
        return None, "force" in words
    if len(words) > 1 and words[0] == "force":
        return text.split(maxsplit=1)[1], True
    return text, False


def _amendment_in_labels(
    grammar: Grammar, amendment: re.Match[str], language: Language, names: Container[str]
) -> str:
    """Return an `amend` in labels, with the line that it holds."""
    line, is_forced = read_amendment(grammar, amendment["text"])
    words = [grammar.text_of(Message("verb.amend.label"), language), amendment["number"]]
    if is_forced:
        words.append(grammar.text_of(Message("keyword.force"), language))
    if line is None:
        words.append(grammar.text_of(Message("keyword.drop"), language))
    else:
        words.append(_typed_in_labels(grammar, line, language, names))
    return " ".join(words)


def _typed_in_labels(grammar: Grammar, line: str, language: Language, names: Container[str]) -> str:
    """Return a line that another holds. It was kept as typed, so it may have labels already."""
    if len(line) > _MAX_LABELLED_LENGTH:
        return line
    return _respelt_line(grammar.actions, grammar.actions, line, language, names)


def _respelt_line(
    grammar: Grammar, reader: Grammar, line: str, language: Language, names: Container[str]
) -> str:
    """Read a line by the grammar `reader` and write it in labels, if it can be read."""
    dots = " ..." if line.endswith(" ...") else ""
    try:
        command = parse(reader, line.removesuffix(dots), names)
    except Refusal:
        return line
    return format_in_labels(grammar, command, language, names) + dots


class _LabelWriter:
    """Respells the parts of a command's line, one argument at a time."""

    def __init__(self, grammar: Grammar, language: Language, names: Container[str]) -> None:
        self._grammar = grammar
        self._language = language
        self._names = names

    def write(self, command: Command) -> str:
        """Return the line, with its parts in the order that `format_command` gives them."""
        verb = self._grammar[command.verb]
        words = []
        if command.values.get(SECRET):
            words.append(self._label(Message(f"keyword.{SECRET}"), SECRET))
        words.append(self._label(verb.label, verb.name))
        for argument in (*verb.slots, *verb.keys.values()):
            text = self._part_for(verb, argument, command)
            if argument.place != "rest":
                words += [self._respelt(argument, token, text) for token in tokens(text)]
            elif text:
                words.append(text)
        return " ".join(words)

    def _part_for(self, verb: Verb, argument: Argument[Any], command: Command) -> str:
        """Return what one argument adds to the English line."""
        keys = (argument.key, f"{argument.key}+", f"{argument.key}-")
        values = {key: command.values[key] for key in keys if key in command.values}
        if not values:
            return ""
        line = format_command(self._grammar, Command(verb.name, values))
        return line.removeprefix(verb.name).strip()

    def _respelt(self, argument: Argument[Any], token: Token, part: str) -> str:
        typed = part[token.start : token.end]
        if argument.place != "key":
            return self._value(argument, token.text) or typed
        key = self._label(argument.label, argument.key)
        if token.key is None:
            return key
        sign = token.key.removeprefix(argument.key)
        value = self._value(argument, token.text) or typed.partition("=")[2]
        return f"{key}{sign}={value}"

    def _value(self, argument: Argument[Any], text: str) -> str | None:
        """Return a value in labels, or None if it has none that would be read back as it."""
        labelled = self._grammar.in_labels(argument.value_type, text, self._language)
        read_back = self._grammar.in_words(argument.value_type, labelled, self._names)
        return quote(labelled) if labelled != text and fold(read_back) == fold(text) else None

    def _label(self, label: Message, word: str) -> str:
        return "-".join(self._grammar.text_of(label, self._language).split()) or word
