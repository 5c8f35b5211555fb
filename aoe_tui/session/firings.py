"""Telling the timed skills that the players know of from those that a secret gave or changed."""

from collections.abc import Sequence

from aoe_tui.core.context import View
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import StatusGiven
from aoe_tui.core.events.skills import SkillFired, SkillSettled
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.roll import Die
from aoe_tui.core.stored import Json
from aoe_tui.session.masks import DEFINITIONS, owner_of


def secret_firings(events: Sequence[Event], masks: Sequence[Mask]) -> set[int]:
    """Return the indexes of the events of each masked skill that fired, and of all it set off."""
    indexes = set()
    is_secret: list[bool] = []
    for index, event in enumerate(events):
        if isinstance(event, SkillFired):
            is_secret.append(_is_masked(masks, event.who.id, event.name))
        if any(is_secret):
            indexes.add(index)
        elif isinstance(event, StatusGiven):  # From here on, they have it in the open too.
            path = ["characters", str(event.who.id), "statuses", event.status]
            masks = [mask for mask in masks if mask.path != path]
        if isinstance(event, SkillSettled):
            is_secret.pop()
    return indexes


def dice_outside(firings: set[int], rolls_before: list[int], dice: Sequence[Die]) -> list[Die]:
    """Return an action's dice as if these firings had rolled none, so that later rolls keep theirs.

    `rolls_before` says for each event how many rolls had been made by then.
    """
    skipped: set[int] = set()
    for index in firings:
        if index - 1 in firings:
            skipped.update(range(rolls_before[index - 1] + 1, rolls_before[index] + 1))
    kept = [die for die in dice if die.roll not in skipped]
    return [die._replace(roll=die.roll - sum(roll < die.roll for roll in skipped)) for die in kept]


def open_skills(game: Game, known: Json, masks: Sequence[Mask]) -> set[tuple[int, str]]:
    """Return the holder's id and the name of each timed skill that tells no secret by coming up.

    The players know all of it, know that it can be paid for, and it has no condition.
    """
    view = View(game, load_state(game, known))
    found = set()
    for who in view.state.roster:
        for held in view.held_by(who):
            ability = held.ability
            if not ability.when or ability.if_ or _is_masked(masks, who.id, ability.name):
                continue
            if ability.at_hand and (ability.costs_nothing or game.can_pay(who, ability)):
                found.add((who.id, ability.name))
    return found


def _is_masked(masks: Sequence[Mask], holder: int, name: str) -> bool:
    """Return whether a mask is on someone's skill, item or status of this name."""
    for mask in masks:
        if mask.path[:2] == [DEFINITIONS, name]:
            return True
        if owner_of(mask) == str(holder) and mask.path[3:4] == [name]:
            return True
    return False
