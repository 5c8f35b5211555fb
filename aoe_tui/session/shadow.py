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
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import PARTY_KINDS
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.roll import Die
from aoe_tui.core.resuming import Run, Script, has_last_answer, run_script, stops_as
from aoe_tui.core.stored import Json
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.session.masks import known_identity, owner_of, with_masks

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
    is_aligned: bool = True
    """Whether it resumes and stops at the same offers as the real action."""


def shadow_of(
    game: Game,
    script: Script,
    real: Run,
    after: Json,
    masks: list[Mask],
    dice: Sequence[Die],
) -> Shadow | None:
    """Run a script with the real action's dice, or return None if no secret could bear on them.

    Players are never shown a foe's values, so secrets there count only if the party gains a sheet,
    a skill or an item, which may have come from one.
    """
    before = script.start
    applied = [mask for mask in masks if _is_on_a_value(mask)]
    if applied and not _party_gains(game, before, after):
        applied = [mask for mask in applied if not _is_on_a_foe(before, masks, mask)]
    if not applied:
        return None
    known = with_masks(game, before, applied)
    commands = script.commands
    believed = script._replace(start=known)
    shadow = _run(game, believed, real, applied, dice)
    if shadow is None:
        secret_names = {fold(str(mask.path[3])) for mask in applied if is_gift(mask)}
        open_parts = [_without_options(game, command, secret_names) for command in commands]
        if [part.values for part in open_parts] != [command.values for command in commands]:
            shadow = _run(game, believed._replace(commands=open_parts), real, applied, dice)
    return shadow or Shadow(applied, known, None, [], is_aligned=False)


def _run(
    game: Game, script: Script, real: Run, masks: list[Mask], dice: Sequence[Die]
) -> Shadow | None:
    """Run a script with these dice, and with `force`. Return None if it is refused."""
    resolver = Resolver(lambda sides: 1, [die for die in dice if not die.typed])
    ctx = ActionContext(game, load_state(game, script.start), resolver)
    forced = [command.with_values(force=True, auto=True) for command in script.commands]
    try:
        run = run_script(ctx, script._replace(commands=forced), real.offers)
    except Refusal:
        return None
    resumes_alike = has_last_answer(script, run)
    events = ctx.events[run.first_event :] if resumes_alike else ctx.events
    is_aligned = resumes_alike and stops_as(run, real.offers)
    return Shadow(masks, script.start, ctx.state.saved(), events, is_aligned)


def is_gift(mask: Mask) -> bool:
    """Return whether a mask hides that someone has a skill, an item, a status or an extra value."""
    return len(mask.path) == 4 and mask.before is UNSET


def is_of_the_party(stored: Json, masks: list[Mask], key: str) -> bool:
    """Return whether someone on the roster is of the party, really or as the players believe."""
    real = stored["characters"].get(key)
    known = known_identity(stored, masks, int(key))
    if not (real and known):
        return False
    return real["kind"] in PARTY_KINDS or known["kind"] in PARTY_KINDS


def _is_on_a_value(mask: Mask) -> bool:
    """Return whether a mask is on a table rule or a value of someone's, or hides their removal."""
    if owner_of(mask) is None:
        return mask.path[0] == "rules"
    if len(mask.path) == 2:
        return mask.before is not UNSET and mask.before["kind"] in PARTY_KINDS
    return mask.path[2] not in REAL_FIELDS


def _is_on_a_foe(stored: Json, masks: list[Mask], mask: Mask) -> bool:
    """Return whether a mask is on a value of a foe's, or of a bestiary entry's."""
    owner = owner_of(mask)
    return owner is not None and len(mask.path) > 2 and not is_of_the_party(stored, masks, owner)


def _party_gains(game: Game, before: Json, after: Json) -> bool:
    """Return whether an action adds someone to the party, or gives them a skill or an item."""
    for key, who in after["characters"].items():
        if who["kind"] not in PARTY_KINDS:
            continue
        was = before["characters"].get(key)
        if was is None:
            return True
        for attribute in game.collection_names:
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
