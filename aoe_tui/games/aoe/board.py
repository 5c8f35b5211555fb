"""What this game keeps of the table as a whole."""

from typing import cast

from aoe_tui.api import Stored, View


class Scene(Stored):
    members: list[int]
    title: str = ""
    sealed: bool = False


class Board(Stored):
    scene: Scene | None = None
    world_limit: int | None = None
    """None while the campaign does not play with World HP."""
    world: int = 0
    world_after: list[int] = []
    """The running sum at the end of each session."""
    god_fell: bool = False


def board(view: View) -> Board:
    return cast(Board, view.state.board)
