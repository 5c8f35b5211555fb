"""Running an action a second time, on the party's sheets as the players know them.

This is the action's shadow. Wherever it goes otherwise than the real action, a secret bears on
that part, whichever rule the secret worked through.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.skills import Transformed
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import PARTY_KINDS
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.model.state import saved_character
from aoe_tui.core.resuming import Run, Script, has_last_answer, run_script, stops_as
from aoe_tui.core.stored import Json
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.session.firings import dice_outside, secret_firings
from aoe_tui.session.masks import DEFINITIONS, is_gift, known_identity, owner_of, with_masks
from aoe_tui.session.strangers import WatchedContext

REAL_FIELDS = ("name", "alias", "known_as", "hidden", "met", "mark")
"""The fields that the shadow has as they really are, so that it can follow the real line."""


class Shadow(NamedTuple):
    """How an action would have gone without the party's secrets."""

    masks: list[Mask]
    """The masks that it was run under."""
    before: Json
    after: Json | None
    """None if it was refused, as it is when its line uses a secret item."""
    events: list[Event]
    offers: Sequence[Offer] = ()
    """Those at which it stopped."""
    first_event: int | None = None
    """Where the events after the last answer start, or None if it never came to that answer."""
    stops_alike: bool = False
    """Whether it stops at the same offers as the real action, or ends as that does."""


def shadow_of(
    ctx: WatchedContext, script: Script, real: Run, after: Json, masks: list[Mask]
) -> Shadow | None:
    """Run a script with the real action's dice, or return None if no secret could bear on them.

    Players are never shown a foe's values, so secrets there count only if the party gains a sheet,
    a skill or an item, which may have come from one.
    """
    game = ctx.game
    before = script.start
    applied = [mask for mask in masks if _is_on_a_value(mask)]
    if applied and not _party_gains(ctx, before, after):
        applied = [mask for mask in applied if not _is_on_a_foe(before, masks, mask)]
    if not applied:
        return None
    known = with_masks(game, before, applied)
    shadow = _run_as_known(ctx, script._replace(start=known), real, applied, blind=False)
    return shadow or Shadow(applied, known, None, [])


def blind_events(
    ctx: WatchedContext, script: Script, real: Run, shadow: Shadow | None
) -> list[Event]:
    """Return an action's events as they would be without what strangers add, and the secrets."""
    known = script._replace(start=shadow.before) if shadow else script
    blind = _run_as_known(ctx, known, real, shadow.masks if shadow else [], blind=True)
    return blind.events if blind else []


def _run_as_known(
    ctx: WatchedContext, script: Script, real: Run, masks: list[Mask], *, blind: bool
) -> Shadow | None:
    """Run a script that starts under these masks. If it is refused, leave out what they hide."""
    gifts = [mask for mask in masks if is_gift(mask)]
    dice = dice_outside(secret_firings(ctx.events, gifts), ctx.rolls_before, ctx.resolver.thrown)

    def run_with(commands: Sequence[Command]) -> Shadow | None:
        again = WatchedContext(ctx.game, script.start, Resolver(lambda sides: 1, dice), blind=blind)
        forced = [command.with_values(force=True, auto=True) for command in commands]
        try:
            run = run_script(again, Script(script.start, forced, script.answers), real.offers)
        except Refusal:
            return None
        return Shadow(
            masks,
            before=script.start,
            after=again.state.saved(),
            events=again.events,
            offers=run.offers,
            first_event=run.first_event if has_last_answer(script, run) else None,
            stops_alike=stops_as(run, real.offers),
        )

    if shadow := run_with(script.commands):
        return shadow
    secret_names = {fold(str(mask.path[-1])) for mask in gifts}
    open_parts = [_without_options(ctx.game, command, secret_names) for command in script.commands]
    if [part.values for part in open_parts] == [command.values for command in script.commands]:
        return None
    return run_with(open_parts)


def is_of_the_party(stored: Json, masks: list[Mask], key: str) -> bool:
    """Return whether someone is of the party and on the roster, in truth or as players believe."""
    real = saved_character(stored, int(key))
    known = known_identity(stored, masks, int(key))
    if not (real and known) or (real["template"] and known["template"]):
        return False
    return real["kind"] in PARTY_KINDS or known["kind"] in PARTY_KINDS


def _is_on_a_value(mask: Mask) -> bool:
    """Return whether a mask is on a rule, a definition or someone's value, or hides a removal."""
    if owner_of(mask) is None:
        return mask.path[0] in ("rules", DEFINITIONS)
    if len(mask.path) == 2:
        return mask.before is not UNSET and mask.before["kind"] in PARTY_KINDS
    return mask.path[2] not in REAL_FIELDS


def _is_on_a_foe(stored: Json, masks: list[Mask], mask: Mask) -> bool:
    """Return whether a mask is on a value of a foe's, or of a bestiary entry's."""
    owner = owner_of(mask)
    return owner is not None and len(mask.path) > 2 and not is_of_the_party(stored, masks, owner)


def _party_gains(ctx: ActionContext, before: Json, after: Json) -> bool:
    """Return whether an action adds someone to the party, or gives them a form or an ability."""
    if any(isinstance(event, Transformed) and event.who.seen == "party" for event in ctx.events):
        return True
    for key, who in after["characters"].items():
        if who["kind"] not in PARTY_KINDS:
            continue
        was = before["characters"].get(key)
        if was is None:
            return True
        for attribute in ctx.game.collection_names:
            if len(who["sheet"][attribute]) > len(was["sheet"][attribute]):
                return True
    return False


def _without_options(game: Game, command: Command, names: set[str]) -> Command:
    """Return a command without the optional words that name these things, such as a weapon."""
    verb = grammar_of(game)[command.verb]
    values = dict(command.values)
    for argument in verb.arguments:
        value = values.get(argument.key)
        if argument.required or argument in verb.slots:
            continue
        if isinstance(value, str) and fold(value) in names:
            del values[argument.key]
        elif isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            values[argument.key] = tuple(item for item in value if fold(item) not in names)
    return Command(command.verb, values)
