"""The games that a campaign can play."""

from aoe_tui.core.game import Game
from aoe_tui.games.aoe.game import ActOfEverything
from aoe_tui.games.noisyblue.game import NoisyBlue
from aoe_tui.games.psychic.game import PsychicGame
from aoe_tui.games.verse.game import VerseWorld

GAMES: dict[str, Game] = {
    game.name: game for game in (ActOfEverything(), PsychicGame(), VerseWorld(), NoisyBlue())
}
DEFAULT_GAME = next(iter(GAMES))
