"""The curve of one character's own roll in a command, whatever it is then held against."""

from functools import partial

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json
from aoe_tui.odds.branching import Decided
from aoe_tui.odds.curve import Curve, CurveBuilder
from aoe_tui.odds.exact import run_branches


class _UpToOwnRoll(ActionContext):
    """Runs a command until one character has made their own roll."""

    def __init__(self, roller_id: int, game: Game, state: State, resolver: Resolver) -> None:
        super().__init__(game, state, resolver)
        self._roller_id = roller_id
        self.own_roll: Roll | None = None

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        roll = super().roll(check, who, set_off=set_off)
        if who and who.id == self._roller_id and not set_off:
            self.own_roll = roll
            raise Decided
        return roll


def curve_of_own_roll(game: Game, stored: Json, command: Command, roller_id: int) -> Curve | None:
    """Return the totals of their first roll, with no successes, or None if they throw no dice."""
    builder = CurveBuilder()
    new_context = partial(_UpToOwnRoll, roller_id)
    state = load_state(game, stored)
    for run in run_branches(game, stored, command, state, new_context=new_context):
        assert isinstance(run.ctx, _UpToOwnRoll)
        if run.ctx.own_roll:
            builder.add_roll(run.resolver, run.ctx.own_roll, success=0)
    return builder.build()
