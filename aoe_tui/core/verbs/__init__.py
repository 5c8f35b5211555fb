"""The verbs that every game has."""

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.words import Verb
from aoe_tui.core.verbs import encounters, extras, fight, health, moves, roll, roster, session, show, tables


def common_verbs(game: Game) -> list[Verb]:
    return [
        *roster.verbs(game),
        *(shelf.verb for shelf in game.shelves),
        show.SHOW,
        *fight.VERBS,
        *encounters.VERBS,
        *moves.VERBS,
        *health.VERBS,
        *extras.VERBS,
        roll.ROLL,
        tables.TABLE,
        *session.VERBS,
    ]
