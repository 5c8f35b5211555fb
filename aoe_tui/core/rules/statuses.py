"""Giving, ending and counting down statuses. What each one does is its game's business."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aoe_tui.core.context import Play, View
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Atom, label, say
from aoe_tui.core.model.character import Character


@dataclass(frozen=True)
class StatusRule:
    japanese: str
    wound: bool = False
    """A wound counts injuries, not turns. They add up, and outlast the session."""


def status_called(rules: Mapping[str, StatusRule], typed: str, custom: Iterable[str] = ()) -> str:
    named = [(name, name) for name in rules] + [(rule.japanese, name) for name, rule in rules.items()]
    return find(typed, named + [(name, name) for name in custom if name not in rules], "status")


def status_label(view: View, status: str) -> Atom:
    return label("status", status) if status in view.game.statuses else status


def counted_label(view: View, status: str, count: int | None) -> Atom:
    name = status_label(view, status)
    if count is None:
        return name
    return say("count.some", status=name, count=count) if count else say("count.last", status=name)


def held(view: View, who: Character) -> list[Atom]:
    return [counted_label(view, status, count) for status, count in sorted(who.statuses.items())]


def is_wound(view: View, status: str) -> bool:
    return status in view.game.statuses and view.game.statuses[status].wound


def give(p: Play, who: Character, status: str, count: int | None) -> None:
    """Wounds add up. For any other status the larger count stands, and no count is the largest."""
    before = who.statuses.get(status, 0)
    if is_wound(p, status):
        count = (before or 0) + (count or 1)
    elif count is not None:
        count = None if before is None else max(before, count)
    who.statuses[status] = count
    p.emit("condition.given", who=who, status=counted_label(p, status, count))
    p.game.status_given(p, who, status)


def end(p: Play, who: Character, status: str) -> None:
    del who.statuses[status]
    key = "condition.ended-unseen" if status in who.gifts else "condition.ended"
    p.emit(key, who=who, status=status_label(p, status))
    p.game.status_ended(p, who, status)


def shed(view: View, who: Character) -> list[str]:
    """Drop all but wounds, with none of the effects of their ending. Gives what was dropped."""
    dropped = sorted(status for status in who.statuses if not is_wound(view, status))
    for status in dropped:
        del who.statuses[status]
    return dropped


def count_down(p: Play, who: Character) -> None:
    """As the holder's turn starts, a status with no turn left to cover ends."""
    for status, count in sorted(who.statuses.items()):
        if count is None or is_wound(p, status) or not who.has(status):
            continue
        if count:
            who.statuses[status] = count - 1
        else:
            end(p, who, status)
