"""What skills name outside themselves: statuses, bestiary entries, and values of the sheet."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.amounts import OTHER, references_in, unknown_references
from aoe_tui.core.rules.skills.validation import unfit_to_become
from aoe_tui.core.rules.statuses import status_named
from aoe_tui.core.text import fold


class Needs(NamedTuple):
    """What has to be in a campaign for some characters' skills, items and statuses to work."""

    definitions: list[NamedEffects]
    entries: list[Character]
    """The bestiary entries, other than those characters themselves."""


def needs_of(view: View, group: Iterable[Character], *, through_entries: bool = True) -> Needs:
    """Return what these characters need, and what that needs in turn, in the campaign's order.

    Without `through_entries`, what an entry needs is not followed.
    """
    characters = list(group)
    unvisited = {fold(definition.name): definition for definition in view.state.definitions}
    seen_ids = {who.id for who in characters}
    entries = []
    abilities = [ability for who in characters for ability in _abilities_of(view, who)]
    while abilities:
        ability = abilities.pop()
        for name in _possible_statuses(ability):
            if definition := unvisited.pop(fold(name), None):
                abilities.append(definition)
        for name in _entry_names(ability):
            entry = view.entry_called(name)
            if entry and entry.id not in seen_ids:
                seen_ids.add(entry.id)
                entries.append(entry)
                if through_entries:
                    abilities += _abilities_of(view, entry)
    definitions = [one for one in view.state.definitions if fold(one.name) not in unvisited]
    return Needs(definitions, sorted(entries, key=lambda entry: entry.id))


def needs_force(view: View, who: Character, ability: NamedEffects) -> bool:
    """Return whether entering a skill takes `force`, since it names something that is not there.

    `who` is its holder as they are once it is entered. Other people's skills count for nothing.
    """
    statuses = (*ability.gives, *ability.cures)
    if view.game.statuses and not all(status_named(view, name) for name in statuses):
        return True
    for name in _entry_names(ability):
        entry = view.entry_called(name)
        if entry is None or (name == ability.becomes and unfit_to_become(view, who, entry)):
            return True
    for _, text in ability.expressions:
        for name in unknown_references(view, who, text):
            if not _gives(view, who, name):
                return True
    return False


def _gives(view: View, who: Character, status: str) -> bool:
    return any(fold(status) in map(fold, ability.gives) for ability in view.abilities_of(who))


def _abilities_of(view: View, who: Character) -> list[NamedEffects]:
    """Return their skills and items, and a stand-in that names each of their statuses."""
    abilities = [thing for collection in view.game.collections for thing in collection.of(who)]
    return [*abilities, NamedEffects(gives=who.statuses)]


def _possible_statuses(ability: NamedEffects) -> Iterator[str]:
    """Yield the statuses that it gives or cures, and its references, which may be to statuses."""
    yield from ability.gives
    yield from ability.cures
    for _, text in ability.expressions:
        for name in references_in(text):
            yield fold(name).removeprefix(OTHER)


def _entry_names(ability: NamedEffects) -> list[str]:
    return [name for name in (ability.summon, ability.becomes) if name]
