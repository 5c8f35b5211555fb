"""Finding the installed games. Each is an entry point of the group `aoe_tui.games`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from aoe_tui.core.game import Game
from aoe_tui.core.messages import Refusal
from aoe_tui.games.validation import validate_game

GROUP = "aoe_tui.games"
DEFAULT_GAME = "aoe"
_LISTED_FIRST = (DEFAULT_GAME, "psychic", "verse", "noisyblue")


class BrokenGame(Refusal):
    """A game that is installed, and cannot be loaded."""


class Games(Mapping[str, Game]):
    """The games by name. Each is imported when it is first asked for, so a start pays for one."""

    def __getitem__(self, name: str) -> Game:
        """Return a game, or raise `BrokenGame` with the cause."""
        return _load(_entry_points()[name])

    def __contains__(self, name: object) -> bool:
        return name in _entry_points()

    def __iter__(self) -> Iterator[str]:
        return iter(_entry_points())

    def __len__(self) -> int:
        return len(_entry_points())

    def working(self) -> Iterator[Game]:
        """Yield every game that loads."""
        for name in self:
            try:
                yield self[name]
            except BrokenGame:
                continue


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """Return the entry points by name, in the order of listing. None can replace a built-in one."""
    found: dict[str, EntryPoint] = {}
    for point in entry_points(group=GROUP):
        if point.name not in found or _is_built_in(point):
            found[point.name] = point
    names = [name for name in _LISTED_FIRST if name in found]
    names += sorted(found.keys() - set(names))
    return {name: found[name] for name in names}


def _is_built_in(point: EntryPoint) -> bool:
    return point.value.startswith(f"{__package__}.")


@cache
def _load(point: EntryPoint) -> Game:
    try:
        game: Game = point.load()()
        if not _is_built_in(point):  # The tests validate those, which spares each start.
            validate_game(game, point.name)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BrokenGame("game.broken", name=point.name, source=point.value, cause=cause) from None
    return game


GAMES = Games()
