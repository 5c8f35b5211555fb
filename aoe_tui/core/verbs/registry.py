"""A game's whole grammar: the verbs that every game has, and its own."""

from collections.abc import Callable
from functools import cache, partial

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import empty_prefill
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.verbs import (
    define,
    encounters,
    extras,
    fight,
    give,
    health,
    initiative,
    moves,
    offers,
    recover,
    remove,
    roll,
    roster,
    session,
    show,
    tables,
)
from aoe_tui.core.verbs.story import clues, scenarios, scenes, sharing


@cache
def grammar_of(game: Game) -> Grammar:
    """Return all of a game's verbs by name. One of its own replaces a common one of that name."""
    common = {verb.name: verb for verb in _common_verbs(game)}
    own = {verb.name: verb for verb in game.verbs}
    if "scenario" in own:
        own["scenario"] = scenarios.with_games_next(common["scenario"], own["scenario"])
    verbs = [health.with_status_labels(game, verb) for verb in (common | own).values()]
    verbs = [clues.with_clues(verb) if verb.name == "check" else verb for verb in verbs]
    return Grammar(map(_with_shared_arguments, verbs), game.package)


def _with_shared_arguments(verb: Verb) -> Verb:
    """Add the arguments that every action takes, since any may set off a roll or need `force`.

    A query gets none. A verb that ends in free text gets only `secret`, which comes before it.
    No other action is enabled while an offer waits.
    """
    if verb.query:
        return verb
    if not (verb.aside or offers.is_answer(verb.name)):
        verb = replace(verb, needs=partial(_needs_no_offer, verb.needs))
    if any(argument.place == "rest" for argument in verb.arguments):
        return verb.adding(SECRET)
    dice = DICE.with_prefill(empty_prefill) if verb.rolls else DICE
    return verb.adding(dice, AUTO, FORCE, SECRET, WHY)


def _needs_no_offer(needs: Callable[[View], object], view: View) -> object:
    offers.require_no_offer(view)
    return needs(view)


def _common_verbs(game: Game) -> list[Verb]:
    return [
        *roster.verbs(game),
        remove.REMOVE,
        *(collection.verb for collection in game.collections),
        *give.verbs(game),
        *define.verbs(game),
        show.show_verb(lambda command: format_command(grammar_of(game), command)),
        fight.FIGHT,
        initiative.INITIATIVE,
        initiative.SWAP,
        fight.END,
        *encounters.VERBS,
        *moves.VERBS,
        offers.REACT,
        offers.DECLINE,
        *health.VERBS,
        recover.RECOVER,
        *extras.VERBS,
        roll.ROLL,
        tables.TABLE,
        scenarios.scenario_verb(lambda: grammar_of(game)),
        scenes.SCENE,
        *sharing.VERBS,
        *session.VERBS,
    ]
