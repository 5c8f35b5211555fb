"""The games that a campaign can play."""

from aoe_tui.core.game import Game
from aoe_tui.games.aoe.game import ActOfEverything

GAMES: dict[str, Game] = {game.name: game for game in (ActOfEverything(),)}
DEFAULT_GAME = next(iter(GAMES))
