"""Putting new characters on the roster, and copying bestiary entries for it."""

import msgspec

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.value_types import MAX_NAME_LENGTH
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.amounts import work_out
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.health import require_alive, require_attending
from aoe_tui.core.rules.names import numbered_names, rename

MAX_CHARACTERS = 500
"""The most that the roster and the bestiary hold together."""


def copy_of(view: View, original: Character) -> Character:
    """Return a nameless copy with the next free id and full HP. It is not yet on the roster."""
    sheet = msgspec.msgpack.decode(msgspec.msgpack.encode(original.sheet), type=view.game.sheet)
    max_hp = max(1, original.max_hp)
    return Character(
        id=view.state.next_id,
        name="",
        kind=original.kind,
        sheet=sheet,
        hp=max_hp,
        max_hp=max_hp,
        statuses=dict(original.statuses),
        hidden=original.hidden,
        known_as=original.known_as,
        about=original.about,
        gm_note=original.gm_note,
        palette=list(original.palette),
        extras=dict(original.extras),
    )


def add_to_roster(ctx: ActionContext, who: Character, name: str) -> Character:
    """Name a new character, put them on the roster and return them. Their id is `next_id`."""
    if len(ctx.state.ids) >= MAX_CHARACTERS:
        raise Refusal("roster.full", most=MAX_CHARACTERS)
    rename(ctx, who, name)
    ctx.state.characters[who.id] = who
    ctx.state.next_id += 1
    ctx.skills_changed()
    return who


def roll_hp(ctx: ActionContext, copy: Character, original: Character) -> None:
    """Give a copy the HP that its original's `hp-dice` come to, if it has any. It is at least 1."""
    if original.hp_dice:
        copy.max_hp = max(1, work_out(ctx, original.hp_dice, scope_of(copy)))
        copy.hp = copy.max_hp


def _name_for_players(entry: Character, name: str, count: int) -> str | None:
    """Return what players call one of `count` new copies of an entry, unless that is its name.

    A lone boss needs no number.
    """
    number = name.removeprefix(entry.name)
    if entry.kind == "boss" and count == 1 and number == "1":
        return entry.known_as or entry.name
    if entry.known_as:
        return entry.known_as[: MAX_NAME_LENGTH - len(number)] + number
    return None


def bring_in(ctx: ActionContext, who: Character, count: int) -> list[Character]:
    """Return new copies of a bestiary entry, added to the roster, or else the character alone."""
    if who.template:
        names = numbered_names(ctx, who.name, count)
        copies = [add_to_roster(ctx, copy_of(ctx, who), name) for name in names]
        for copy in copies:
            copy.known_as = _name_for_players(who, copy.name, count)
            roll_hp(ctx, copy, who)
        return copies
    if count > 1:
        raise Refusal("encounter.one-only", who=who)
    require_alive(who)
    require_attending(who)
    return [who]
