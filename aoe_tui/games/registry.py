"""Finding the installed games. Each is an entry point of the group `aoe_tui.games`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from aoe_tui.core.game import Game
from aoe_tui.core.messages import Refusal

GROUP = "aoe_tui.games"
DEFAULT_GAME = "aoe"
BUILT_IN = {
    "aoe": "aoe_tui.games.aoe.game:ActOfEverything",
    "psychic": "aoe_tui.games.psychic.game:PsychicGame",
    "verse": "aoe_tui.games.verse.game:VerseWorld",
    "noisyblue": "aoe_tui.games.noisyblue.game:NoisyBlue",
}
"""Our own entry points, so that opening one of them need not search every installed package."""


class BrokenGame(Refusal):
    """A game that is installed, and cannot be loaded."""


class Games(Mapping[str, Game]):
    """The games by name. Each is imported when it is first asked for, so a start pays for one."""

    def __getitem__(self, name: str) -> Game:
        """Return a game, or raise `BrokenGame` with the cause."""
        return _load(name)

    def __contains__(self, name: object) -> bool:
        return name in BUILT_IN or name in _sources()

    def __iter__(self) -> Iterator[str]:
        return iter(_sources())

    def __len__(self) -> int:
        return len(_sources())

    def working(self) -> Iterator[Game]:
        """Yield every game that loads."""
        for name in self:
            try:
                yield self[name]
            except BrokenGame:
                continue


@cache
def _sources() -> dict[str, str]:
    """Return where each game's class is, in the order of listing. None replaces a built-in one."""
    from importlib.metadata import entry_points

    sources = dict(BUILT_IN)
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        sources.setdefault(point.name, point.value)
    return sources


@cache
def _load(name: str) -> Game:
    source = BUILT_IN.get(name) or _sources()[name]
    try:
        return _make_built_in(source) if name in BUILT_IN else _make_plug_in(name, source)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BrokenGame("game.broken", name=name, source=source, cause=cause) from None


def _make_built_in(source: str) -> Game:
    """Make one of our own games. The tests validate those, which spares each start."""
    module, _, class_name = source.partition(":")
    game: Game = getattr(import_module(module), class_name)()
    return game


def _make_plug_in(name: str, source: str) -> Game:
    from importlib.metadata import EntryPoint

    from aoe_tui.games.validation import validate_game

    game: Game = EntryPoint(name, source, GROUP).load()()
    validate_game(game, name)
    return game


GAMES = Games()
