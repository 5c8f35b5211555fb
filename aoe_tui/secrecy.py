"""The state as the players know it: without what secret actions did to the party's sheets."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import UNSET

from aoe_tui.changes import Change, patched, plain
from aoe_tui.core.character import Mask
from aoe_tui.core.game import Game
from aoe_tui.core.perform import restored
from aoe_tui.core.play import View
from aoe_tui.core.state import State
from aoe_tui.core.veil import strip_veiled

_VEILED_BY_NAME = ("statuses", "extras", "skills", "items")


def mask(state: State, changes: Sequence[Change], action: int, *, secret: bool) -> bool:
    """Note what a secret action changed. An open change of the same field lifts that. True if any was."""
    touched = False
    for change in changes:
        if change.path[0] != "characters" or len(change.path) < 2:
            continue
        who, path = state.characters.get(int(change.path[1])), change.path[2:]
        if who is None or who.template:
            continue
        before = who.masks
        if not secret:
            who.masks = [each for each in before if (each.path or ["met"])[: len(path)] != path]
        elif (who.side == "party" or path == ["kind"]) and not _is_veiled(path):
            who.masks = [*before, Mask(action, path, change.before)]
        touched |= who.masks != before
    return touched


def _is_veiled(path: Sequence[str | int]) -> bool:
    return bool(path) and (path[0] in ("veiled", "statuses") or path[-1] in _VEILED_BY_NAME)


def as_known(game: Game, state: State) -> View:
    """Someone who was added in secret is hidden until they have been met."""
    stored = plain(state)
    for who in state.roster:
        for each in (each for each in reversed(who.masks) if each.action not in state.revealed):
            path, was = (each.path, each.before) if each.path else (["hidden"], who.hidden or not who.met)
            with suppress(LookupError):  # What held the field has gone since.
                stored = patched(stored, [Change(["characters", str(who.id), *path], UNSET, was)])
    view = View(game, restored(game, stored))
    for who in view.state.roster:
        strip_veiled(game, who, state.revealed)
    return view
