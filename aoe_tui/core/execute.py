"""Running one command."""

from functools import cache
from typing import Any

import msgspec

from aoe_tui.core.context import ActionContext
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, OddsMeasure, Result
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import S
from aoe_tui.core.model.library import Library
from aoe_tui.core.model.state import State
from aoe_tui.core.rules.fight.course import advance
from aoe_tui.core.rules.fight.hp_account import tallied
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.attack import close_attack_if_answered
from aoe_tui.core.verbs.registry import grammar_of


@cache
def _state_type(game: Game) -> Any:
    generic: Any = State
    return generic[game.sheet, game.board]


def load_state(game: Game[S], stored: Json) -> State[S]:
    """Decode a saved state. Changing the result never changes the saved one."""

    def library(_: type, saved: Json) -> Library[S]:
        return Library(saved, game.sheet)

    state: State[S] = msgspec.convert(stored, _state_type(game), str_keys=True, dec_hook=library)
    return state


def odds_measure_of(game: Game, command: Command) -> OddsMeasure:
    verb = grammar_of(game).get(command.verb)
    if not (verb and verb.odds_measure):
        raise Refusal(
            "odds.none",
            verb=command.verb,
            verbs=[name for name, each in grammar_of(game).items() if each.odds_measure],
        )
    return verb.odds_measure


def attempt(ctx: ActionContext, command: Command) -> Result:
    """The verb alone, without the turns that follow it."""
    with ctx.resolver.typing(command.get(DICE)):
        return _run(ctx, command)


def _run(ctx: ActionContext, command: Command) -> Result:
    verb = grammar_of(ctx.game)[command.verb]
    assert verb.run
    ctx.forced, ctx.secret = command.get(FORCE, False), command.get(SECRET, False)
    verb.needs(ctx)
    return verb.run(ctx, command) or {}


def execute(ctx: ActionContext, command: Command) -> Result:
    """Changes `p.state`, also if it is refused halfway: the caller hands in a copy."""
    with ctx.resolver.typing(command.get(DICE)):
        with tallied(ctx):
            result = _run(ctx, command)
            close_attack_if_answered(ctx)
        advance(ctx)
    if ctx.owing and not command.get(AUTO):
        raise Refusal("dice.owed", who=ctx.owing)
    if why := command.get(WHY):
        ctx.emit("note.why", text=why)
    return {**result, "dice": [die.face for die in ctx.resolver.thrown]}
