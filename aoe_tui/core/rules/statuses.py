"""Giving, ending and counting down statuses. What each one does is its game's business."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import SecretStatusEnded, StatusEnded, StatusGiven
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Displayable, label, message
from aoe_tui.core.model.character import Character


@dataclass(frozen=True)
class StatusRule:
    japanese: str
    wound: bool = False
    """A wound counts injuries, not turns. They add up, and outlast the session."""


def find_status(rules: Mapping[str, StatusRule], typed: str, custom: Iterable[str] = ()) -> str:
    named = [(name, name) for name in rules] + [
        (rule.japanese, name) for name, rule in rules.items()
    ]
    return find(typed, named + [(name, name) for name in custom if name not in rules], "status")


def status_label(view: View, status: str) -> Displayable:
    return label("status", status) if status in view.game.statuses else status


def counted_label(view: View, status: str, count: int | None) -> Displayable:
    name = status_label(view, status)
    if count is None:
        return name
    return (
        message("count.some", status=name, count=count)
        if count
        else message("count.last", status=name)
    )


def status_labels(view: View, who: Character) -> list[Displayable]:
    return [counted_label(view, status, count) for status, count in sorted(who.statuses.items())]


def is_wound(view: View, status: str) -> bool:
    return status in view.game.statuses and view.game.statuses[status].wound


def give(ctx: ActionContext, who: Character, status: str, count: int | None) -> None:
    """Wounds add up. For any other status the larger count stands, and no count is the largest."""
    before = who.statuses.get(status, 0)
    if is_wound(ctx, status):
        count = (before or 0) + (count or 1)
    elif count is not None:
        count = None if before is None else max(before, count)
    who.statuses[status] = count
    ctx.emit(StatusGiven(who.ref, status, count))
    ctx.game.status_given(ctx, who, status)


def end(ctx: ActionContext, who: Character, status: str) -> None:
    del who.statuses[status]
    if status in who.gifts:
        ctx.emit(SecretStatusEnded(who.ref, status))
    else:
        ctx.emit(StatusEnded(who.ref, status))
    ctx.game.status_ended(ctx, who, status)


def clear_statuses(view: View, who: Character) -> list[str]:
    """Drop all but wounds, with none of the effects of their ending. Gives what was dropped."""
    dropped = sorted(status for status in who.statuses if not is_wound(view, status))
    for status in dropped:
        del who.statuses[status]
    return dropped


def count_down(ctx: ActionContext, who: Character) -> None:
    """As the holder's turn starts, a status with no turn left to cover ends."""
    for status, count in sorted(who.statuses.items()):
        if count is None or is_wound(ctx, status) or not who.has(status):
            continue
        if count:
            who.statuses[status] = count - 1
        else:
            end(ctx, who, status)
