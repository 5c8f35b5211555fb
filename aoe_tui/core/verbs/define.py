"""`define`: a status of the table's own, which works as a passive skill of whoever has it."""

from copy import copy
from typing import Any

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.skills import DefinitionDropped, StatusDefined
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, not_on_form
from aoe_tui.core.grammar.value_types import NAME, NONE
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.amounts import unknown_references
from aoe_tui.core.rules.skills.summons import all_abilities
from aoe_tui.core.rules.skills.validation import resolve_names
from aoe_tui.core.sheets.ability_form import USUAL_KEYS, AbilityForm, attribute_of
from aoe_tui.core.sheets.collections import DROP, SheetCollection, started_on
from aoe_tui.core.text import fold

MAX_DEFINITIONS = 200

_SKILL_KEYS = ("passive", "used")
"""The shared words of a skill that a status has no use for."""

_CHECK_KEYS = ("for", "mod", "extra-rd", "up")
"""The words that a status takes although they are a game's own, if the game has them."""


def _prefill_names(view: View, command: Command) -> Prefill:
    return Prefill(choices=[Choice(name) for name in statuses.defined_names(view)])


STATUS_NAME = Argument("name", NAME, "slot", required=True, topic="defined", prefill=_prefill_names)


def definition_called(view: View, name: str) -> NamedEffects | None:
    """Return the table's status with this whole name, if there is one."""
    for definition in view.state.definitions:
        if fold(definition.name) == fold(name):
            found: NamedEffects = definition
            return found
    return None


def verbs(game: Game) -> list[Verb]:
    """Return `define`, or nothing for a game whose skills have no moments."""
    definer = definer_of(game)
    return [definer.verb] if definer else []


def definer_of(game: Game) -> "Definer | None":
    """Return what defines statuses with the words of a game's skills, if it has such."""
    for collection in game.collections:
        if collection.name == "skill" and "when" in [word.key for word in collection.arguments]:
            return Definer(game, collection)
    return None


class Definer(Struct, frozen=True):
    """The verb `define`, for one game."""

    game: Game
    skills: SheetCollection[Any]

    @property
    def words(self) -> list[Argument[Any]]:
        """The words of a skill that a status takes."""
        return [
            argument
            for argument in self.skills.arguments
            if argument.key not in _SKILL_KEYS
            and (
                argument.key in _CHECK_KEYS
                or attribute_of(argument) in NamedEffects.__struct_fields__
            )
        ]

    @property
    def verb(self) -> Verb:
        """The verb. `passive` may be typed, though a status always is."""
        [passive] = [argument for argument in self.skills.arguments if argument.key == "passive"]
        arguments = (
            STATUS_NAME,
            *map(self._with_current_value, self.words),
            passive.with_prefill(not_on_form),
            DROP.with_prefill(self._prefill_drop),
        )
        guide = AbilityForm(
            "define", self.words, self._starting_point, _is_new, lambda view, command: None
        )
        return Verb("define", arguments, self._run, usual=USUAL_KEYS, guide=guide)

    def command(self, definition: NamedEffects) -> Command:
        """Return the command that makes this status."""
        defaults = self.skills.values(self._new(definition.name))
        values = self.skills.values(definition)
        changed = {key: value for key, value in values.items() if value != defaults[key]}
        return Command("define", {STATUS_NAME.key: definition.name, **changed})

    def _new(self, name: str) -> NamedEffects:
        return self.game.skill(name=name, passive=True)

    def _starting_point(self, view: View, command: Command) -> NamedEffects:
        name = command.get(STATUS_NAME, "")
        return definition_called(view, name) or self._new(name)

    def _run(self, ctx: ActionContext, command: Command) -> None:
        ctx.skills_changed()
        if command.get(DROP):
            _drop(ctx, command[STATUS_NAME])
            return
        before = definition_called(ctx, command[STATUS_NAME])
        after = self.skills.changed(self._starting_point(ctx, command), command.values)
        after.passive = True
        self.skills.require_sense(after)
        definitions = ctx.state.definitions
        if before:
            definitions[definitions.index(before)] = after
        else:
            _require_room_for(ctx, after.name)
            definitions.append(after)
            _respell_held(ctx, after.name)
        holder = self._someone_to_hold(ctx, after)
        self.skills.validate(ctx, self._nobody(), None, copy(after))
        resolve_names(ctx, holder, after, before)
        ctx.emit(StatusDefined(after.name))

    def _nobody(self) -> Character:
        return Character(0, "", "enemy", self.game.sheet())

    def _someone_to_hold(self, view: View, definition: NamedEffects) -> Character:
        """Return the sheet that has the most of what a status refers to. Anyone may be given it."""

        def unknown_count(who: Character) -> int:
            return sum(len(unknown_references(view, who, text)) for _, text in expressions)

        expressions = definition.expressions
        if not unknown_count(self._nobody()):
            return self._nobody()
        return min([self._nobody(), *view.state.everyone], key=unknown_count)

    def _prefill_drop(self, view: View, command: Command) -> Prefill | None:
        return None if _is_new(view, command) else Prefill(folded=False)

    def _with_current_value(self, argument: Argument[Any]) -> Argument[Any]:
        def prefill(view: View, command: Command) -> Prefill:
            declared = argument.prefill(view, command) or Prefill()
            thing = self._starting_point(view, command)
            return started_on(declared, argument, thing, self._new(""))

        return argument.with_prefill(prefill)


def _is_new(view: View, command: Command) -> bool:
    return definition_called(view, command.get(STATUS_NAME, "")) is None


def _require_room_for(view: View, name: str) -> None:
    """Refuse the name of one of the game's statuses, and one definition too many."""
    if fold(name) == NONE or statuses.status_named(view, name):
        raise Refusal("name.taken", name=name)
    if ":" in fold(name):
        raise Refusal("define.colon", name=name)
    if len(view.state.definitions) >= MAX_DEFINITIONS:
        raise Refusal("define.full", most=MAX_DEFINITIONS)


def _respell_held(view: View, name: str) -> None:
    """Spell a new definition's name its way, wherever it was a custom status until now."""

    def respelt(status: str) -> str:
        return name if fold(status) == fold(name) else status

    for who in view.state.everyone:
        who.inflicted = tuple(sorted({respelt(held) for held in who.inflicted if who.has(held)}))
        who.statuses = {respelt(status): count for status, count in who.statuses.items()}
    for ability in all_abilities(view):
        ability.gives = {respelt(status): count for status, count in ability.gives.items()}
        ability.cures = tuple(map(respelt, ability.cures))


def _drop(ctx: ActionContext, typed: str) -> None:
    """Drop a definition. Whoever has the status keeps it, as one that only counts down."""
    named = [(definition.name, definition) for definition in ctx.state.definitions]
    definition = find(typed, named, "defined")
    ctx.state.definitions.remove(definition)
    ctx.emit(DefinitionDropped(definition.name))
