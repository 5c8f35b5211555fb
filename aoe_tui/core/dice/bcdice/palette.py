"""Chat palettes: `//name=value` definitions, and the `{references}` that use them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aoe_tui.core.dice import limits
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.who import Who
from aoe_tui.core.text import fold

REFERENCE = re.compile("[{｛]([^{}｛｝]++)[}｝]")
"""Matches `{name}`. Its group is the name."""

_DEFINITION = re.compile(r"\s*[/／]{2}(?P<name>[^=＝{}｛｝\s]++)\s*[=＝]\s*(?P<text>.+)")


class NamedText(NamedTuple):
    """A text that a reference can stand for, and its name."""

    name: str
    text: str
    literal: bool = False
    """Whether braces in the text are only braces, and not references."""


def definitions(palette: Iterable[str]) -> list[NamedText]:
    """Return the values that a palette's lines define, in order."""
    values = []
    for line in palette:
        if match := _DEFINITION.match(line):
            values.append(NamedText(match["name"], match["text"].strip()))
    return values


class _Source:
    """Values to look up by name. Of two with one name, the first wins."""

    def __init__(self, values: Sequence[NamedText]) -> None:
        self._by_name: dict[str, NamedText] = {}
        self._by_folded_name: dict[str, NamedText] = {}
        for value in values:
            self._by_name.setdefault(value.name, value)
            self._by_folded_name.setdefault(fold(value.name), value)

    def get(self, name: str) -> NamedText | None:
        """Find a value by its exact name, or else in any case and width."""
        if name in self._by_name:
            return self._by_name[name]
        return self._by_folded_name.get(fold(name))


class Expansion:
    """Replaces the references in a text with one character's values.

    They go in as text, with no brackets added. An earlier source wins over a later one, which is
    read only if it is needed.
    """

    def __init__(self, who: Who, sources: Iterable[Sequence[NamedText]]) -> None:
        self._who = who
        self._unread = iter(sources)
        self._sources: list[_Source] = []
        self._total_length = 0

    def __call__(self, text: str) -> str:
        """Return the text with every reference replaced, and those in the values too."""
        return self._expand(NamedText("", text), ())

    def _expand(self, value: NamedText, enclosing: tuple[NamedText, ...]) -> str:
        """Expand one value. `enclosing` are those whose references led to it, outermost first."""
        # Every text that is put in counts towards the limit, which so bounds the work as well.
        self._total_length += len(value.text)
        if self._total_length > limits.MAX_TEXT_LENGTH:
            raise Refusal("bcdice.reference-size", most=limits.MAX_TEXT_LENGTH)
        if value in enclosing:
            circle = enclosing[enclosing.index(value) :]
            names = [limits.clipped(member.name) for member in circle]
            raise Refusal("bcdice.reference-circle", names=names)
        if len(enclosing) > limits.MAX_DEPTH:
            name = limits.clipped(value.name)
            raise Refusal("bcdice.reference-depth", name=name, most=limits.MAX_DEPTH)
        if value.literal:
            return value.text

        def replacement(reference: re.Match[str]) -> str:
            inner = self._look_up(reference[1].strip())
            return self._expand(inner, (*enclosing, value))

        return REFERENCE.sub(replacement, value.text)

    def _look_up(self, name: str) -> NamedText:
        for source in self._sources:
            if value := source.get(name):
                return value
        for values in self._unread:
            self._sources.append(_Source(values))
            if value := self._sources[-1].get(name):
                return value
        raise Refusal("bcdice.reference-unknown", who=self._who, name=limits.clipped(name))
