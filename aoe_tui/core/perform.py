"""Running one command."""

from functools import cache
from typing import Any

import msgspec

from aoe_tui.core.character import S
from aoe_tui.core.fight.course import advance
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.common import DICE, FORCE
from aoe_tui.core.grammar.words import Command, Grammar, Result, Verb, blank
from aoe_tui.core.play import Play
from aoe_tui.core.resolver import Chance, Resolver
from aoe_tui.core.state import State
from aoe_tui.core.verbs import common_verbs


@cache
def grammar_of(game: Game) -> Grammar:
    """A game's verb takes the place of the common one of the same name."""
    return {verb.name: _completed(verb) for verb in (*common_verbs(game), *game.verbs)}


def state_type(game: Game[S]) -> type[State[S]]:
    generic: Any = State
    typed: type[State[S]] = generic[game.sheet]
    return typed


def start(game: Game[S], state: State[S], command: Command, chance: Chance) -> Play[S]:
    """A play on a copy of the state, so that a refusal halfway changes nothing."""
    copy = msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=state_type(game))
    return Play(game, copy, Resolver(chance, command.either(DICE, ())), forced=command.either(FORCE, False))


def perform(p: Play, command: Command) -> Result:
    verb = grammar_of(p.game)[command.verb]
    assert verb.run
    verb.needs(p)
    result = verb.run(p, command) or {}
    advance(p)
    p.resolver.close()
    return {**result, "dice": [die.face for die in p.resolver.thrown]}


def _completed(verb: Verb) -> Verb:
    """Any action may set off a roll or meet an objection, but a note is the whole rest of its line."""
    if verb.query or any(word.place == "rest" for word in verb.words):
        return verb
    return verb.adding(DICE.offered(blank) if verb.rolls else DICE, FORCE)
