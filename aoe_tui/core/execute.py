"""Loading a saved state, and running one command on it."""

from functools import cache
from typing import Any

import msgspec

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.session import ReasonGiven
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.grammar.naming import with_words_named
from aoe_tui.core.grammar.verb import OddsMeasure, Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import S
from aoe_tui.core.model.lazy_state import LAZY_PARTS, LazyState
from aoe_tui.core.model.library import Library
from aoe_tui.core.model.state import State
from aoe_tui.core.rules.attacks.closing import carry_on
from aoe_tui.core.rules.fight.course import advance
from aoe_tui.core.rules.fight.hp_account import HpAccount
from aoe_tui.core.rules.skills import moments
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of


class DiceOwed(Refusal):
    """The line lacks the roll of someone who rolls their own dice."""


@cache
def _state_type(game: Game, generic: Any) -> Any:
    """Return a kind of state with this game's sheet, board and skills filled in, for msgspec."""
    return generic[game.sheet, game.board, game.skill]


def load_state(game: Game[S], stored: Json) -> State[S]:
    """Decode a saved state. Changing the result never changes the saved one."""
    state: State[S] = _decode(game, stored, State)
    return state


def load_lazy_state(game: Game[S], stored: Json) -> LazyState[S]:
    """Decode a saved state as `load_state` does, but each character only when they are asked for.

    That is quicker for one action, and slower for the thousands of a forecast.
    """
    state: LazyState[S] = _decode(game, stored | LAZY_PARTS, LazyState)
    state.read_lazily(stored)
    return state


def _decode(game: Game[S], stored: Json, generic: Any) -> Any:
    def wrap_library(_: type, saved: Json) -> Library[S]:
        return Library(saved, game.sheet)

    state_type = _state_type(game, generic)
    return msgspec.convert(stored, state_type, str_keys=True, dec_hook=wrap_library)


def odds_measure_of(game: Game, command: Command) -> OddsMeasure:
    """Return what the odds of a command measure. Refuse a verb that has no odds."""
    grammar = grammar_of(game)
    verb = grammar.get(command.verb)
    if verb and verb.odds_measure:
        return verb.odds_measure
    with_odds = [other.word for other in grammar.values() if other.odds_measure]
    raise Refusal("odds.none", verb=verb.word if verb else command.verb, verbs=with_odds)


def _move_on(ctx: ActionContext, account: HpAccount | None, *, start_turns: bool) -> None:
    """Do what follows from an action: close its attack, and start turns or end the fight."""
    if ctx.state.attack:
        carry_on(ctx)
    if account:
        account.log_missing_changes()
    if start_turns:
        advance(ctx)
    if account:
        account.log_late_arrivals()


def require_dice_given(ctx: ActionContext) -> None:
    """Refuse a line without `auto` that lacks the roll of someone who rolls their own dice."""
    if ctx.owing and not ctx.rolls_for_all:
        raise DiceOwed("dice.owed", who=ctx.owing)


def execute(ctx: ActionContext, command: Command, *, start_turns: bool = True) -> Result:
    """Run one command. Play, odds and forecasts all come through here.

    It changes `ctx.state` even if it is refused halfway, so the caller hands in a copy. Without
    `start_turns` it stops before the fight would end or a turn begin. Odds use that, since they
    are of the action alone.
    """
    grammar = grammar_of(ctx.game)
    verb = grammar[command.verb]
    try:
        return _execute(ctx, verb, command, start_turns=start_turns)
    except Refusal as refusal:
        refusal.message = with_words_named(grammar, verb, refusal.message)
        raise


def _execute(ctx: ActionContext, verb: Verb, command: Command, *, start_turns: bool) -> Result:
    assert verb.run
    ctx.forced = command.get(FORCE, False)
    ctx.rolls_for_all = command.get(AUTO, False)
    ctx.secret = command.get(SECRET, False)
    ctx.fire = moments.fire
    ctx.firings = 0
    verb.needs(ctx)
    with ctx.resolver.using_faces(command.get(DICE)):
        account = HpAccount(ctx) if ctx.is_logged else None
        result = verb.run(ctx, command)
        offer_waits = verb.aside and ctx.state.pending
        if not verb.query and not offer_waits:
            _move_on(ctx, account, start_turns=start_turns)
    require_dice_given(ctx)
    if why := command.get(WHY):
        ctx.emit(ReasonGiven(why))
    faces = [die.face for die in ctx.resolver.thrown]
    if result is None:
        return {"dice": faces}
    return {**result, "dice": faces}
