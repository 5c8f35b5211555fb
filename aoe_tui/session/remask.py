"""Bringing the masks up to date after an action.

A secret action puts a mask on all that it changes. After an open action, a masked value of the
party becomes what the action's shadow made of it. Any other mask is lifted when its value changes.
"""

from collections.abc import Sequence

from msgspec import UNSET

from aoe_tui.core.events.base import Event
from aoe_tui.core.game import Game
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.state import saved_character
from aoe_tui.core.stored import Json
from aoe_tui.session.diff import Difference, Path
from aoe_tui.session.masks import (
    by_name,
    changed_values,
    collection_names,
    mask_of,
    owner_of,
    value_at,
)
from aoe_tui.session.shadow import REAL_FIELDS, Shadow, is_of_the_party
from aoe_tui.session.veils import rolls_in


def masks_of_secret(game: Game, before: Json, after: Json, action: int) -> list[Mask]:
    """Return a mask for each value that a secret action changed. Hiding someone works at once."""
    old = by_name(game, before)
    masks = []
    for difference in changed_values(old, by_name(game, after)):
        if not (difference.path[2:] == ["hidden"] and difference.after):
            masks.append(mask_of(action, difference, old))
    return masks


class OpenAction:
    """An action that the players saw, with the masks that were on before it."""

    def __init__(self, game: Game, before: Json, after: Json, masks: list[Mask]) -> None:
        self._game = game
        self._after = after
        self._masks = masks
        self._now = by_name(game, after)
        self._changes = changed_values(by_name(game, before), self._now)
        self._changed = [change.path for change in self._changes]

    def masks_after(self, events: Sequence[Event], shadow: Shadow | None) -> list[Mask]:
        """Return the masks that are on after it."""
        masks = [mask for mask in self._masks if self._outlasts(mask, shadow)]
        if shadow is None:
            return masks
        if shadow.after is None:
            return masks + self._masks_on_gains(shadow)
        known = by_name(self._game, shadow.after)
        changes = changed_values(by_name(self._game, shadow.before), known)
        changed = self._changed + [change.path for change in changes]
        outdated = [mask for mask in shadow.masks if self._is_outdated(mask, changed)]
        masks = [mask for mask in masks if mask not in outdated]
        same_outcome = rolls_in(events) == rolls_in(shadow.events) and self._ends_like(
            known, changed
        )
        for difference in changed_values(known, self._now):
            path = difference.path
            causes = [mask for mask in outdated if mask.path == path and len(path) == 2]
            if self._may_be_masked(path) and not _masks_at(masks, path):
                causes = _masks_at(outdated, path)
                if not causes and same_outcome:
                    causes = _likely_causes(shadow, path)
            masks += [mask_of(action, difference, known) for action in _actions_of(causes)]
        return masks

    def _outlasts(self, mask: Mask, shadow: Shadow | None) -> bool:
        """Return whether a mask stays, leaving aside what the shadow makes of its value."""
        owner = owner_of(mask)
        if owner is None:
            return not _overlaps_any(mask.path, self._changed)
        person = mask.path[:2]
        if person in self._changed:
            return saved_character(self._after, int(owner)) is not None
        if mask.path == person:
            return [*person, "met"] not in self._changed
        if shadow and mask in shadow.masks:
            return not self._is_told(mask.path)
        if self._is_held_gift(mask):
            return True
        if mask.path[2] == "max_hp" and [*person, "hp"] in self._changed:
            return False  # The two together say whether a foe is hurt.
        return not _overlaps_any(mask.path, self._changed)

    def _is_told(self, path: Path) -> bool:
        """Return whether the action told the players a real value: someone's HP or condition.

        It does by changing it. HP above 0 is not told while it would give a secret maximum away.
        """
        if path[2] not in ("hp", "condition") or path not in self._changed:
            return False
        if path[2] == "condition" or value_at(self._now, path) == 0:
            return True
        return not _masks_at(self._masks, [*path[:2], "max_hp"])

    def _is_held_gift(self, mask: Mask) -> bool:
        """Return whether a mask hides a thing that was given in secret, and is still held."""
        is_gift = len(mask.path) == 4 and mask.before is UNSET
        return is_gift and value_at(self._now, mask.path) is not UNSET

    def _is_outdated(self, mask: Mask, changed: list[Path]) -> bool:
        """Return whether a mask is to be made anew from the shadow.

        An open edit of a secret skill, item or extra value does not bring that into the open.
        """
        if self._is_held_gift(mask) and mask.path[2] != "statuses":
            return False
        return _overlaps_any(mask.path, changed)

    def _ends_like(self, known: Json, changed: list[Path]) -> bool:
        """Return whether the shadow leaves the fight as it is, and the same people standing."""
        for path in changed:
            is_outcome = path == ["fight"] or path[2:] == ["condition"]
            if is_outcome and value_at(known, path) != value_at(self._now, path):
                return False
        return True

    def _may_be_masked(self, path: Path) -> bool:
        """Return whether the players keep the shadow's value at a path, if the real one differs."""
        if path[0] != "characters" or len(path) == 2 or path[2] in REAL_FIELDS:
            return False
        if self._is_told(path):
            return False
        return is_of_the_party(self._after, self._masks, str(path[1]))

    def _masks_on_gains(self, shadow: Shadow) -> list[Mask]:
        """Return masks on what the party gained by an action that only a secret allowed."""
        masks = []
        for change in self._changes:
            if self._may_be_masked(change.path) and self._is_gain(change):
                for action in _actions_of(_likely_causes(shadow, change.path)):
                    masks.append(Mask(action, change.path, change.before))
        return masks

    def _is_gain(self, change: Difference) -> bool:
        """Return whether a change adds a status, a boost, a skill, an item or an extra value."""
        field = change.path[2]
        if field == "boosts":
            return len(change.after) > len(change.before)
        holdings = [*collection_names(self._game), "statuses", "extras"]
        return field in holdings and change.before is UNSET


def _overlaps_any(path: Path, others: list[Path]) -> bool:
    """Return whether a path leads to, into or through any of the others."""
    return any(path[: len(other)] == other[: len(path)] for other in others)


def _masks_at(masks: list[Mask], path: Path) -> list[Mask]:
    """Return the masks on a value or on its parts. One on a whole character does not count."""
    return [mask for mask in masks if len(mask.path) > 2 and _overlaps_any(path, [mask.path])]


def _likely_causes(shadow: Shadow, path: Path) -> list[Mask]:
    """Return the masks that can have led to a new difference: its owner's, or else all."""
    return [mask for mask in shadow.masks if mask.path[:2] == path[:2]] or shadow.masks


def _actions_of(masks: list[Mask]) -> list[int]:
    return sorted({mask.action for mask in masks})
