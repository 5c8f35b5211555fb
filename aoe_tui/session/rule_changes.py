"""Saying how an action that is replayed goes otherwise than it first did."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import UNSET

from aoe_tui.core.diff import Difference, differences
from aoe_tui.core.game import Game
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.state import saved_character
from aoe_tui.core.stored import Json

_MAX_DIFFERENCES = 5
_MAX_VALUE_LENGTH = 40
_NAMED_VALUES = ("statuses", "condition", "total", "damage")
"""The values that are no field of a sheet, and have a name under `replayed`."""


class _Change(NamedTuple):
    """One value that differs."""

    area: str
    """What it is a part of: `sheet`, `fight`, `table` or `result`."""
    name: str | None
    """Whose it is, if it is on a sheet."""
    path: list[str]
    difference: Difference


def how_it_differs(
    game: Game, played: Json, now: Json, played_result: Json, result: Json
) -> Message | None:
    """Say how a state and a result differ from those that were played, if they do.

    English commands get each value as it is stored. Forms and Japanese get it by its label.
    """
    changes = [*_state_changes(played, now), *_result_changes(played_result, result)]
    if not changes:
        return None
    changes = changes[:_MAX_DIFFERENCES]
    in_labels: list[Message] = []
    for change in changes:
        if (said := _in_labels(game, change)) not in in_labels:
            in_labels.append(said)
    as_stored = message("replayed.all", items=[_as_stored(change) for change in changes])
    return message("typeable", word=as_stored, label=message("replayed.all", items=in_labels))


def _state_changes(played: Json, now: Json) -> Iterator[_Change]:
    """Yield each difference that a rule has made."""
    for difference in differences(played, now):
        path = [str(step) for step in difference.path if step != "library"]
        if _is_bookkeeping(path):
            continue
        if path[0] in ("characters", "bestiary"):
            who = saved_character(played, int(path[1])) or saved_character(now, int(path[1])) or {}
            on_sheet = [step for step in path[2:] if step != "sheet"]
            yield _Change("sheet", who["name"], on_sheet, difference)
        else:
            area = "fight" if path[0] in ("fight", "attack") else "table"
            yield _Change(area, None, path, difference)


def _is_bookkeeping(path: list[str]) -> bool:
    """Return whether a value is only what the players know, or how an action is to go on."""
    if path[0] == "attack":
        return path[1:] not in ([], ["waiting"], ["strike", "power"])
    return path[0] in ("masks", "pending") or path[2:3] in (["known_as"], ["inflicted"], ["met"])


def _result_changes(played: Json, now: Json) -> Iterator[_Change]:
    """Yield each difference. A later release may add to a result, so a new key is none."""
    for difference in differences(played, now):
        if difference.before is not UNSET:
            yield _Change("result", None, [str(step) for step in difference.path], difference)


def _as_stored(change: _Change) -> Message:
    def shown(value: object) -> str:
        return "-" if value is UNSET else json.dumps(value, ensure_ascii=False)[:_MAX_VALUE_LENGTH]

    what = " ".join([change.name, *change.path] if change.name else change.path)
    _, before, after = change.difference
    return message("amend.differs", what=what, was=shown(before), now=shown(after))


def _in_labels(game: Game, change: _Change) -> Message:
    """Word a change by its value's label, with any numbers, or else by what it is a part of."""
    called = _label_of(game, change.path)
    what = called or label("replayed", change.area)
    if change.name:
        what = message("replayed.of", name=change.name, what=what)
    _, before, after = change.difference
    if called and type(before) is int and type(after) is int:
        return message("amend.differs", what=what, was=before, now=after)
    return message("replayed.otherwise", what=what)


def _label_of(game: Game, path: list[str]) -> Message | None:
    """Return the label of the innermost step of a path that has one."""
    for step in reversed(path):
        if step in _NAMED_VALUES:
            return label("replayed", step)
        if key := game.field_labels.get(step.replace("_", "-")):
            return Message(key)
    return None
