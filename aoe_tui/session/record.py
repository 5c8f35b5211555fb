"""Running an action, of one command or several, and recording what it did."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.diff import changes_between
from aoe_tui.core.events.skills import OfferMade
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.offer import Offer, Pending
from aoe_tui.core.model.state import State
from aoe_tui.core.resuming import Run, Script, has_last_answer, run_script, script_for
from aoe_tui.core.stored import Json, to_json
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.session.history import Entry, Veil
from aoe_tui.session.masks import active_masks
from aoe_tui.session.remask import OpenAction, masks_at_unseen_stop, masks_of_secret
from aoe_tui.session.shadow import shadow_of
from aoe_tui.session.strangers import WatchedContext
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
    answers = [command.verb for command in commands if is_answer(command.verb)]
    if answers and len(commands) > 1:
        raise Refusal("batch.alone", verb=answers[0])
    script = script_for(game, before, commands)
    stopped = script.resumes
    ctx = WatchedContext(game, script.start, resolver)
    run = run_script(ctx, script, stops_at)
    if not has_last_answer(script, run):
        raise Refusal("offer.stale")

    number = stopped.action if stopped else blank.number
    veil = None
    told = run.offers
    if ctx.secret or script.start["masks"] or ctx.helpers or ctx.drew_on_stranger:
        veil, told = _keep_secrets(ctx, script, run, number)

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
            rolls=resolver.roll_count,
            told=told,
        )
        after = ctx.state.saved()
    rollback = changes_between(after, before)
    entry = replace(
        blank,
        events=ctx.events[run.first_event :],
        target=number if stopped else 0,
        secret=ctx.secret,
        rollback=rollback,
        dice=resolver.thrown[run.first_die :],
        result=to_json(run.result),
        summary=ctx.summary,
        veil=veil,
        aside=bool(blank.by) and not rollback and _are_asides(game, commands),
    )
    return RecordedAction(entry, ctx.state, after)


def _are_asides(game: Game, commands: Sequence[Command]) -> bool:
    return all(grammar_of(game)[command.verb].aside for command in commands)


def _keep_secrets(
    ctx: WatchedContext, script: Script, run: Run, number: int
) -> tuple[Veil | None, list[Offer]]:
    """Update the state's masks after the action of this number.

    Return any veil for its line, and the offers that the players may be told of.
    """
    before = script.start
    masks = active_masks(before)
    after = ctx.state.saved()
    shadow = shadow_of(ctx, script, run, after, masks)
    veil = veil_for(ctx, script, run, shadow)
    if before["pending"]:
        # It is a note or a roll, and the waiting action needs the state as it is.
        return veil, []
    if shadow:
        forget_veiled_statuses(ctx, shadow)
        after = ctx.state.saved()
    if ctx.secret:
        ctx.state.masks = masks + masks_of_secret(ctx, before, after, number)
    elif shadow and run.offers and not shadow.stops_alike:
        ctx.state.masks = masks_at_unseen_stop(ctx, before, after, masks, shadow, number)
    else:
        ctx.state.masks = OpenAction(ctx, before, after, masks, shadow).masks_after()
    if veil and shadow:
        return veil, _offers_told(veil, [*run.offers, *shadow.offers])
    return veil, run.offers


def _offers_told(veil: Veil, offers: list[Offer]) -> list[Offer]:
    """Return those of these offers that a veil tells of, in its order."""
    by_name = {(offer.holder, offer.name): offer for offer in offers}
    made = [event for event in veil.events if isinstance(event, OfferMade)]
    return [by_name[event.who.id, event.name] for event in made]
