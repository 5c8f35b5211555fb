"""Trying a command out on a copy of the state, for a form."""

from functools import partial
from random import Random

from msgspec import Struct

from aoe_tui.core.context import ActionContext, Hint
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.resuming import run_script, script_for
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of


class Preview(Struct, frozen=True):
    """What a command would do."""

    hints: list[Hint]
    events: list[Event]
    """Empty if they depend on dice that are yet to be rolled."""
    refusal: Refusal | None = None


def preview_of(game: Game, stored: Json, command: Command) -> Preview:
    """Run a command with throwaway dice. One that is not the rules' own has an empty preview."""
    if command.verb not in grammar_of(game):
        return Preview([], [])
    resolver = Resolver(partial(Random(0).randint, 1))
    hints: list[Hint] = []
    try:
        script = script_for(game, stored, [command])
        ctx = ActionContext(game, load_state(game, script.start), resolver)
        ctx.hints = hints
        run = run_script(ctx, script)
    except Refusal as refusal:
        return Preview(hints, [], refusal)
    is_certain = all(die.typed for die in resolver.thrown[run.first_die :])
    return Preview(hints, ctx.events[run.first_event :] if is_certain else [])
