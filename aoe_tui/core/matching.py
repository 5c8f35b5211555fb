"""Matching what the GM typed to what they meant."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from types import MappingProxyType
from typing import TypeVar

from aoe_tui.core.messages import Displayable, Refusal, label, message
from aoe_tui.core.text import fold

T = TypeVar("T")

_MAX_LISTED = 14
"""How many names a refusal lists."""
_MAX_QUOTED_LENGTH = 80
"""How much of what was typed a refusal quotes."""


class UnknownName(Refusal):
    """Nothing has the name that was typed."""


def find(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """Return the thing that `typed` names, in full or by a prefix that fits no other.

    `named` pairs each name with its thing, and one thing may have several names. `what` is the
    catalogue key under `unknown` that says what kind of thing is meant.
    """
    candidates = list(named)
    wanted = fold(typed)
    # The things that it is a prefix of, and the first name that it fits of each.
    things: list[T] = []
    names: list[str] = []
    for name, thing in candidates:
        folded = fold(name)
        if folded == wanted:
            return thing
        if folded.startswith(wanted) and not _is_among(thing, things):
            names.append(name)
            things.append(thing)
    if len(things) == 1:
        return things[0]
    if things:
        raise Refusal("name.ambiguous", typed=typed, names=names[:_MAX_LISTED])
    raise unknown_name(typed, [name for name, _ in candidates], what)


def unknown_name(
    typed: str,
    names: Iterable[str],
    what: str,
    *,
    shown: Callable[[str], Displayable] = str,
    spellings: Mapping[str, str] = MappingProxyType({}),
) -> Refusal:
    """Return the refusal of a name that is none of `names`. `what` is as for `find`.

    `shown` gives how a name is suggested. `spellings` maps other ways to type a name to that name.
    """
    by_folded = {fold(name): name for name in names}
    for spelling, name in spellings.items():
        by_folded.setdefault(spelling, name)
    key, suggested = _suggestions(fold(typed), by_folded)
    return UnknownName(
        "name.unknown",
        what=label("unknown", what),
        typed=typed[:_MAX_QUOTED_LENGTH],
        hint=message(key, names=[shown(name) for name in suggested[:_MAX_LISTED]]),
    )


def _suggestions(wanted: str, by_folded: Mapping[str, str]) -> tuple[str, list[str]]:
    """Return the names close to what was typed, or else all, with the key that introduces them."""
    close = get_close_matches(wanted[:_MAX_QUOTED_LENGTH], by_folded)
    if not close:
        close = [folded for folded in by_folded if folded.startswith(wanted)]
    if close:
        return "name.nearest", list(dict.fromkeys(by_folded[folded] for folded in close))
    known = list(dict.fromkeys(by_folded.values()))
    if not known:
        return "name.nothing", []
    return "name.some" if len(known) > _MAX_LISTED else "name.all", known


def _is_among(thing: T, others: list[T]) -> bool:
    """Return whether this very thing is in a list. Two characters that are alike are still two."""
    if isinstance(thing, int | str):
        return thing in others
    return any(thing is other for other in others)
