"""The state as the players believe it to be: with each secret change taken back by its mask.

Masks work on a state "by name". There each skill and item is found by its name, not by its place
in a list, so that a mask stays on its own one while others come and go.
"""

from collections.abc import Iterable, Set
from typing import Any

import msgspec
from msgspec import UNSET

from aoe_tui.core.context import View
from aoe_tui.core.diff import Delete, Difference, Path, Put, differences, patched
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.state import State, saved_character
from aoe_tui.core.stored import Json

WHOLE_PARTS = ("fight", "attack")
"""The parts of a state that are masked as one value."""

DEFINITIONS = "definitions"
"""The part of a state that has the table's own statuses. They are found by name too."""


def players_view(game: Game, state: State) -> View:
    """Return the state with every secret change taken back. It still has the foes' sheets."""
    stored = state.saved()
    return View(game, load_state(game, with_masks(game, stored, active_masks(stored))))


def active_masks(stored: Json, revealed: Set[int] | None = None) -> list[Mask]:
    """Return the masks of the actions that are not revealed, by default as this state has it."""
    lifted = stored["revealed"] if revealed is None else revealed
    active: list[Json] = []
    for mask in stored["masks"]:
        if mask["action"] in lifted:
            active = [older for older in active if not _is_overwritten(older, mask)]
        else:
            active.append(mask)
    return msgspec.convert(active, list[Mask])


def _is_overwritten(older: Json, revealed: Json) -> bool:
    """Return whether a revealed action replaced the value that an older secret had put there."""
    return bool(older["path"] == revealed["path"] and older.get("before") != revealed.get("before"))


def with_masks(game: Game, stored: Json, masks: list[Mask]) -> Json:
    """Return a saved state with these masks applied. Someone added in secret becomes hidden."""
    if not masks:
        return stored
    known = by_name(game, stored, owners_of(masks))
    for mask in reversed(masks):
        try:
            known = patched(known, [_change_for(known, mask)])
        except (LookupError, TypeError, AttributeError):  # What held the value has gone since.
            continue
    characters = {key: _as_saved(game, who) for key, who in known["characters"].items()}
    definitions = list(known[DEFINITIONS].values())
    return {**stored, **known, "characters": characters, DEFINITIONS: definitions}


def known_identity(stored: Json, masks: Iterable[Mask], number: int) -> Json | None:
    """Return a saved character with the masks on their own fields applied, but not on their sheet.

    That is enough to tell how the players know them, and much quicker than `with_masks`.
    """
    who = saved_character(stored, number)
    for mask in reversed([mask for mask in masks if owner_of(mask) == str(number)]):
        if len(mask.path) == 2 and mask.before is not UNSET:
            who = mask.before
        elif who and len(mask.path) == 2:
            who = {**who, "hidden": True}
        elif who and len(mask.path) == 3:
            who = {**who, str(mask.path[2]): mask.before}
    return who


def owner_of(mask: Mask) -> str | None:
    """Return the id of the character that a mask is on, as text, if it is on one."""
    return str(mask.path[1]) if mask.path[0] == "characters" else None


def owners_of(masks: Iterable[Mask]) -> set[str]:
    """Return the ids of the characters that these masks are on."""
    return {owner for owner in map(owner_of, masks) if owner is not None}


def by_name(game: Game, stored: Json, entries: Iterable[str] = ()) -> Json:
    """Return the parts of a saved state that can be masked, with skills and items keyed by name.

    Of the bestiary, which can be large, only the `entries` with these ids are among the characters.
    """
    bestiary = stored["library"]["bestiary"]
    people = {key: bestiary[key] for key in sorted(entries) if key in bestiary}
    characters = {}
    for key, who in (stored["characters"] | people).items():
        sheet = dict(who["sheet"])
        characters[key] = {**who, "sheet": sheet}
        for attribute in game.collection_names:
            characters[key][attribute] = {held["name"]: held for held in sheet.pop(attribute)}
    definitions = {definition["name"]: definition for definition in stored[DEFINITIONS]}
    others = {part: stored[part] for part in ("rules", *WHOLE_PARTS)}
    return {"characters": characters, DEFINITIONS: definitions, **others}


def changed_values(old: Json, new: Json) -> list[Difference]:
    """Return how two states by name differ. A list, the fight and the attack each differ whole."""
    paths: list[Path] = []
    for path, _, _ in differences(old, new):
        if path[0] in WHOLE_PARTS:
            path = path[:1]
        indexes = [place for place, step in enumerate(path) if isinstance(step, int)]
        if indexes:
            path = path[: indexes[0]]
        if path not in paths:
            paths.append(path)
    return [Difference(path, value_at(old, path), value_at(new, path)) for path in paths]


def value_at(state: Json, path: Path) -> Any:
    """Return the value that a path of keys leads to, or `UNSET` if there is none."""
    value: Any = state
    for step in path:
        if not isinstance(value, dict) or step not in value:
            return UNSET
        value = value[step]
    return value


def mask_of(action: int, difference: Difference, known: Json) -> Mask:
    """Return the mask that keeps a value as it is in `known`, a state by name."""
    path = difference.path
    if _is_a_named_thing(path) and difference.after is UNSET:
        place = list(value_at(known, path[:-1])).index(path[-1])
        return Mask(action, path, difference.before, place)
    return Mask(action, path, difference.before)


def is_gift(mask: Mask) -> bool:
    """Return whether a mask hides a whole skill, item, status, extra value or definition."""
    return _is_a_named_thing(mask.path) and mask.before is UNSET


def _is_a_named_thing(path: Path) -> bool:
    return len(path) == (2 if path[0] == DEFINITIONS else 4)


def _change_for(known: Json, mask: Mask) -> Put | Delete:
    """Return the change that gives a masked value back."""
    if mask.place is not None:
        held = list(value_at(known, mask.path[:-1]).items())
        held.insert(mask.place, (mask.path[-1], mask.before))
        return Put(mask.path[:-1], dict(held))
    if mask.before is not UNSET:
        return Put(mask.path, mask.before)
    if len(mask.path) == 2 and owner_of(mask):
        return Put([*mask.path, "hidden"], True)
    return Delete(mask.path)


def _as_saved(game: Game, who: Json) -> Json:
    """Turn a character by name back into their saved form."""
    saved = {**who, "sheet": dict(who["sheet"])}
    for attribute in game.collection_names:
        saved["sheet"][attribute] = list(saved.pop(attribute).values())
    return saved
