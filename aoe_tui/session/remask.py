"""Bringing the masks up to date after an action.

A secret action puts a mask on all that it changes. After an open action, a masked value of the
party becomes what the action's shadow made of it. Any other mask is lifted when its value changes.
"""

from msgspec import UNSET
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.diff import Difference, Path
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import NoteMade
from aoe_tui.core.events.skills import Transformed
from aoe_tui.core.events.story import Given
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.stored import Json
from aoe_tui.session.firings import secret_firings
from aoe_tui.session.masks import (
    WHOLE_PARTS,
    by_name,
    changed_values,
    is_gift,
    mask_of,
    owner_of,
    owners_of,
    value_at,
)
from aoe_tui.session.shadow import REAL_FIELDS, Shadow, is_of_the_party
from aoe_tui.session.veils import rolls_in


def masks_of_secret(ctx: ActionContext, before: Json, after: Json, action: int) -> list[Mask]:
    """Return a mask for each value that a secret action changed.

    Hiding someone and giving them a cover name work at once, since both are there to keep secrets.
    The name of a new form is no cover name.
    """
    game = ctx.game
    transformed = _transformed_in(ctx.events)
    old_entries = before["library"]["bestiary"]
    new_entries = after["library"]["bestiary"]
    edited = {key for key, entry in new_entries.items() if old_entries.get(key, entry) != entry}
    entries = {*edited, *before["characters"], *after["characters"]}
    old = by_name(game, before, entries)
    masks = []
    for difference in changed_values(old, by_name(game, after, entries)):
        path = difference.path
        is_cover_name = path[2:] == ["known_as"] and path[1] not in transformed
        if not (difference.after and (is_cover_name or path[2:] == ["hidden"])):
            masks.append(mask_of(action, difference, old))
    return masks


def masks_at_unseen_stop(
    ctx: ActionContext, before: Json, after: Json, masks: list[Mask], shadow: Shadow, action: int
) -> list[Mask]:
    """Return the masks for as long as an open action waits where its shadow does not.

    The shadow has run ahead. So the party's sheets stay as they were, but for HP and falls.
    """
    kept = OpenAction(ctx, before, after, masks, shadow._replace(after=None)).masks_after()
    for mask in masks_of_secret(ctx, before, after, action):
        owner = owner_of(mask)
        if owner is None or len(mask.path) == 2 or owner in _transformed_in(ctx.events):
            continue
        is_told = mask.path[2] in (*REAL_FIELDS, "hp", "condition")
        if not is_told and is_of_the_party(after, masks, owner):
            kept.append(mask)
    return kept


