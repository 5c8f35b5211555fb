"""Chat palettes: `//name=value` definitions, and the `{references}` that use them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.who import Who
from aoe_tui.core.text import fold

REFERENCE = re.compile("[{｛]([^{}｛｝]++)[}｝]")

_DEFINITION = re.compile(r"\s*[/／]{2}([^=＝{}｛｝\s]++)\s*[=＝]\s*(.+)")


class Value(NamedTuple):
    name: str
    text: str
    literal: bool = False
    """Whether braces in the text are only braces."""


def definitions(palette: Iterable[str]) -> list[Value]:
    return [
        Value(match[1], match[2].strip()) for line in palette if (match := _DEFINITION.match(line))
    ]


class Expansion:
    """Replaces references as text, with no brackets added. An earlier source wins over a later one."""

    def __init__(self, who: Who, sources: Iterable[Sequence[Value]]) -> None:
        self._who = who
        self._sources = [
            (
                {each.name: each for each in source[::-1]},
                {fold(each.name): each for each in source[::-1]},
            )
            for source in sources
        ]
        self._spent = 0

    def __call__(self, text: str) -> str:
        return self._filled(Value("", text), ())

    def _filled(self, value: Value, within: tuple[Value, ...]) -> str:
        """Every text that is put in counts towards the limit, which so bounds the work as well."""
        self._spent += len(value.text)
        if self._spent > limits.MAX_TEXT_LENGTH:
            raise Refusal("bcdice.reference-size", most=limits.MAX_TEXT_LENGTH)
        if value in within:
            circle = [limits.clipped(each.name) for each in within[within.index(value) :]]
            raise Refusal("bcdice.reference-circle", names=circle)
        if len(within) > limits.MAX_DEPTH:
            raise Refusal(
                "bcdice.reference-depth", name=limits.clipped(value.name), most=limits.MAX_DEPTH
            )
        if value.literal:
            return value.text
        path = (*within, value)
        return REFERENCE.sub(
            lambda match: self._filled(self._named(match[1].strip()), path), value.text
        )

    def _named(self, name: str) -> Value:
        for exact, folded in self._sources:
            if value := exact.get(name) or folded.get(fold(name)):
                return value
        raise Refusal("bcdice.reference-unknown", who=self._who, name=limits.clipped(name))
