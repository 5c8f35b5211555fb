"""What a player's seat may put in an argument. An argument that declares none is the GM's alone."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from aoe_tui.core.context import View
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character


class Player(NamedTuple):
    """The player at a seat, for whom names are looked up."""

    view: View
    """The table as they know it."""
    pc: Character
    name_of: Callable[[Character], str]
    """Gives the whole name to pass on for someone of that view."""


def _as_typed(player: Player, value: Any) -> Any:
    return value


class SeatWord(Struct, frozen=True):
    """Says that a seat may give an argument, and how its value is read."""

    resolve: Callable[[Player, Any], Any] = _as_typed
    """Refuses a value, or gives it with each name in full, so that none can match a secret."""
    only: Literal["own-dice", "odds"] | None = None
    """Whether it is only for a player who rolls their own dice, or only for `odds` and `advise`."""
    is_actor: bool = False
    """Whether it says who acts. Left out, it is resolved from None."""


def require_own_pc(player: Player, name: str) -> None:
    """Refuse any name but that of the player's own PC."""
    if player.view.who(name) is not player.pc:
        raise Refusal("seat.only-self", who=player.pc)


def _own_pc(player: Player, name: str | None) -> str:
    if name is not None:
        require_own_pc(player, name)
    return player.name_of(player.pc)


def _own_pc_alone(player: Player, names: tuple[str, ...] | None) -> tuple[str, ...]:
    if names and player.view.find_group(names) != [player.pc]:
        raise Refusal("seat.only-self", who=player.pc)
    return (player.name_of(player.pc),)


def _known_people(player: Player, names: str | tuple[str, ...]) -> str | tuple[str, ...]:
    if isinstance(names, str):
        return player.name_of(player.view.who(names))
    return tuple(map(player.name_of, player.view.find_group(names))) if names else ()


def _own_abilities(player: Player, names: str | tuple[str, ...] | None) -> object:
    if names is None:
        return None
    if isinstance(names, tuple):
        return tuple(_own_abilities(player, name) for name in names)
    owned = [ability.name for ability in player.view.abilities_of(player.pc)]
    return find(names, zip(owned, owned, strict=True), "ability")


AS_TYPED = SeatWord()
"""A choice that names nobody and nothing, such as a stat or a number of convergences."""
OWN_DICE = SeatWord(only="own-dice")
IN_ODDS = SeatWord(only="odds")
OWN_PC = SeatWord(_own_pc, is_actor=True)
OWN_PC_ALONE = SeatWord(_own_pc_alone, is_actor=True)
"""For an argument that takes several actors."""
KNOWN_PEOPLE = SeatWord(_known_people)
OWN_ABILITIES = SeatWord(_own_abilities)
"""One or several of the PC's skills and items."""