class OpenAction:
    """An action that the players saw, with the masks that were on before it."""

    def __init__(
        self,
        ctx: ActionContext,
        before: Json,
        after: Json,
        masks: list[Mask],
        shadow: Shadow | None,
    ) -> None:
        self._ctx = ctx
        self._after = after
        self._masks = masks
        self._shadow = shadow
        self._now = self._by_name(after)
        self._changes = changed_values(self._by_name(before), self._now)
        self._changed = [change.path for change in self._changes]
        self._introductions = _introductions_in(ctx)

    def masks_after(self) -> list[Mask]:
        """Return the masks that are on after it."""
        return [self._with_introduction(mask) for mask in self._masks_kept_or_made()]

    def _with_introduction(self, mask: Mask) -> Mask:
        """Fill in what players know of someone who is introduced, if they knew nothing."""
        introduction = self._introductions.get(owner_of(mask))
        if introduction and mask.path[2:] == ["about"] and not mask.before:
            return replace(mask, before=introduction)
        return mask

    def _masks_kept_or_made(self) -> list[Mask]:
        masks = [mask for mask in self._masks if self._outlasts(mask)]
        masks += self._masks_on_renamed_gifts() + self._masks_on_copies()
        if self._shadow is None:
            return masks
        if self._shadow.after is None:
            return masks + self._masks_on_gains(self._shadow)
        return self._following(self._shadow, self._shadow.after, masks)

    def _by_name(self, stored: Json) -> Json:
        return by_name(self._ctx.game, stored, owners_of(self._masks))

    def _following(self, shadow: Shadow, shadow_after: Json, masks: list[Mask]) -> list[Mask]:
        """Return these masks, with the party's values as the shadow leaves them."""
        known = self._by_name(shadow_after)
        changes = changed_values(self._by_name(shadow.before), known)
        changed = self._changed + [change.path for change in changes]
        outdated = [mask for mask in shadow.masks if self._is_outdated(mask, changed)]
        masks = [mask for mask in masks if mask not in outdated]
        same_rolls = rolls_in(self._ctx.events) == rolls_in(shadow.events)
        same_forms = _transformed_in(self._ctx.events) == _transformed_in(shadow.events)
        ends_alike = same_forms and self._ends_like(known, changed)
        touched = self._touched_in_secret(shadow)
        for difference in changed_values(known, self._now):
            path = difference.path
            causes = [mask for mask in outdated if mask.path == path]
            if self._is_told(path):
                causes = []
            elif self._may_be_masked(path) and not _masks_at(masks, path):
                causes = _masks_at(outdated, path)
                is_touched = path[1] in touched
                follows = ends_alike and (same_rolls or is_touched)
                if not causes and (follows or (is_touched and self._is_untold_gain(difference))):
                    causes = _likely_causes(shadow, path)
            masks += [mask_of(action, difference, known) for action in _actions_of(causes)]
        return masks

    def _touched_in_secret(self, shadow: Shadow) -> set[str]:
        """Return the ids of those on whom a secret timed skill worked. A new form is no secret."""
        events = self._ctx.events
        fired = [events[index] for index in secret_firings(events, shadow.masks)]
        return {str(who.id) for event in fired for who in event.subjects} - _transformed_in(events)

    def _outlasts(self, mask: Mask) -> bool:
        """Return whether a mask stays, leaving aside what the shadow makes of its value."""
        owner = owner_of(mask)
        if mask.path[0] in WHOLE_PARTS:
            return not self._moves_the_fight_on(mask)
        if owner is None:
            return self._is_held_gift(mask) or not _overlaps_any(mask.path, self._changed)
        person = mask.path[:2]
        if person in self._changed:
            return False  # They were removed.
        if mask.path == person and mask.before is not UNSET:
            return mask.before["name"] not in [who["name"] for who in self._newcomers()]
        if mask.path[2:] in ([], ["met"]):
            return int(owner) not in self._ctx.met
        if owner in self._introductions and mask.path[2:] in (["hidden"], ["about"]):
            return mask.path[2] == "about"  # The real one may be more than the introduction told.
        if self._shadow and mask in self._shadow.masks:
            return not self._is_told(mask.path)
        if self._is_held_gift(mask):
            return True
        if mask.path[2] == "max_hp" and [*person, "hp"] in self._changed:
            return False  # The two together say whether a foe is hurt.
        return not _overlaps_any(mask.path, self._changed)

    def _moves_the_fight_on(self, mask: Mask) -> bool:
        """Return whether the players see play go past a masked fight or attack.

        It does when either changes or someone falls, and with any outcome after one that has ended.
        """
        if any(path[0] in WHOLE_PARTS or path[2:] == ["condition"] for path in self._changed):
            return True
        state = self._ctx.state
        still_on = state.running if mask.path == ["fight"] else state.attack
        told = [event for event in self._ctx.events if not isinstance(event, NoteMade)]
        return not still_on and any(event.players.outcome for event in told)

    def _is_told(self, path: Path) -> bool:
        """Return whether the action told the players a real value: someone's HP or condition.

        It does by changing it. HP above 0 is not told while it would give a secret maximum away.
        """
        if path[2:] not in (["hp"], ["condition"]) or path not in self._changed:
            return False
        if path[2] == "condition" or value_at(self._now, path) == 0:
            return True
        return not _masks_at(self._masks, [*path[:2], "max_hp"])

    def _is_held_gift(self, mask: Mask) -> bool:
        """Return whether a mask hides a thing that was given in secret, and is still held."""
        return is_gift(mask) and value_at(self._now, mask.path) is not UNSET

    def _is_outdated(self, mask: Mask, changed: list[Path]) -> bool:
        """Return whether a mask is to be made anew from the shadow.

        An open edit of a secret skill, item, extra value or definition leaves it a secret.
        """
        if self._is_held_gift(mask) and mask.path[2:3] != ["statuses"]:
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
        """Return whether a path leads to a value of the party's that the shadow can keep."""
        if path[0] != "characters" or len(path) == 2 or path[2] in REAL_FIELDS:
            return False
        return is_of_the_party(self._after, self._masks, str(path[1]))

    def _newcomers(self) -> list[Json]:
        """Return those whom the action added to the roster."""
        added = [change for change in self._changes if change.before is UNSET]
        return [change.after for change in added if change.path[:-1] == ["characters"]]

    def _masks_on_renamed_gifts(self) -> list[Mask]:
        """Return a mask on the new name of each secret skill or item that was renamed."""
        masks = []
        for mask in self._masks:
            is_gone = is_gift(mask) and mask.path in self._changed
            if is_gone and mask.path[-2] in self._ctx.game.collection_names:
                for change in self._changes:
                    if change.path[:-1] == mask.path[:-1] and self._is_untold_gain(change):
                        masks.append(Mask(mask.action, change.path))
        return masks

    def _masks_on_copies(self) -> list[Mask]:
        """Return masks that give new copies of a secretly renamed bestiary entry its known name."""
        masks = []
        for mask in self._masks:
            entry = self._after["library"]["bestiary"].get(owner_of(mask))
            if not entry or mask.path[2:] != ["name"]:
                continue
            for who in self._newcomers():
                for field in ("name", "known_as"):
                    if (who[field] or "").startswith(entry["name"]):
                        known = f"{mask.before}{who[field].removeprefix(entry['name'])}"
                        masks.append(
                            Mask(mask.action, ["characters", str(who["id"]), field], known)
                        )
        return masks

    def _masks_on_gains(self, shadow: Shadow) -> list[Mask]:
        """Return masks on what the party gained by an action that only a secret allowed."""
        masks = []
        for change in self._changes:
            if self._may_be_masked(change.path) and self._is_untold_gain(change):
                for action in _actions_of(_likely_causes(shadow, change.path)):
                    masks.append(Mask(action, change.path, change.before))
        return masks

    def _is_untold_gain(self, change: Difference) -> bool:
        """Return whether a change adds a boost or something held, which no outcome names."""
        field = change.path[2]
        if field == "boosts":
            return len(change.after) > len(change.before)
        holdings = [*self._ctx.game.collection_names, "statuses", "extras"]
        outcomes = [event for event in self._ctx.events if event.players.outcome is True]
        is_named = any(getattr(event, "name", None) == change.path[-1] for event in outcomes)
        return field in holdings and change.before is UNSET and not is_named


