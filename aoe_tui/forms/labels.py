"""What a form's boxes show and take: in Japanese, the labels of fixed words."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

from msgspec import Struct

from aoe_tui.core.catalogues import Language
from aoe_tui.core.grammar.value_types import ValueType
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold


class BoxLabels(Struct, frozen=True):
    """Turns the text of a box into labels and back."""

    grammar: Grammar
    names: Container[str]
    """The folded names on the roster, which win over a label that is spelt the same."""

    def shown(self, value_type: ValueType[Any], text: str, language: Language) -> str:
        """Return a text as a box shows it. A word stays if its label would mean something else."""
        if language == "en" or not text:
            return text
        labelled = self.grammar.in_labels(value_type, text, language)
        return labelled if fold(self.read(value_type, labelled)) == fold(text) else text

    def read(self, value_type: ValueType[Any], typed: str) -> str:
        """Return what was typed, with each label in it replaced by its word."""
        if typed.isascii():
            with suppress(Refusal):
                value_type.read(typed)
                return typed
        return self.grammar.in_words(value_type, typed, self.names)
