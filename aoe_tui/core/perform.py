"""Running one command."""

from functools import cache
from typing import Any

import msgspec

from aoe_tui.core.character import S
from aoe_tui.core.fight.course import advance
from aoe_tui.core.fight.tally import tallied
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.grammar.words import Command, Gauge, Grammar, Result, Verb, blank
from aoe_tui.core.library import Library
from aoe_tui.core.phrase import Refusal
from aoe_tui.core.play import Play
from aoe_tui.core.state import State
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs import common_verbs
from aoe_tui.core.verbs.attack import lapse


@cache
def grammar_of(game: Game) -> Grammar:
    """A game's verb takes the place of the common one of the same name."""
    return {verb.name: _completed(verb) for verb in (*common_verbs(game), *game.verbs)}


@cache
def _state_type(game: Game) -> Any:
    generic: Any = State
    return generic[game.sheet, game.board]


def restored(game: Game[S], stored: Json) -> State[S]:
    """Decode a saved state. Changing the result never changes the saved one."""

    def library(_: type, saved: Json) -> Library[S]:
        return Library(saved, game.sheet)

    state: State[S] = msgspec.convert(stored, _state_type(game), str_keys=True, dec_hook=library)
    return state


def gauge_of(game: Game, command: Command) -> Gauge:
    verb = grammar_of(game).get(command.verb)
    if not (verb and verb.gauge):
        raise Refusal(
            "odds.none",
            verb=command.verb,
            verbs=[name for name, each in grammar_of(game).items() if each.gauge],
        )
    return verb.gauge


def attempt(p: Play, command: Command) -> Result:
    """The verb alone, without the turns that follow it."""
    with p.resolver.typing(command.get(DICE)):
        return _run(p, command)


def _run(p: Play, command: Command) -> Result:
    p.grammar = grammar_of(p.game)
    verb = p.grammar[command.verb]
    assert verb.run
    p.forced, p.secret = command.either(FORCE, False), command.either(SECRET, False)
    verb.needs(p)
    return verb.run(p, command) or {}


def perform(p: Play, command: Command) -> Result:
    """Changes `p.state`, also if it is refused halfway: the caller hands in a copy."""
    with p.resolver.typing(command.get(DICE)):
        with tallied(p):
            result = _run(p, command)
            lapse(p)
        advance(p)
    if p.owing and not command.get(AUTO):
        raise Refusal("dice.owed", who=p.owing)
    if why := command.get(WHY):
        p.emit("note.why", text=why)
    return {**result, "dice": [die.face for die in p.resolver.thrown]}


def _completed(verb: Verb) -> Verb:
    """Any action may set off a roll or meet an objection. Free text takes only its own keys."""
    if verb.query:
        return verb
    if any(word.place == "rest" for word in verb.words):
        return verb.adding(SECRET)
    return verb.adding(DICE.offered(blank) if verb.rolls else DICE, AUTO, FORCE, SECRET, WHY)
