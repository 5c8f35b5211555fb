"""A game's whole grammar: the verbs that every game has, and its own."""

from functools import cache

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Grammar, Verb, empty_prefill
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.verbs import (
    encounters,
    extras,
    fight,
    health,
    moves,
    roll,
    roster,
    session,
    show,
    tables,
)


@cache
def grammar_of(game: Game) -> Grammar:
    """A game's verb takes the place of the common one of the same name."""
    return {verb.name: _completed(verb) for verb in (*common_verbs(game), *game.verbs)}


def _completed(verb: Verb) -> Verb:
    """Any action may set off a roll or meet an objection. Free text takes only its own keys."""
    if verb.query:
        return verb
    if any(argument.place == "rest" for argument in verb.arguments):
        return verb.adding(SECRET)
    return verb.adding(
        DICE.with_prefill(empty_prefill) if verb.rolls else DICE, AUTO, FORCE, SECRET, WHY
    )


def common_verbs(game: Game) -> list[Verb]:
    return [
        *roster.verbs(game),
        *(collection.verb for collection in game.collections),
        show.show_verb(lambda command: format_command(grammar_of(game), command)),
        *fight.VERBS,
        *encounters.VERBS,
        *moves.VERBS,
        *health.VERBS,
        *extras.VERBS,
        roll.ROLL,
        tables.TABLE,
        *session.VERBS,
    ]
