"""Running an action, of one command or several, and recording what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.diff import changes_between
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json, to_json
from aoe_tui.session.history import Entry, Veil
from aoe_tui.session.masks import active_masks
from aoe_tui.session.remask import OpenAction, masks_of_secret
from aoe_tui.session.shadow import shadow_of
from aoe_tui.session.veils import forget_veiled_statuses, veil_for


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
    secret = False
    result: dict[str, Any] = {}
    for command in commands:
        result = execute(ctx, command)
        secret = secret or ctx.secret
    veil = None
    if secret or before["masks"] or ctx.helpers:
        veil = _keep_secrets(ctx, before, commands, blank.number if secret else None)
    after = ctx.state.saved()
    entry = replace(
        blank,
        events=ctx.events,
        secret=secret,
        rollback=changes_between(after, before),
        dice=resolver.thrown,
        result=to_json(result),
        summary=ctx.summary,
        veil=veil,
    )
    return RecordedAction(entry, ctx.state, after)


def _keep_secrets(
    ctx: ActionContext, before: Json, commands: Sequence[Command], secret_action: int | None
) -> Veil | None:
    """Update the state's masks after an action, and return any veil for its events.

    `secret_action` is the action's number if it is itself a secret.
    """
    masks = active_masks(before)
    after = ctx.state.saved()
    shadow = shadow_of(ctx.game, before, after, masks, commands, ctx.resolver.thrown)
    veil = veil_for(ctx, before, masks, shadow)
    if veil:
        forget_veiled_statuses(ctx, veil)
        after = ctx.state.saved()
    if secret_action is not None:
        ctx.state.masks = masks + masks_of_secret(ctx.game, before, after, secret_action)
    else:
        ctx.state.masks = OpenAction(ctx, before, after, masks, shadow).masks_after()
    return veil
