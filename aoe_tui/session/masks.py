"""The state as the players know it: without what secret actions did to anyone's sheet.

A secret change leaves a `Mask` on the character, which holds the field's old value. Skills and items are told
apart by name here, so that a mask stays on its own one while others come and go.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import UNSET

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.character import Character, Mask
from aoe_tui.core.model.state import State, saved_character
from aoe_tui.core.stored import Json, to_json
from aoe_tui.session.diff import Delete, Difference, Put, differences, patched

_COMMON_HOLDINGS = ("statuses", "extras")


def mask_changes(game: Game, state: State, before: Json, action: int) -> None:
    """Note what a secret action has changed. Of a stranger the players have no old value to keep."""
    for who in state.characters.values():
        if (stored := saved_character(before, who.id)) is None:
            who.masks.append(Mask(action, []))
            continue
        was = _by_name(game, stored)
        for change in differences(was, _by_name(game, to_json(who))):
            path, held = (
                change.path,
                len(change.path) == 2
                and change.path[0] in (*_collections(game), *_COMMON_HOLDINGS),
            )
            if held and change.before is UNSET:
                who.masks.append(Mask(action, path, gift=str(path[1])))
            elif who.side == "party" or who.met or path == ["kind"]:
                place = (
                    list(was[str(path[0])]).index(path[1])
                    if held and change.after is UNSET
                    else None
                )
                who.masks.append(Mask(action, path, change.before, place=place))


def lift_masks(game: Game, state: State, before: Json) -> None:
    """An open change of a field lifts its masks. A secret gift stays one for as long as it is held."""
    masked = [who for who in state.characters.values() if who.masks]
    new_session = masked and state.session != before["session"]
    known = players_view(game, load_state(game, before)) if new_session else None
    for who in masked:
        now = _by_name(game, to_json(who))
        changes = [*differences(_by_name(game, saved_character(before, who.id) or {}), now)]
        if known:
            changes += _expected_overnight(known, known.state.characters[who.id])
        paths = [change.path for change in changes]
        if ["hp"] in paths:
            paths.append(["max_hp"])  # The log tells the two together.
        who.masks = [
            each
            for each in who.masks
            if (each.gift and each.gift in now[str(each.path[0])])
            or not any((each.path or ["met"])[: len(path)] == path for path in paths)
        ]


def players_view(game: Game, state: State) -> View:
    """Someone who was added in secret is hidden until they have been met."""
    stored = state.saved()
    masked_entries = [entry["id"] for entry in state.library.entries.values() if entry["masks"]]
    for who in [*state.roster, *(state.characters[number] for number in masked_entries)]:
        if masks := [each for each in who.masks if each.action not in state.revealed]:
            known = _by_name(game, to_json(who))
            for each in reversed(masks):
                known = (
                    _undone(known, each)
                    if each.path
                    else {**known, "hidden": who.hidden or not who.met}
                )
            stored["characters"][str(who.id)] = _as_stored(game, known)
    return View(game, load_state(game, stored))


def secret_gifts(state: State) -> list[tuple[str, int]]:
    """What the party holds without the players knowing, each with the action that gave it."""
    return [(each.gift, each.action) for each in _party_masks(state) if each.gift]


def secret_edits(game: Game, state: State) -> list[tuple[str, int]]:
    """The party's skills and items that are not as the players think, each with the action that did it."""
    within = (
        each
        for each in _party_masks(state)
        if len(each.path) > 2 and each.path[0] in _collections(game)
    )
    return [(str(each.path[1]), each.action) for each in within]


def _collections(game: Game) -> list[str]:
    return [collection.attribute for collection in game.collections]


def _party_masks(state: State) -> Iterator[Mask]:
    return (each for who in state.roster if who.side == "party" for each in who.masks)


def _expected_overnight(view: View, who: Character) -> Iterator[Difference]:
    """What a new session resets on the sheet that the players know, if a secret has not done so already."""
    game = view.game
    known = _by_name(game, to_json(who))
    if not who.gone:
        view.game.session_starts(trial_context(view.game, view.state), who)
    return differences(known, _by_name(game, to_json(who)))


def _undone(who: Json, each: Mask) -> Json:
    if each.place is not None:
        holding, name = map(str, each.path)
        held = list(who[holding].items())
        held.insert(each.place, (name, each.before))
        return {**who, holding: dict(held)}
    with suppress(LookupError):  # What held the field has gone since.
        return patched(
            who, [Delete(each.path) if each.before is UNSET else Put(each.path, each.before)]
        )
    return who


def _by_name(game: Game, who: Json) -> Json:
    """With each of the holdings at the top, as a mapping from names, also if it is empty."""
    sheet = dict(who["sheet"])
    collections = {
        collection: {thing["name"]: thing for thing in sheet.pop(collection, ())}
        for collection in _collections(game)
    }
    return {**who, **collections, "sheet": sheet, "masks": []}


def _as_stored(game: Game, who: Json) -> Json:
    rest = {key: value for key, value in who.items() if key not in _collections(game)}
    return {
        **rest,
        "sheet": who["sheet"]
        | {collection: list(who[collection].values()) for collection in _collections(game)},
    }
