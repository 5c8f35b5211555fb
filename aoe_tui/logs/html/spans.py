"""Phrases as runs of plain text, with the names and the rolls told apart. The template escapes them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who
from aoe_tui.i18n.translator import Translator

_FIRST_HUE = 255
_GOLDEN_ANGLE = 137.5
"""Each new hue falls into one of the widest gaps between those in use."""

SpanKind = Literal["", "who", "dice", "sum"]
_KINDS: dict[str, SpanKind] = {"working": "dice", "total": "sum"}
"""The fields that look like the parts of a roll, by name."""


class Span(NamedTuple):
    text: str
    kind: SpanKind = ""
    hue: int = 0


class Painter:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._hues: dict[int, int] = {}

    def hue(self, who: Who) -> int:
        """By order of appearance, since a gap in the ids would give away someone unseen."""
        return self._hues.setdefault(
            who.id, round(_FIRST_HUE + len(self._hues) * _GOLDEN_ANGLE) % 360
        )

    def spans(self, value: Displayable | Event) -> Iterator[Span]:
        if isinstance(value, Event):
            value = value.message()
        if isinstance(value, Message):
            for literal, name, spec, _ in self._translator.parse(
                self._translator.templates[value.key]
            ):
                yield Span(literal)
                if name in _KINDS and not isinstance(
                    field := value.fields[name], Roll | Message | list
                ):
                    yield Span(self._translator.format_field(field, spec or ""), _KINDS[name])
                elif name:
                    yield from self._field(value.fields[name], spec or "")
        elif isinstance(value, Who):
            yield Span(value.name, "who", self.hue(value))
        elif isinstance(value, Roll):
            before, total, after = self._translator(value).rpartition(str(value.total))
            parts = (Span(before, "dice"), Span(total, "sum"), Span(after, "dice"))
            yield from (part for part in parts if part.text)
        else:
            yield Span(self._translator(value))

    def joined(self, values: Sequence[Displayable | Event], join: str) -> Iterator[Span]:
        for at, value in enumerate(values):
            if at:
                yield Span(self._translator.templates[f"join.{join}"])
            yield from self.spans(value)

    def _field(self, value: Displayable | list[Displayable], spec: str) -> Iterator[Span]:
        if spec.startswith("@"):
            value, spec = self._translator.labelled(value, spec[1:]), ""
        if isinstance(value, list):
            if f"join.{spec or 'comma'}" in self._translator.templates:
                return self.joined(value, spec or "comma")
        elif not spec:
            return self.spans(value)
        return iter([Span(self._translator.format_field(value, spec))])
