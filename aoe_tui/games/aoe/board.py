"""What this game keeps of the table as a whole: World HP."""

from typing import cast

from aoe_tui.api import Stored, View


class Board(Stored):
    """The part of a campaign's state that is on nobody's sheet."""

    world_limit: int | None = None
    """The world's HP (3.14-12), or None while the campaign does not play with that rule."""
    world: int = 0
    """The running sum of release totals, which counts towards `world_limit`."""
    world_after: list[int] = []
    """The running sum at the end of each session."""
    god_fell: bool = False
    """Whether a god was beaten in this session, which gives each PC the final choice."""


def board(view: View) -> Board:
    """Return the campaign's board, with this game's type."""
    return cast(Board, view.state.board)
