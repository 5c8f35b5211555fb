"""Giving, ending and counting down statuses. What each one does is up to its game."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import StatusEnded, StatusGiven, StatusInflicted
from aoe_tui.core.matching import UnknownName, find, unknown_name
from aoe_tui.core.messages import Displayable, label, message, typeable
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import fold

MAX_TURNS = 1000
"""The highest count that can be typed for a status."""


class StatusRule(Struct, frozen=True):
    """What the core needs to know about one of a game's statuses."""

    japanese: str
    """Its Japanese name, which can be typed in place of its key."""
    wound: bool = False
    """A wound counts injuries, not turns. They add up, and outlast the session."""
    helpful: bool = False
    """Whether it is good to have. Any other status counts as harmful."""


def find_status(rules: Mapping[str, StatusRule], typed: str, custom: Iterable[str] = ()) -> str:
    """Return the status that was typed: one of the game's, in either language, or of `custom`."""

    def shown(status: str) -> Displayable:
        return typeable(status, label("status", status)) if status in rules else status

    named = [(status, status) for status in rules]
    named += [(rule.japanese, status) for status, rule in rules.items()]
    named += [(status, status) for status in custom if status not in rules]
    try:
        return find(typed, named, "status")
    except UnknownName:
        names = [status for _, status in named]
        spellings = {fold(name): status for name, status in named}
        raise unknown_name(typed, names, "status", shown=shown, spellings=spellings) from None


def defined_names(view: View) -> list[str]:
    """Return the names of the table's own statuses."""
    return [definition.name for definition in view.state.definitions]


def status_named(view: View, name: str, custom: Iterable[str] = ()) -> str | None:
    """Return the status with this whole name: the game's, a defined one, or one of `custom`."""
    known = {fold(status): status for status in (*custom, *defined_names(view))}
    for status, rule in view.game.statuses.items():
        known[fold(status)] = status
        known[fold(rule.japanese)] = status
    return known.get(fold(name))


def status_label(view: View, status: str) -> Displayable:
    """Return a status's name for display. One that the GM made up is shown as it was typed."""
    return label("status", status) if status in view.game.statuses else status


def counted_label(view: View, status: str, count: int | None) -> Displayable:
    """Return a status's name with its count, if it has one. A count of 0 is its last turn."""
    name = status_label(view, status)
    if count is None:
        return name
    if count == 0:
        return message("count.last", status=name)
    return message("count.some", status=name, count=count)


def status_labels(view: View, who: Character) -> list[Displayable]:
    """Return the name and count of each status that they have."""
    return [counted_label(view, status, count) for status, count in sorted(who.statuses.items())]


def is_wound(view: View, status: str) -> bool:
    """Return whether the game counts this status as a wound."""
    return status in view.game.statuses and view.game.statuses[status].wound


def give(
    ctx: ActionContext, who: Character, status: str, count: int | None, by: Character | None = None
) -> None:
    """Give a status for `count` turns or, with None, until it is cured. `by` is who causes it.

    If they have it already, wounds add up. For any other status the longer duration stands.
    """
    before = who.statuses.get(status, 0)
    if is_wound(ctx, status):
        wounds = 0 if before is None else before
        count = wounds + (count or 1)
    elif before is None or count is None:
        count = None
    else:
        count = max(before, count)
    known = [name for name in who.inflicted if who.has(name)]
    who.statuses[status] = count
    if status not in ctx.game.statuses:
        who.status_uses.pop(status, None)
        ctx.skills_changed()
    if by and by.ref.seen == "party" and who.side == "foes":
        who.inflicted = tuple(sorted({*known, status}))
        ctx.emit(StatusInflicted(who.ref, status, count))
    else:
        who.inflicted = tuple(known)
        ctx.emit(StatusGiven(who.ref, status, count))
    ctx.game.status_given(ctx, who, status)


def end(ctx: ActionContext, who: Character, status: str) -> None:
    """End a status that they have."""
    del who.statuses[status]
    who.status_uses.pop(status, None)
    ctx.emit(StatusEnded(who.ref, status))
    ctx.game.status_ended(ctx, who, status)


def passing_statuses(view: View, who: Character) -> list[str]:
    """Return all their statuses but wounds."""
    return sorted(status for status in who.statuses if not is_wound(view, status))


def clear_statuses(view: View, who: Character) -> list[str]:
    """Drop all statuses but wounds, and return them. This logs nothing and calls no hook."""
    dropped = passing_statuses(view, who)
    for status in dropped:
        del who.statuses[status]
        who.status_uses.pop(status, None)
    return dropped


def count_up(view: View, who: Character) -> None:
    """Give each timed status back the turn that `count_down` took. One that ended stays ended."""
    for status, count in who.statuses.items():
        if count is not None and not is_wound(view, status):
            who.statuses[status] = min(count + 1, MAX_TURNS)


def count_down(ctx: ActionContext, who: Character) -> None:
    """Take a turn off each timed status as its holder's turn starts, and end any with none left."""
    for status, count in sorted(who.statuses.items()):
        if count is None or is_wound(ctx, status):
            continue
        if not who.has(status):  # The end of an earlier status may have removed it.
            continue
        if count:
            who.statuses[status] = count - 1
        else:
            end(ctx, who, status)
