"""Replacing the English words that some messages hold as text by their labels.

A log stores table rules and, in format 1, the values of a sheet as they are typed in
English. They are worded as they are read, so that an old log is all Japanese too.
"""

import errno
import os
from collections.abc import Callable, Mapping
from typing import Any

from aoe_tui.core.catalogues import Language, templates_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.expression_types import with_references_called
from aoe_tui.core.grammar.value_types import FLAG
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.verbs.registry import grammar_of


class Relabeller:
    """Gives the messages of one game the labels of one language."""

    def __init__(self, game: Game | None, language: Language) -> None:
        self._game = game
        self._templates = templates_of(game.package if game else None, language)

    def relabelled(self, said: Message) -> Message:
        """Return a message with labels in the place of any English words that it holds."""
        if self._game and said.key in ("sheet.change", "sheet.shifted", "sheet.given"):
            return self._sheet_change(self._game, said)
        reason = said.fields.get("reason")
        if said.key == "force.used" and isinstance(reason, Message):
            return message(said.key, reason=self._with_fields(reason, _WORDS_OF_A_REFUSAL))
        if said.key in _ENGLISH_FIELDS:
            return self._with_fields(said, _ENGLISH_FIELDS[said.key])
        return said

    def _with_fields(self, said: Message, relabels: Mapping[str, "_Relabel"]) -> Message:
        """Return a message with each of these fields relabelled, as far as it has them."""
        fields = dict(said.fields)
        for name in fields.keys() & relabels.keys():
            value = fields[name]
            relabel = relabels[name]
            if isinstance(value, list):
                fields[name] = [self._relabelled_text(item, relabel) for item in value]
            else:
                fields[name] = self._relabelled_text(value, relabel)
        return Message(said.key, fields)

    def _relabelled_text(self, value: Displayable, relabel: "_Relabel") -> Displayable:
        return relabel(self, value) if isinstance(value, str) else value

    def verb(self, name: str) -> Displayable:
        """Return a verb's label, if it is one."""
        key = f"verb.{name}.label"
        return Message(key) if key in self._templates else name

    def key(self, key: str) -> Displayable:
        """Return a key's label, if any verb has it."""
        argument = _argument_called(self._game, key) if self._game else None
        return argument.label if argument else key

    def rule(self, rule: str) -> Displayable:
        """Return a table rule such as `initiative=sides`."""
        key, _, value = rule.partition("=")
        shown = value if value.isdecimal() else label("setting", value)
        return message("rules.one", key=Message(f"word.rule-{key}.label"), value=shown)

    def expression(self, text: str) -> Displayable:
        """Return an amount or a condition."""
        return with_references_called(text, self._game.reference_labels if self._game else {})

    def cause(self, text: str) -> Displayable:
        """Return an error of the operating system, which may come after a path."""
        for number, name in errno.errorcode.items():
            english = os.strerror(number)
            if f"os-error.{name}" in self._templates and text.endswith(english):
                items: list[Displayable] = [text.removesuffix(english), label("os-error", name)]
                return message("list.joined", items=items)
        return text

    def _sheet_change(self, game: Game, said: Message) -> Message:
        """Return the change of one field. That of a flag says only what it is now."""
        argument = _argument_called(game, said.fields["key"])
        if argument is None:
            return said
        fields = dict(said.fields)
        for name, value in said.fields.items():
            if isinstance(value, str):
                fields[name] = argument.value_type.called(value)
        fields["key"] = argument.label
        if argument.value_type is FLAG and "now" in fields:
            is_set = fields["now"] == Message("keyword.yes")
            return Message("sheet.flag-set" if is_set else "sheet.flag-cleared", fields)
        return Message(said.key, fields)


_Relabel = Callable[[Relabeller, str], Displayable]

_WORDS_OF_A_REFUSAL: dict[str, _Relabel] = {
    "verb": Relabeller.verb,
    "verbs": Relabeller.verb,
    "key": Relabeller.key,
    "keys": Relabeller.key,
}
"""The fields that name typed words. A log keeps a refusal that was overruled."""

_ENGLISH_FIELDS: dict[str, dict[str, _Relabel]] = {
    "rules.set": {"rules": Relabeller.rule},
    "rules.nothing": {"rules": Relabeller.rule},
    "show.table": {"rules": Relabeller.rule},
    "batch.alone": {"verb": Relabeller.verb},
    "odds.none": {"verb": Relabeller.verb, "verbs": Relabeller.verb},
    "exchange.not-a-sheet-line": {"verb": Relabeller.verb, "verbs": Relabeller.verb},
    "advice.too-many": {"key": Relabeller.key},
    "offer.no-roll": {"key": Relabeller.key},
    "carrying.other-definition": {"keys": Relabeller.key},
    "give.differs": {"keys": Relabeller.key},
    "misfit.reference": {"key": Relabeller.key, "value": Relabeller.expression},
    "use.condition": {"condition": Relabeller.expression},
    "expression.no-other": {"typed": Relabeller.expression},
    "file.unreadable": {"cause": Relabeller.cause},
    "file.unwritable": {"cause": Relabeller.cause},
    "cli.cannot-open": {"cause": Relabeller.cause},
    "hosting.cannot-listen": {"cause": Relabeller.cause},
    "hosting.cannot-run": {"cause": Relabeller.cause},
    "cli.io-failed": {"cause": Relabeller.cause},
}
"""The fields that may hold English text, by the key of their message, and how each is worded."""


def _argument_called(game: Game, called: object) -> Argument[Any] | None:
    """Return the argument with this key or label. A field of a sheet wins, and then a skill's."""
    grammar = grammar_of(game)
    verbs = [grammar[name] for name in ("set", *(one.name for one in game.collections))]
    for verb in (*verbs, *grammar.values()):
        for argument in verb.keys.values():
            if called in (argument.key, argument.label):
                return argument
    return None
