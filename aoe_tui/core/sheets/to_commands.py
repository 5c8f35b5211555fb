"""A character as the commands that build them, or that turn one character into another."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.statuses import is_wound
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.common_fields import CONDITION, HP, IDENTITY, MAX_HP, STATE
from aoe_tui.core.sheets.fields import Field


def commands_to_build(view: View, who: Character) -> list[Command]:
    """The fields are tried out in turn, as one can move another's default, and wounds alone can be fatal."""
    trial, values = Character(0, "", "pc", view.game.sheet()), {}
    ctx, wanted = trial_context(view.game), replace(who, max_hp=max(1, who.max_hp))
    for field in (*IDENTITY, *view.game.fields):
        if field.get(trial) != field.get(wanted):
            field.put(ctx, trial, field.get(wanted))
            values[HP.key if field.argument is MAX_HP else field.argument.key] = field.get(wanted)
    revived = [] if trial.up else [Command("set", {"who": (who.name,), STATE.key: "up"})]
    trial.hp, trial.condition = trial.max_hp, "up"
    shelved = [
        collection.command(who, thing)
        for collection in view.game.collections
        for thing in collection.of(who)
    ]
    return [
        Command("add", values),
        *revived,
        *shelved,
        *_extras(trial, who),
        *_condition(view, trial, who),
    ]


def commands_to_revise(view: View, old: Character, new: Character) -> list[Command]:
    """Things are dropped first and added last, so that each finds the sheet that it needs."""
    dropped, added = [], []
    for collection in view.game.collections:
        kept = _same_start(collection, old, new)
        dropped += [
            Command(collection.name, {"who": old.name, collection.name: each.name, "drop": True})
            for each in collection.of(old)[kept:]
        ]
        added += [collection.command(new, each) for each in collection.of(new)[kept:]]
    values = _differences([*IDENTITY, *view.game.fields], old, new)
    changed = [Command("set", {"who": (old.name,), **values})] if values else []
    return [*dropped, *changed, *added, *_extras(old, new), *_condition(view, old, new)]


def _same_start(collection: SheetCollection[Any], old: Character, new: Character) -> int:
    return len(
        list(
            takewhile(
                lambda pair: pair[0] == pair[1],
                zip(collection.of(old), collection.of(new), strict=False),
            )
        )
    )


def _differences(fields: list[Field[Any]], old: Character, new: Character) -> dict[str, object]:
    return {
        field.argument.key: field.get(new) for field in fields if field.get(old) != field.get(new)
    }


def _extras(old: Character, new: Character) -> Iterator[Command]:
    who = {"who": new.name}
    for name in old.extras.keys() - new.extras.keys():
        yield Command("extra", {**who, "label": name, "drop": True})
    for name, value in new.extras.items():
        if old.extras.get(name) != value:
            yield Command("extra", {**who, "label": name, "value": value})
    if old.palette != new.palette:
        yield from [Command("palette", {**who, "clear": True})] * bool(old.palette)
        yield from (Command("palette", {**who, "line": line}) for line in new.palette)


def _condition(view: View, old: Character, new: Character) -> Iterator[Command]:
    """HP and statuses come last, as they can forbid other changes. Wounds are fields of the sheet."""
    who = {"who": (new.name,)}
    turns = [_passing_statuses(view, each) for each in (old, new)]
    for status, count in turns[0].items():
        if turns[1].get(status, 0) != count:
            yield Command("cure", {**who, "status": status})
    values = _differences(CONDITION, old, new)
    if "hp" in values and not new.gone:
        yield Command("set", {**who, **values})
    for status, count in turns[1].items():
        if turns[0].get(status, 0) != count:
            extras = {
                **({"turns": count} if count else {}),
                **({} if status in view.game.statuses else {"custom": True}),
            }
            yield Command("status", {**who, "status": status, **extras})
    if values and (new.gone or "hp" not in values):
        yield Command("set", {**who, **values})


def _passing_statuses(view: View, who: Character) -> dict[str, int | None]:
    """No line can give a status that is on its last turn, so that counts as one turn."""
    return {
        name: 1 if count == 0 else count
        for name, count in who.statuses.items()
        if not is_wound(view, name)
    }
