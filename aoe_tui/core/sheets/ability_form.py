"""What guides the forms of skills, items and defined statuses: patterns, and a live sentence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from keyword import iskeyword
from string import Template
from typing import Any, TypeVar

from msgspec import Struct

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.list_types import ListOf, Pairs
from aoe_tui.core.grammar.value_types import FLAG, NONE
from aoe_tui.core.grammar.verb import Pattern
from aoe_tui.core.messages import Displayable, Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.skills.patterns import Recipe
from aoe_tui.core.rules.skills.sentences import describe_skill
from aoe_tui.core.rules.skills.validation import misfit_keys
from aoe_tui.core.sheets.fields import attribute_name

R = TypeVar("R", bound=NamedEffects)

USUAL_KEYS = (
    "when",
    "cover",
    "reroll",
    "mod",
    "power",
    "text",
    "passive",
    "heal",
    "deals",
    "boost",
)
"""The shared boxes that a form with no pattern opens with, as far as they fit and there is room."""

_USUAL_WITH_PATTERN = ("order", "uses", "per", "text")
_NEVER_UNFIT = ("when", "passive", "if", "text")
"""These decide what else fits, or fit with anything."""


def attribute_of(argument: Argument[Any]) -> str:
    """Return the attribute that holds an argument's value. A Python keyword gets an underscore."""
    if iskeyword(argument.key):
        return f"{argument.key}_"
    return attribute_name(argument)


def with_values(arguments: Sequence[Argument[Any]], thing: R, values: Mapping[str, object]) -> R:
    """Return a copy of a thing with those of the values that are for these arguments."""
    changed = copy(thing)
    for argument in arguments:
        if argument.key in values:
            setattr(changed, attribute_of(argument), values[argument.key])
    return changed


class AbilityForm(Struct, frozen=True):
    """The guide of a verb that enters a skill, an item or a status."""

    verb: str
    arguments: Sequence[Argument[Any]]
    """The words that describe the thing."""
    starting_point: Callable[[View, Command], NamedEffects]
    is_new: Callable[[View, Command], bool]
    """Whether the command makes a thing from nothing, which is when patterns are offered."""
    holder: Callable[[View, Command], Character | None]

    def patterns(self, view: View, command: Command) -> Sequence[Pattern]:
        """Return the patterns that make sense in this game, filled in from this table."""
        if not self.is_new(view, command):
            return ()
        blank = self.starting_point(view, command)
        stand_ins = _stand_ins(view, self.holder(view, command))
        patterns: dict[str, Pattern] = {}
        for recipe in view.game.skill_guide.recipes(self.verb):
            if recipe.name not in patterns and self._makes_sense(blank, recipe):
                words = _filled_words(recipe, stand_ins)
                patterns[recipe.name] = Pattern(recipe.name, words, _USUAL_WITH_PATTERN)
        return list(patterns.values())

    def summary(self, view: View, command: Command) -> Displayable:
        """Say what the thing would do."""
        if command.values.get("drop"):
            return ""
        return describe_skill(view, self._draft(view, command))

    def unfit(self, view: View, command: Command) -> set[str]:
        """Return the keys that would be refused beside the rest, whatever their value."""
        draft = self._draft(view, command)
        keys = set()
        for argument in self.arguments:
            if argument.key in _NEVER_UNFIT:
                continue
            trial = copy(draft)
            setattr(trial, attribute_of(argument), _some_value(argument))
            if argument.key in misfit_keys(trial):
                keys.add(argument.key)
        return keys

    def _draft(self, view: View, command: Command) -> NamedEffects:
        return with_values(self.arguments, self.starting_point(view, command), command.values)

    def _makes_sense(self, blank: NamedEffects, recipe: Recipe) -> bool:
        """Return whether the game has all of a recipe's words, and takes them together."""
        by_key = {argument.key: argument for argument in self.arguments}
        values = {}
        for key, text in _words(recipe):
            if key not in by_key:
                return False
            try:
                values[key] = _some_value(by_key[key]) if "$" in text else by_key[key].read(text)
            except Refusal:
                return False
        return not misfit_keys(with_values(self.arguments, blank, values))


def _words(recipe: Recipe) -> Iterator[tuple[str, str]]:
    """Yield the key and the text of each of a recipe's words."""
    for word in recipe.words.split():
        key, equals, text = word.partition("=")
        yield key, text if equals else FLAG.write(True)


def _stand_ins(view: View, holder: Character | None) -> dict[str, str]:
    """Return the stat, the defined status and the entries that patterns start on, if any.

    The latest status and entry are the likeliest to have been made for this skill.
    """
    names = {}
    if stat := view.game.skill_guide.usual_stat(view, holder):
        names["stat"] = stat
    if defined := statuses.defined_names(view):
        names["status"] = defined[-1]
    if entries := [entry for entry in view.state.bestiary if entry is not holder]:
        names["minion"] = max(entries, key=lambda entry: (entry.kind != "boss", entry.id)).name
        names["boss"] = max(entries, key=lambda entry: (entry.kind == "boss", entry.id)).name
    return names


def _filled_words(recipe: Recipe, stand_ins: Mapping[str, str]) -> dict[str, str]:
    """Return a recipe's words by key. One that names what the table lacks is left empty."""
    words = {}
    for key, text in _words(recipe):
        try:
            words[key] = Template(text).substitute(stand_ins)
        except KeyError:
            words[key] = ""
    return words


def _some_value(argument: Argument[Any]) -> object:
    """Return a value that sets an argument, to see whether it may be set at all."""
    value_type = argument.value_type
    if value_type.bare is not None:
        return value_type.bare
    if isinstance(value_type, Pairs):
        return {argument.key: 2}
    options = [option for option in value_type.options if option != NONE]
    if isinstance(value_type, ListOf):
        return tuple(options[:1])
    return options[-1] if options else 2
