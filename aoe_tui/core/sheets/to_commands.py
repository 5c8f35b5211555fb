"""Writing a character as the commands that build them, or that turn one sheet into another."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.statuses import is_wound
from aoe_tui.core.sheets.common_fields import HEALTH_FIELDS, HP, IDENTITY_FIELDS, MAX_HP, STATE
from aoe_tui.core.sheets.fields import Field
from aoe_tui.core.sheets.needs import needs_force


def commands_to_build(view: View, who: Character) -> list[Command]:
    """Return the commands that add this character to a campaign, as they are now.

    Each field is tried out in turn on a blank character, because one field can change another's
    default, and because wounds alone can be fatal.
    """
    ctx = trial_context(view.game)
    trial = Character(0, "", "pc", view.game.sheet())
    wanted = replace(who, max_hp=max(1, who.max_hp))
    values = {}
    for field in (*IDENTITY_FIELDS, *view.game.fields):
        if field.get(trial) != field.get(wanted):
            field.put(ctx, trial, field.get(wanted))
            # On `add`, `hp` sets the maximum as well.
            key = HP.key if field.argument is MAX_HP else field.argument.key
            values[key] = field.get(wanted)

    commands = [Command("add", values)]
    if not trial.up:
        commands.append(Command("set", {"who": (who.name,), STATE.key: "up"}))
    trial.hp = trial.max_hp
    trial.condition = "up"
    commands += _extras_commands(trial, who)  # Skills may refer to them.
    commands += _ability_commands(view, who, kept={})
    commands += _health_commands(view, trial, who)
    return commands


def commands_to_revise(view: View, old: Character, new: Character) -> list[Command]:
    """Return the commands that turn `old` into `new`.

    Skills and items are dropped before the fields change and added after, so that each command
    finds the sheet that it needs. From the first that differs, all are replaced, to keep the order.
    """
    drops = []
    kept = {}
    for collection in view.game.collections:
        kept[collection.name] = _common_prefix_length(collection.of(old), collection.of(new))
        for thing in collection.of(old)[kept[collection.name] :]:
            values = {"who": old.name, collection.name: thing.name, "drop": True}
            drops.append(Command(collection.name, values))

    commands = drops
    if changed := _changed_values([*IDENTITY_FIELDS, *view.game.fields], old, new):
        commands.append(Command("set", {"who": (old.name,), **changed}))
    commands += _extras_commands(old, new)
    commands += _ability_commands(view, new, kept)
    commands += _health_commands(view, old, new)
    return commands


def _ability_commands(view: View, who: Character, kept: dict[str, int]) -> Iterator[Command]:
    """Yield the commands that add their skills and items, after the number `kept` of each kind.

    One has `force` if it names what is gone, or what comes later, such as another skill's level.
    """
    so_far = replace(who, sheet=copy(who.sheet), statuses={})
    for collection in view.game.collections:
        things = collection.of(who)[: kept.get(collection.name, 0)]
        setattr(so_far.sheet, collection.attribute, things)
    for collection in view.game.collections:
        for thing in collection.of(who)[kept.get(collection.name, 0) :]:
            collection.of(so_far).append(thing)
            command = collection.command(who, thing)
            if needs_force(view, so_far, thing):
                command = command.with_values(force=True)
            yield command


def _common_prefix_length(old: list[Any], new: list[Any]) -> int:
    length = 0
    for old_thing, new_thing in zip(old, new, strict=False):
        if old_thing != new_thing:
            break
        length += 1
    return length


def _changed_values(fields: list[Field[Any]], old: Character, new: Character) -> dict[str, object]:
    """Return the new value of each field that differs, by its key."""
    return {
        field.argument.key: field.get(new) for field in fields if field.get(old) != field.get(new)
    }


def _extras_commands(old: Character, new: Character) -> Iterator[Command]:
    """Yield the commands that change the extra values and the chat palette."""
    who = {"who": new.name}
    for name in old.extras:
        if name not in new.extras:
            yield Command("extra", {**who, "label": name, "drop": True})
    for name, value in new.extras.items():
        if old.extras.get(name) != value:
            yield Command("extra", {**who, "label": name, "value": value})
    if old.palette != new.palette:
        if old.palette:
            yield Command("palette", {**who, "clear": True})
        for line in new.palette:
            yield Command("palette", {**who, "line": line})


def _health_commands(view: View, old: Character, new: Character) -> Iterator[Command]:
    """Yield the commands that change HP, condition and statuses.

    They have to come after all others, since these values can forbid other changes.
    """
    who = {"who": (new.name,)}
    old_statuses = _status_turns(view, old)
    new_statuses = _status_turns(view, new)
    changed = _changed_values(HEALTH_FIELDS, old, new)
    # The dead cannot be given a status, so a death has to come after those.
    set_before_statuses = HP.key in changed and not new.gone

    for status, turns in old_statuses.items():
        if new_statuses.get(status, 0) != turns:
            yield Command("cure", {**who, "status": status})
    if set_before_statuses:
        yield Command("set", {**who, **changed})
    for status, turns in new_statuses.items():
        if old_statuses.get(status, 0) != turns:
            yield _status_command(view, new, status, turns)
    if changed and not set_before_statuses:
        yield Command("set", {**who, **changed})


def _status_command(view: View, who: Character, status: str, turns: int | None) -> Command:
    command = Command("status", {"who": (who.name,), "status": status})
    if turns:
        command = command.with_values(turns=turns)
    if status not in view.game.statuses:
        command = command.with_values(custom=True)
    return command


def _status_turns(view: View, who: Character) -> dict[str, int | None]:
    """Return the turns left of each status but wounds, which are fields of the sheet.

    No line can give a status that is on its last turn, so that counts as one turn.
    """
    return {
        status: 1 if turns == 0 else turns
        for status, turns in who.statuses.items()
        if not is_wound(view, status)
    }
