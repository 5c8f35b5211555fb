"""Running an action, of one command or several, and recording what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json, to_json
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.session.diff import changes_between
from aoe_tui.session.history import Entry
from aoe_tui.session.masks import lift_masks, mask_changes, players_view, secret_edits, secret_gifts


class RecordedAction(NamedTuple):
    """An action's log entry, and the state after it."""

    entry: Entry
    state: State
    stored: Json
    """The same state as it is saved."""


def run_and_record(
    game: Game, before: Json, commands: Sequence[Command], resolver: Resolver, blank: Entry
) -> RecordedAction:
    """Run commands as one action on a copy of `before`. `blank` has the number, time and line."""
    ctx = ActionContext(game, load_state(game, before), resolver)
    gifts_before = secret_gifts(ctx.state)
    secret = False
    result: dict[str, Any] = {}
    for command in commands:
        result = execute(ctx, command)
        secret = secret or ctx.secret
    if secret:
        mask_changes(game, ctx.state, before, blank.number)
    else:
        lift_masks(game, ctx.state, before)
    after = ctx.state.saved()
    entry = replace(
        blank,
        events=ctx.events,
        secret=secret,
        rollback=changes_between(after, before),
        dice=resolver.thrown,
        result=to_json(result),
        summary=ctx.summary,
        players_summary=_players_summary(game, before, ctx.summary) if ctx.summary else [],
        secret_names=gifts_before + secret_edits(game, ctx.state),
    )
    return RecordedAction(entry, ctx.state, after)


def _players_summary(game: Game, stored: Json, whole: list[Event]) -> list[Event]:
    """Return a session's summary without what is secret, or nothing if that is the whole of it."""
    known = session_summary(players_view(game, load_state(game, stored)))
    return [] if known == whole else known
