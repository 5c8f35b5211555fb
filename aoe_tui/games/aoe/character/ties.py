"""Ties between characters: bonds, obeying, gifts that are due, and inheritance.

A tie is a `Who`, and holds on to its person by id. Its name is kept up to date for `show`, and is
all that is left once that person is removed.
"""

from collections.abc import Callable, Iterable

from msgspec import UNSET
from msgspec.structs import replace

from aoe_tui.api import Displayable, View, Who, fold
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

NO_SHEET = 0
"""The id in a tie to someone who is only a name, until a character of that name is added."""

_IDENTITY = ("name", "known_as", "kind", "hidden", "met")
"""The attributes that decide whether the players know someone, and by what name."""


def tie_named(view: View[Sheet], name: str) -> Who:
    """Return a tie to the character of this name or alias, or else to the bare name."""
    who = view.called(name)
    return who.ref if who else Who(NO_SHEET, name, "foe")


def ties_named(view: View[Sheet], names: Iterable[str], held: tuple[Who, ...]) -> tuple[Who, ...]:
    """Return a tie for each of these names. One that is `held` already stays with its person."""
    ties = {}
    for name in names:
        same_name = [tie for tie in held if fold(tie.name) == fold(name)]
        for tie in same_name or [tie_named(view, name)]:
            ties[tie.id, tie.name] = tie
    return tuple(ties.values())


def names_of(ties: Iterable[Who]) -> tuple[str, ...]:
    """Return the names in these ties, once each. Someone removed may have a namesake."""
    return tuple({fold(tie.name): tie.name for tie in ties}.values())


def person_in(view: View[Sheet], tie: Who) -> Actor | None:
    """Return whom a tie is to, or None if they have no sheet."""
    if tie.id == NO_SHEET:
        return view.called(tie.name)
    if tie.id in view.state.ids:
        return view.state.characters[tie.id]
    return None


def shown(view: View[Sheet], tie: Who) -> Displayable:
    """Return how a panel refers to the person in a tie."""
    who = person_in(view, tie)
    return who.ref if who else tie.name


def follow_names(view: View[Sheet], holders: Iterable[Actor]) -> None:
    """Give these characters' ties their people's present names, and attach any bare name."""

    def updated(tie: Who) -> Who:
        who = person_in(view, tie)
        if who is None or (who.id, who.name) == (tie.id, tie.name):
            return tie
        return who.ref

    for holder in holders:
        _change_ties(holder.sheet, updated)


def part_with(view: View[Sheet], leaving: Iterable[Actor]) -> None:
    """Leave each tie to these characters, who are being removed, as the players last knew it.

    The players go on reading such a tie, so it must not keep a name that was a secret.
    """
    last_known = {who.id: _as_players_know(view, who) for who in leaving}
    for holder in view.state.roster:
        _change_ties(holder.sheet, lambda tie: last_known.get(tie.id, tie))


def _as_players_know(view: View[Sheet], who: Actor) -> Who:
    """Return a reference to someone, with every secret change to who they are taken back."""
    for mask in reversed(view.state.masks):
        if mask.action in view.state.revealed or mask.path[:2] != ["characters", str(who.id)]:
            continue
        inner_path = mask.path[2:]
        if not inner_path and mask.before is UNSET:  # They were added in secret.
            who = replace(who, hidden=True)
        elif len(inner_path) == 1 and inner_path[0] in _IDENTITY:
            who = replace(who, **{str(inner_path[0]): mask.before})
    return replace(who.ref, name=who.known_as or who.name)


def _change_ties(sheet: Sheet, change: Callable[[Who], Who]) -> None:
    """Replace every tie on a sheet by what `change` makes of it."""
    sheet.bonds = tuple(map(change, sheet.bonds))
    sheet.gifts_due = tuple(map(change, sheet.gifts_due))
    sheet.tonight.bonded = tuple(map(change, sheet.tonight.bonded))
    if sheet.obeys:
        sheet.obeys = change(sheet.obeys)
    if sheet.heir:
        sheet.heir = change(sheet.heir)
    if sheet.forebear:
        sheet.forebear = change(sheet.forebear)
