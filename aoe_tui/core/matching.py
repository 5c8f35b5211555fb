"""Matching what the GM typed to what they meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

from aoe_tui.core.messages import Message, Refusal, label, message
from aoe_tui.core.text import fold

T = TypeVar("T")

_MAX_LISTED = 14
_LONGEST_ECHO = 80


class UnknownName(Refusal):
    """Nothing has the name that was typed."""


def find(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The one that `typed` names, in full or by a unique prefix. `what` is a key under `unknown`."""
    named, wanted = list(named), fold(typed)
    starting: list[tuple[str, T]] = []
    for name, thing in named:
        if fold(name) == wanted:
            return thing
        if fold(name).startswith(wanted) and not any(_same(thing, other) for _, other in starting):
            starting.append((name, thing))
    if len(starting) == 1:
        return starting[0][1]
    if starting:
        raise Refusal(
            "name.ambiguous", typed=typed, names=[name for name, _ in starting][:_MAX_LISTED]
        )
    raise unknown_name(typed, [name for name, _ in named], what)


def unknown_name(typed: str, names: Iterable[str], what: str) -> Refusal:
    return UnknownName(
        "name.unknown",
        what=label("unknown", what),
        typed=typed[:_LONGEST_ECHO],
        hint=_nearest(typed, names),
    )


def _nearest(typed: str, names: Iterable[str]) -> Message:
    folded = {fold(name): name for name in names}
    wanted = fold(typed)
    near = get_close_matches(wanted[:_LONGEST_ECHO], folded) or [
        name for name in folded if name.startswith(wanted)
    ]
    if near:
        return message("name.nearest", names=[folded[name] for name in near][:_MAX_LISTED])
    if len(folded) > _MAX_LISTED:
        return message("name.some", names=list(folded.values())[:_MAX_LISTED])
    return message("name.all", names=list(folded.values())) if folded else message("name.nothing")


def _same(one: object, other: object) -> bool:
    """Whether two names lead to one thing. Two characters that are alike are still two."""
    return one == other if isinstance(one, int | str) else one is other
