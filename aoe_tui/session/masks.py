"""The state as the players know it: without what secret actions did to anyone's sheet.

A secret change leaves a `Mask` on the character, which holds the field's old value. Masks work on a
character "by name": there each skill and item is found by its name, not by its place in a list, so
that a mask stays on its own one while others come and go.
"""

from msgspec import UNSET

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.character import Character, Mask
from aoe_tui.core.model.state import State, saved_character
from aoe_tui.core.stored import Json, to_json
from aoe_tui.session.diff import Delete, Path, Put, differences, patched


def mask_changes(game: Game, state: State, before: Json, action: int) -> None:
    """Put a mask on each field that a secret action has changed.

    Of a foe whom they have not met, the players know no old value. Only gifts and a change of side
    are masked there.
    """
    holdings = [*_collections(game), "statuses", "extras"]
    for who in state.characters.values():
        saved = saved_character(before, who.id)
        if saved is None:
            who.masks.append(Mask(action, []))
            continue
        was = _by_name(game, saved)
        is_known = who.side == "party" or who.met
        for path, old, new in differences(was, _by_name(game, to_json(who))):
            is_held_thing = len(path) == 2 and path[0] in holdings
            if is_held_thing and old is UNSET:
                who.masks.append(Mask(action, path, gift=str(path[1])))
            elif is_known and is_held_thing and new is UNSET:
                place = list(was[str(path[0])]).index(path[1])
                who.masks.append(Mask(action, path, old, place=place))
            elif is_known or path == ["kind"]:
                who.masks.append(Mask(action, path, old))


def lift_masks(game: Game, state: State, before: Json) -> None:
    """Remove the masks of each field that an open action has changed."""
    masked = [who for who in state.characters.values() if who.masks]
    known = None
    if masked and state.session != before["session"]:
        known = players_view(game, load_state(game, before))
    for who in masked:
        was = _by_name(game, saved_character(before, who.id) or {})
        now = _by_name(game, to_json(who))
        changed = [difference.path for difference in differences(was, now)]
        if known:
            changed += _reset_by_new_session(known, known.state.characters[who.id])
        if ["hp"] in changed:
            changed.append(["max_hp"])  # The log tells the two together.
        who.masks = [mask for mask in who.masks if _stays(mask, now, changed)]


def players_view(game: Game, state: State) -> View:
    """Return the state with every unrevealed mask applied."""
    stored = state.saved()
    masked_ids = [entry["id"] for entry in state.library.entries.values() if entry["masks"]]
    masked_entries = [state.characters[number] for number in masked_ids]
    for who in [*state.roster, *masked_entries]:
        masks = [mask for mask in who.masks if mask.action not in state.revealed]
        if masks:
            stored["characters"][str(who.id)] = _as_known(game, who, masks)
    return View(game, load_state(game, stored))


def secret_gifts(state: State) -> list[tuple[str, int]]:
    """Return what the party holds without the players knowing, with the action that gave each."""
    return [(mask.gift, mask.action) for mask in _party_masks(state) if mask.gift]


def secret_edits(game: Game, state: State) -> list[tuple[str, int]]:
    """Return the party's skills and items that were changed in secret, with the action for each."""
    edits = []
    for mask in _party_masks(state):
        if len(mask.path) > 2 and mask.path[0] in _collections(game):
            edits.append((str(mask.path[1]), mask.action))
    return edits


def _collections(game: Game) -> list[str]:
    return [collection.attribute for collection in game.collections]


def _party_masks(state: State) -> list[Mask]:
    return [mask for who in state.roster if who.side == "party" for mask in who.masks]


def _stays(mask: Mask, who: Json, changed: list[Path]) -> bool:
    """Return whether a mask outlasts open changes at these paths.

    A secret gift stays secret while it is held, and someone added in secret until they are met.
    """
    if mask.gift and mask.gift in who[str(mask.path[0])]:
        return True
    masked_path = mask.path or ["met"]
    return not any(masked_path[: len(path)] == path for path in changed)


def _reset_by_new_session(view: View, who: Character) -> list[Path]:
    """Return the fields that the players expect a new session to reset.

    A secret may have reset one already, so that the true sheet shows no change there.
    """
    game = view.game
    was = _by_name(game, to_json(who))
    if not who.gone:
        game.session_starts(trial_context(game, view.state), who)
    return [difference.path for difference in differences(was, _by_name(game, to_json(who)))]


def _as_known(game: Game, who: Character, masks: list[Mask]) -> Json:
    """Return a character in their saved form, as they were before these secrets."""
    known = _by_name(game, to_json(who))
    for mask in reversed(masks):
        if mask.path:
            known = _with_old_value(known, mask)
        else:
            known = {**known, "hidden": who.hidden or not who.met}
    sheet = dict(known["sheet"])
    for collection in _collections(game):
        sheet[collection] = list(known.pop(collection).values())
    return {**known, "sheet": sheet}


def _with_old_value(who: Json, mask: Mask) -> Json:
    if mask.place is not None:
        holding, name = map(str, mask.path)
        held = list(who[holding].items())
        held.insert(mask.place, (name, mask.before))
        return {**who, holding: dict(held)}
    change = Delete(mask.path) if mask.before is UNSET else Put(mask.path, mask.before)
    try:
        return patched(who, [change])
    except LookupError:  # What held the field has gone since.
        return who


def _by_name(game: Game, who: Json) -> Json:
    """Return a saved character with each collection moved to the top, and keyed by name."""
    sheet = dict(who["sheet"])
    collections = {}
    for collection in _collections(game):
        collections[collection] = {thing["name"]: thing for thing in sheet.pop(collection, ())}
    return {**who, **collections, "sheet": sheet, "masks": []}
