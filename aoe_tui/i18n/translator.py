"""Puts phrases into words, from the catalogues that the core, each game and the screens ship.

A template is a format string. After a colon, a number takes `+` or `one|many`; a list takes the name of
a separator under `join`; a list of terms takes `sum`. With `@state`, the value `down` is
worded by the key `state.down`.
"""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any

from aoe_tui.core.events.base import Event
from aoe_tui.core.game import Game
from aoe_tui.core.messages import Displayable, Message, MessageField, label, message
from aoe_tui.core.model.roll import Roll, Term, ThrownDice, sum_terms
from aoe_tui.core.model.who import Who
from aoe_tui.i18n.catalogues import Language, templates_of

_MAX_FACES = 3
"""In brief wording, a larger pool shows its sum alone."""


class Translator(Formatter):
    """Words messages in one language, with a game's own terms if it is given one."""

    def __init__(
        self, game: Game | None = None, language: Language = "en", *, brief: bool = False
    ) -> None:
        self._package = game.package if game else None
        self.language = language
        self.brief = brief

    def switch_language(self) -> None:
        self.language = "en" if self.language == "ja" else "ja"

    @property
    def templates(self) -> Mapping[str, str]:
        return templates_of(self._package, self.language)

    def __call__(self, value: Displayable | Event) -> str:
        if isinstance(value, Event):
            value = value.message()
        if isinstance(value, Message):
            return self.vformat(self.templates[value.key], (), value.fields)
        if isinstance(value, Who):
            return value.name
        if isinstance(value, Roll):
            return self._roll(value)
        return self._term(value) if isinstance(value, Term) else str(value)

    def text(self, key: str, /, **fields: MessageField) -> str:
        return self(message(key, **fields))

    def sentences(self, phrases: Iterable[Message | Event]) -> str:
        return self.templates["join.sentences"].join(filter(None, map(self, phrases)))

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("@"):
            value, format_spec = self.labelled(value, format_spec[1:]), ""
        if format_spec == "sum":
            return self._sum([self._term(term) for term in value], sum_terms(value))
        if "|" in format_spec:
            return format_spec.split("|")[(len(value) if isinstance(value, list) else value) != 1]
        if isinstance(value, list):
            return self.templates[f"join.{format_spec or 'comma'}"].join(map(self, value))
        return format(value, format_spec) if format_spec else self(value)

    def labelled(self, value: Any, section: str) -> Any:
        """Replace a value, or each of a list, by its label in a section, if it has one there."""
        if isinstance(value, list):
            return [self.labelled(item, section) for item in value]
        if isinstance(value, str | int) and f"{section}.{value}" in self.templates:
            return label(section, str(value))
        return value

    def _roll(self, roll: Roll) -> str:
        if roll.typed:
            edges = [
                self(label("term", edge)) for edge in ("critical", "fumble") if getattr(roll, edge)
            ]
            text = " ".join([f"{roll.subtotal}*", *edges])
        else:
            text = self._sum(
                [*map(self._dice, roll.dice), *map(self._term, roll.terms)], roll.subtotal
            )
        value = roll.subtotal
        for step in roll.steps:
            value, status = step.apply(value), label("status", step.label)
            if step.halve:
                text = self.text("roll.halved", before=text, status=status, value=value)
            else:
                text = self.text(
                    "roll.raised", before=text, status=status, add=step.add, value=value
                )
        return text

    def _dice(self, thrown: ThrownDice) -> str:
        """A star marks what was rolled at the table."""
        faces = ",".join(
            f"{face}{'*' * (at < thrown.typed)}" for at, face in enumerate(thrown.faces)
        )
        if self.brief and len(thrown.faces) > _MAX_FACES:
            faces = f"{sum(thrown.faces)}{'*' * bool(thrown.typed)}"
        return f"{thrown.sign * len(thrown.faces):+}D{thrown.sides}[{faces}]"

    def _term(self, term: Term) -> str:
        return f"{term.value:+} {term.name or (term.label and self(label('term', term.label)))}".rstrip()

    def _sum(self, parts: list[str], value: int) -> str:
        text = " ".join(parts).removeprefix("+")
        return str(value) if text in ("", str(value)) else f"{text} = {value}"
