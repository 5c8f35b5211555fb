"""Running an action, of one command or several, and recording what it did."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.diff import changes_between
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.offer import Offer, Pending
from aoe_tui.core.model.state import State
from aoe_tui.core.resuming import Run, Script, has_last_answer, run_script, script_for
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
    game: Game,
    before: Json,
    commands: Sequence[Command],
    resolver: Resolver,
    blank: Entry,
    stops_at: Sequence[Offer] | None = None,
) -> RecordedAction:
    """Run commands as one action on a copy of `before`. `blank` has the number, time and line.

    An answer to an offer runs the whole stopped action again, and records only what is new.
    `stops_at` is as for `run_script`.
    """
    script = script_for(game, before, commands)
    stopped = script.resumes
    ctx = ActionContext(game, load_state(game, script.start), resolver)
    run = run_script(ctx, script, stops_at)
    if not has_last_answer(script, run):
        raise Refusal("offer.stale")
    del ctx.events[: run.first_event]

    number = stopped.action if stopped else blank.number
    veil = None
    if ctx.secret or script.start["masks"] or ctx.helpers:
        veil = _keep_secrets(ctx, script, run, number)

    after = ctx.state.saved()
    if run.offers:
        ctx.state.pending = Pending(
            offers=run.offers,
            action=number,
            line=stopped.line if stopped else blank.line,
            secret=ctx.secret,
            rollback=changes_between(after, script.start),
            dice=resolver.thrown,
            answers=run.answers,
        )
        after = ctx.state.saved()
    entry = replace(
        blank,
        events=ctx.events,
        target=number if stopped else 0,
        secret=ctx.secret,
        rollback=changes_between(after, before),
        dice=resolver.thrown[run.first_die :],
        result=to_json(run.result),
        summary=ctx.summary,
        veil=veil,
    )
    return RecordedAction(entry, ctx.state, after)


def _keep_secrets(ctx: ActionContext, script: Script, run: Run, number: int) -> Veil | None:
    """Update the state's masks after the action of this number, and return any veil for it."""
    before = script.start
    masks = active_masks(before)
    after = ctx.state.saved()
    shadow = shadow_of(ctx.game, script, run, after, masks, ctx.resolver.thrown)
    veil = veil_for(ctx, before, masks, shadow)
    if veil:
        forget_veiled_statuses(ctx, veil)
        after = ctx.state.saved()
    # At a stop that only a secret brings about, the players go on seeing the table as it was.
    stops_unseen = run.offers and shadow and not shadow.is_aligned
    if ctx.secret or stops_unseen:
        ctx.state.masks = masks + masks_of_secret(ctx.game, before, after, number)
    else:
        ctx.state.masks = OpenAction(ctx, before, after, masks, shadow).masks_after()
    return veil
