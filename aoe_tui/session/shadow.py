"""Running an action a second time, on the party's sheets as the players know them.

This is the action's shadow. Wherever it goes otherwise than the real action, a secret bears on
that part, whichever rule the secret worked through.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Die, Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import PARTY_KINDS
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.stored import Json
from aoe_tui.session.masks import known_identity, owner_of, with_masks

REAL_FIELDS = ("name", "alias", "known_as", "hidden", "met", "mark")
"""The fields that the shadow has as they really are, so that it can follow the real line."""


class Shadow(NamedTuple):
    """How an action would have gone without the party's secrets."""

    masks: list[Mask]
    """The masks that it was run under."""
    before: Json
    after: Json | None
    """None if it was refused, as it is when its line names a secret skill."""
    events: list[Event]


def shadow_of(
    game: Game, before: Json, masks: list[Mask], commands: Sequence[Command], dice: Sequence[Die]
) -> Shadow | None:
    """Run commands with the real action's dice, or return None if no secret could bear on them."""
    applied = [mask for mask in masks if _bears_on_rules(before, masks, mask)]
    if not applied:
        return None
    known = with_masks(game, before, applied)
    resolver = Resolver(lambda sides: 1, [die for die in dice if not die.typed])
    ctx = ActionContext(game, load_state(game, known), resolver)
    try:
        for command in commands:
            execute(ctx, command.with_values(force=True, auto=True))
    except Refusal:
        return Shadow(applied, known, None, [])
    return Shadow(applied, known, ctx.state.saved(), ctx.events)


def is_of_the_party(stored: Json, masks: list[Mask], key: str) -> bool:
    """Return whether someone on the roster is of the party, really or as the players believe."""
    real = stored["characters"].get(key)
    known = known_identity(stored, masks, int(key))
    if not (real and known):
        return False
    return real["kind"] in PARTY_KINDS or known["kind"] in PARTY_KINDS


def _bears_on_rules(stored: Json, masks: list[Mask], mask: Mask) -> bool:
    """Return whether a mask is on a table rule, or on a value of one of the party.

    Players are never shown a foe's values, so a secret there needs no shadow.
    """
    owner = owner_of(mask)
    if owner is None:
        return mask.path[0] == "rules"
    if len(mask.path) == 2:
        return mask.before is not UNSET and mask.before["kind"] in PARTY_KINDS
    return mask.path[2] not in REAL_FIELDS and is_of_the_party(stored, masks, owner)
