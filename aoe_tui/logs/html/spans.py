"""Messages as spans of plain text, with names and rolls set apart. The template escapes them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who
from aoe_tui.i18n.translator import Translator

SpanKind: TypeAlias = Literal["", "who", "dice", "sum"]
"""A span's CSS class: none, a name, the working of a roll, or its total."""

_FIRST_HUE = 255
_GOLDEN_ANGLE = 137.5
"""The step between hues. It puts each new one into one of the widest gaps between those in use."""
_ROLL_FIELD_KINDS: dict[str, SpanKind] = {"working": "dice", "total": "sum"}
"""The fields of a message that are shown like the parts of a roll, by name."""


class Span(NamedTuple):
    """A piece of text in one style."""

    text: str
    kind: SpanKind = ""
    hue: int = 0
    """The colour of a name, in degrees."""


class Painter:
    """Words messages as a translator does, but in spans, with a colour for each character."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._hues: dict[int, int] = {}

    def hue(self, who: Who) -> int:
        """Return a character's hue.

        Hues go by order of appearance, since a gap in the ids would give away someone unseen.
        """
        if who.id not in self._hues:
            self._hues[who.id] = round(_FIRST_HUE + len(self._hues) * _GOLDEN_ANGLE) % 360
        return self._hues[who.id]

    def spans(self, value: Displayable | Event) -> Iterator[Span]:
        """Yield the spans of an event, a message or any value that a message can hold."""
        if isinstance(value, Event):
            value = value.message()
        if isinstance(value, Message):
            yield from self._message_spans(value)
        elif isinstance(value, Who):
            yield Span(value.name, "who", self.hue(value))
        elif isinstance(value, Roll):
            yield from self._roll_spans(value)
        else:
            yield Span(self._translator(value))

    def joined(self, values: Sequence[Displayable | Event], separator: str) -> Iterator[Span]:
        """Yield the spans of the values, with the catalogue's separator of that name between."""
        for index, value in enumerate(values):
            if index > 0:
                yield Span(self._translator.templates[f"join.{separator}"])
            yield from self.spans(value)

    def _message_spans(self, message: Message) -> Iterator[Span]:
        template, fields = self._translator.template_and_fields(message)
        for literal, name, spec, _ in self._translator.parse(template):
            yield Span(literal)
            if not name:
                continue
            value, _ = self._translator.get_field(name, (), fields)
            if name in _ROLL_FIELD_KINDS and not isinstance(value, Roll | Message | list):
                text = self._translator.format_field(value, spec or "")
                yield Span(text, _ROLL_FIELD_KINDS[name])
            else:
                yield from self._field_spans(value, spec or "")

    def _roll_spans(self, roll: Roll) -> Iterator[Span]:
        """Yield a roll's text with its total set apart from the working."""
        before, total, after = self._translator(roll).rpartition(str(roll.total))
        for span in (Span(before, "dice"), Span(total, "sum"), Span(after, "dice")):
            if span.text:
                yield span

    def _field_spans(self, value: Displayable | list[Displayable], spec: str) -> Iterator[Span]:
        """Yield the spans of a template's field. A sum, a plural or a signed number is just one."""
        if spec.startswith("@"):
            value = self._translator.labelled(value, spec[1:])
            spec = ""
        separator = spec or "comma"
        if isinstance(value, list) and f"join.{separator}" in self._translator.templates:
            yield from self.joined(value, separator)
        elif isinstance(value, list) or spec:
            yield Span(self._translator.format_field(value, spec))
        else:
            yield from self.spans(value)
