"""Giving characters names that nobody else has."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import fold

_RESERVED_NAMES = ("party", "foes", "none", "fight", "table", "notes")
"""These mean something else where a line takes a name."""


def is_name_taken(view: View, name: str, but: Character | None = None) -> bool:
    """Return whether this is the name or alias of a character or bestiary entry, `but` aside."""
    holder = view.called(name)
    return holder is not None and holder is not but


def require_free_name(view: View, who: Character, name: str) -> None:
    """Refuse a name or an alias that is reserved, or that anyone else has."""
    if fold(name) in _RESERVED_NAMES:
        raise Refusal("name.reserved", name=name)
    if is_name_taken(view, name, but=who):
        raise Refusal("name.taken", name=name)


def rename(ctx: ActionContext, who: Character, name: str) -> None:
    """Give someone a name, or refuse one that is reserved or taken."""
    require_free_name(ctx, who, name)
    who.name = name


def numbered_names(view: View, name: str, count: int) -> list[str]:
    """Return names for copies, numbered on from the highest in use: Ghoul3 follows Ghoul2."""
    stem = fold(name)
    highest = 0
    for taken, _ in view.state.names():
        if fold(taken).startswith(stem):
            ending = fold(taken).removeprefix(stem)
            if ending.isdecimal():
                highest = max(highest, int(ending))
    # Reading each name refuses one that its number makes too long.
    return [
        Argument("name", NAME).read(f"{name}{highest + number}") for number in range(1, count + 1)
    ]
