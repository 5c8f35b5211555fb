"""Running one command."""

from functools import cache
from typing import Any

import msgspec

from aoe_tui.core.context import Play
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Gauge, Result
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import S
from aoe_tui.core.model.library import Library
from aoe_tui.core.model.state import State
from aoe_tui.core.rules.fight.course import advance
from aoe_tui.core.rules.fight.hp_account import tallied
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.attack import lapse
from aoe_tui.core.verbs.registry import grammar_of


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
    verb = grammar_of(p.game)[command.verb]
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