def _introductions_in(ctx: ActionContext) -> dict[str | None, str]:
    """Return the text with which an action introduces each NPC to the whole table, by their id."""
    given = [event for event in ctx.events if isinstance(event, Given) and not event.to]
    return {str(event.npc): event.text for event in given if event.npc in ctx.met}


def _transformed_in(events: list[Event]) -> set[str]:
    """Return the ids of those who take another form in these events."""
    return {str(event.who.id) for event in events if isinstance(event, Transformed)}


def _overlaps_any(path: Path, others: list[Path]) -> bool:
    """Return whether a path leads to, into or through any of the others."""
    return any(path[: len(other)] == other[: len(path)] for other in others)


def _masks_at(masks: list[Mask], path: Path) -> list[Mask]:
    """Return the masks on a value or on its parts. One on a whole character does not count."""
    return [mask for mask in masks if len(mask.path) > 2 and _overlaps_any(path, [mask.path])]


def _likely_causes(shadow: Shadow, path: Path) -> list[Mask]:
    """Return the masks that can have led to a new difference.

    They are those on the same value of anyone's, or else its owner's, or else all.
    """
    same_value = [mask for mask in shadow.masks if mask.path[2:4] == path[2:4]]
    same_owner = [mask for mask in shadow.masks if mask.path[:2] == path[:2]]
    return same_value or same_owner or shadow.masks


def _actions_of(masks: list[Mask]) -> list[int]:
    return sorted({mask.action for mask in masks})
