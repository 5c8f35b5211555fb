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
    give,
    health,
    initiative,
    moves,
    remove,
    roll,
    roster,
    session,
    show,
    tables,
)


@cache
def grammar_of(game: Game) -> Grammar:
    """Return all of a game's verbs by name. One of its own replaces a common one of that name."""
    verbs = [*_common_verbs(game), *game.verbs]
    return {verb.name: _with_shared_arguments(verb) for verb in verbs}


def _with_shared_arguments(verb: Verb) -> Verb:
    """Add the arguments that every action takes, since any may set off a roll or need `force`.

    A query gets none. A verb that ends in free text gets only `secret`, which comes before it.
    """
    if verb.query:
        return verb
    if any(argument.place == "rest" for argument in verb.arguments):
        return verb.adding(SECRET)
    dice = DICE.with_prefill(empty_prefill) if verb.rolls else DICE
    return verb.adding(dice, AUTO, FORCE, SECRET, WHY)


def _common_verbs(game: Game) -> list[Verb]:
    return [
        *roster.verbs(game),
        remove.REMOVE,
        *(collection.verb for collection in game.collections),
        *give.verbs(game),
        show.show_verb(lambda command: format_command(grammar_of(game), command)),
        fight.FIGHT,
        initiative.INITIATIVE,
        initiative.SWAP,
        fight.END,
        *encounters.VERBS,
        *moves.VERBS,
        *health.VERBS,
        *extras.VERBS,
        roll.ROLL,
        tables.TABLE,
        *session.VERBS,
    ]
