"""The games that a campaign can play."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from aoe_tui.core.game import Game

_CLASSES = {
    "aoe": "ActOfEverything",
    "psychic": "PsychicGame",
    "verse": "VerseWorld",
    "noisyblue": "NoisyBlue",
}


@cache
def _loaded(name: str) -> Game:
    game: Game = resolve_name(f"aoe_tui.games.{name}.game:{_CLASSES[name]}")()
    return game


class _Games(Mapping[str, Game]):
    """Each is imported when it is first asked for, so that a start pays for one."""

    def __getitem__(self, name: str) -> Game:
        return _loaded(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


GAMES = _Games()
DEFAULT_GAME = next(iter(GAMES))
