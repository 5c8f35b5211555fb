"""A sheet's lists of named things, such as skills and items, and the verb that edits each list."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Generic, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import AbilityAdded, AbilityChanged, AbilityDropped
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import HOLDER, WHO
from aoe_tui.core.grammar.value_types import FLAG, NAME, NONE
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.skills.validation import first_misfit, resolve_names
from aoe_tui.core.sheets.ability_form import USUAL_KEYS, AbilityForm, attribute_of, with_values
from aoe_tui.core.text import fold

R = TypeVar("R", bound=NamedEffects)

DROP = Argument("drop", FLAG)
COPY = Argument("from", NAME, topic="model")
RENAME = Argument("name", NAME, topic="rename")


def _allow_any_change(ctx: ActionContext, who: Character, before: object, after: object) -> None:
    pass


def _adopt_unchanged(who: Character, thing: R) -> R:
    return thing


class SheetCollection(Struct, Generic[R], frozen=True):
    """One kind of named thing that a sheet keeps a list of, such as its skills."""

    name: str
    """What one of the things is called. It is also the name of the verb that edits them."""
    arguments: Sequence[Argument[Any]]
    """One for each attribute of a thing.

    The form starts each on the thing's value. The argument's own prefill only lists the choices,
    and says whether the form shows it.
    """
    attribute: str
    """The sheet's list that holds the things, and their key in the result of `show`."""
    new: Callable[[Character, str], R]
    """Makes a thing with default values, given its owner and its name."""
    validate: Callable[[ActionContext, Character, R | None, R | None], None] = _allow_any_change
    """Refuses or completes a change, given the thing before and after it.

    The first is None for a thing that is added, and the second for one that is dropped.
    """
    adopt: Callable[[Character, R], R] = _adopt_unchanged
    """Fits a copy of someone else's thing to its new owner."""
    usual: Sequence[str] = ()
    """The keys that its form opens with, before the shared ones. Unless given, its first two."""

    def of(self, who: Character) -> list[R]:
        """Return the character's own list of these things, not a copy."""
        things: list[R] = getattr(who.sheet, self.attribute)
        return things

    def find(self, who: Character, name: str) -> R:
        """Return their thing with this name or a unique prefix of it, or refuse."""
        return find(name, ((thing.name, thing) for thing in self.of(who)), self.name)

    def called(self, who: Character, name: str) -> R | None:
        """Return their thing with this whole name, if they have one."""
        for thing in self.of(who):
            if fold(thing.name) == fold(name):
                return thing
        return None

    def changed(self, thing: R, values: Mapping[str, object]) -> R:
        """Return a copy of a thing with these values. A key that it lacks is passed over."""
        return with_values(self.arguments, thing, values)

    def put(self, ctx: ActionContext, who: Character, before: R | None, after: R | None) -> None:
        """Add, replace or drop one of their things, under the game's rules. This logs nothing.

        `before` is None for a thing that is added, and `after` for one that is dropped.
        """
        ctx.skills_changed()
        things = self.of(who)
        if after is None:
            assert before is not None
            self.validate(ctx, who, before, None)
            things.remove(before)
            return
        _require_free_name(after.name, [other for other in things if other is not before])
        if before is None:
            things.append(after)
        else:
            things[things.index(before)] = after
        self.validate(ctx, who, before, after)

    def require_sense(self, thing: R) -> None:
        """Refuse a thing with a word that does not go with its others, and name that word."""
        if misfit := first_misfit(thing):
            self.refuse_word(thing, *misfit)

    def refuse_word(self, thing: R, key: str, reason: Message) -> NoReturn:
        """Refuse one of a thing's words, and quote it as it is typed."""
        [argument] = [argument for argument in self.arguments if argument.key == key]
        value = self.values(thing)[key]
        word = key if value is True else f"{key}={argument.value_type.write(value)}"
        raise Refusal("value.bad", key=word, reason=reason)

    def add(self, who: Character, thing: R) -> None:
        """Give them a thing, without validating or logging it. Refuse a name that is taken."""
        _require_free_name(thing.name, self.of(who))
        self.of(who).append(thing)

    def report(self, who: Character) -> Result:
        """Return the values of each of their things by its name, for `show`."""
        return {thing.name: self.values(thing) for thing in self.of(who)}

    def command(self, who: Character, thing: R) -> Command:
        """Return the command that adds this thing. It leaves out values that are the default."""
        defaults = self.values(self.new(who, thing.name))
        values = {key: value for key, value in self.values(thing).items() if value != defaults[key]}
        return Command(self.name, {WHO.key: who.name, self.name: thing.name, **values})

    def values(self, thing: R) -> dict[str, Any]:
        """Return a thing's values by the keys of their arguments."""
        return {argument.key: getattr(thing, attribute_of(argument)) for argument in self.arguments}

    # The verb.

    @property
    def verb(self) -> Verb:
        """The verb that adds, changes, copies, renames and drops these things."""
        arguments = (
            HOLDER,
            self._name_argument,
            COPY.with_prefill(self._prefill_other_owners),
            *(self._with_current_value(argument) for argument in self.arguments),
            RENAME.with_prefill(self._prefill_rename),
            DROP.with_prefill(self._prefill_drop),
        )
        own_keys = self.usual or [argument.key for argument in self.arguments[:2]]
        guide = AbilityForm(self.name, self.arguments, self._starting_point, self._is_new, _holder)
        return Verb(self.name, arguments, self._run, usual=(*own_keys, *USUAL_KEYS), guide=guide)

    @property
    def _name_argument(self) -> Argument[str]:
        """The argument that says which thing the verb is about."""
        topic = f"{self.name}-name"
        return Argument(
            self.name, NAME, "slot", required=True, topic=topic, prefill=self._prefill_names
        )

    def _run(self, ctx: ActionContext, command: Command) -> None:
        who = ctx.sheet(command[WHO])
        if command.get(DROP):
            self._drop(ctx, who, self.find(who, command[self._name_argument]))
        else:
            self._add_or_change(ctx, who, command)

    def _drop(self, ctx: ActionContext, who: Character, thing: R) -> None:
        self.put(ctx, who, thing, None)
        ctx.emit(AbilityDropped(who.ref, self.name, name=thing.name))

    def _add_or_change(self, ctx: ActionContext, who: Character, command: Command) -> None:
        before = self._owned(ctx, command)
        after = self.changed(self._starting_point(ctx, command), command.values)
        after.name = command.get(RENAME, after.name)
        self.require_sense(after)
        self.put(ctx, who, before, after)
        resolve_names(ctx, who, after, before)
        if before is None:
            ctx.emit(AbilityAdded(who.ref, self.name, name=after.name))
        else:
            ctx.emit(AbilityChanged(who.ref, self.name, name=after.name))

    def _starting_point(self, view: View, command: Command) -> R:
        """Return what the command changes: a copy of another's thing, their own, or a new one."""
        who = view.sheet(command[WHO])
        name = command.get(self._name_argument, "")
        if COPY in command:
            original = self.find(view.sheet(command[COPY]), name)
            return self.adopt(who, copy(original))
        if owned := self._owned(view, command):
            return owned
        return self.new(who, name)

    def _owned(self, view: View, command: Command) -> R | None:
        """Return the thing that the command names, if its character has it already.

        Only the whole name counts. With a prefix, a new thing could overwrite an old one.
        """
        return self.called(view.sheet(command[WHO]), command.get(self._name_argument, ""))

    # The verb's form.

    def _prefill_names(self, view: View, command: Command) -> Prefill:
        """List the names of their own things, and then those of everyone else's."""
        names: list[str] = []
        for who in (view.sheet(command[WHO]), *view.state.everyone):
            names += [thing.name for thing in self.of(who)]
        return Prefill(choices=[Choice(name) for name in dict.fromkeys(names)])

    def _prefill_other_owners(self, view: View, command: Command) -> Prefill | None:
        """List the others who have a thing of this name to copy."""
        who = view.sheet(command[WHO])
        name = command[self._name_argument]
        owners = []
        for other in view.state.everyone:
            if other is not who and self.called(other, name):
                owners.append(Choice(other.name))
        return Prefill(choices=owners, folded=False) if owners else None

    def _prefill_rename(self, view: View, command: Command) -> Prefill | None:
        return Prefill() if self._owned(view, command) else None

    def _prefill_drop(self, view: View, command: Command) -> Prefill | None:
        return Prefill(folded=False) if self._owned(view, command) else None

    def _is_new(self, view: View, command: Command) -> bool:
        return COPY not in command and self._owned(view, command) is None

    def _with_current_value(self, argument: Argument[Any]) -> Argument[Any]:
        """Return the argument with a prefill that starts on the thing's value for it."""

        def prefill(view: View, command: Command) -> Prefill | None:
            declared = argument.prefill(view, command)
            if declared is None:
                return None
            blank = self.new(view.sheet(command[WHO]), "")
            return started_on(declared, argument, self._starting_point(view, command), blank)

        return argument.with_prefill(prefill)


def started_on(
    declared: Prefill, argument: Argument[Any], thing: NamedEffects, blank: NamedEffects
) -> Prefill:
    """Return a prefill with a thing's value. It stays in view if a blank thing has another."""
    value = getattr(thing, attribute_of(argument))
    if value == getattr(blank, attribute_of(argument)):
        return replace(declared, value=value)
    return replace(declared, value=value, folded=False)


def _holder(view: View, command: Command) -> Character:
    return view.sheet(command[WHO])


def _require_free_name(name: str, others: Sequence[NamedEffects]) -> None:
    """Refuse the name of another thing, and `none`, which stands for no thing at all."""
    taken = [fold(other.name) for other in others]
    if fold(name) == NONE or fold(name) in taken:
        raise Refusal("name.taken", name=name)
