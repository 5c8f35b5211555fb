"""The values of an encounter's foes that `balance` scales, and the commands that set them."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import NamedTuple, TypeAlias

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.value_types import MAX_NUMBER
from aoe_tui.core.model.abilities import Amount, plus
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.amounts import typical
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.verbs.encounters import find_encounter

HP = "hp"

Shifts: TypeAlias = tuple[int, ...]
"""What is added to each of some values."""


class Value(NamedTuple):
    """One number of one foe. A sum of dice is scaled by its mean, and keeps its dice."""

    who: Character
    group: str
    """The word of `by=` that it comes under."""
    key: str
    """Its field."""
    written: Amount
    mean: float

    def shift_at(self, scale: float) -> int:
        """Return what has to be added to it, to come nearest to a multiple of it."""
        least = 1 if self.group == HP else 0
        wanted = min(max(least, self.mean * scale), MAX_NUMBER // 2)
        return floor(wanted - self.mean + 0.5)


class Change(NamedTuple):
    """A value as it is, and as it is to be."""

    value: Value
    becomes: Amount


def with_waves(view: View, encounter: Encounter) -> list[Encounter]:
    """Return an encounter, and those that follow it into the same fight."""
    waves = [encounter]
    while (then := waves[-1].then) is not None:
        waves.append(find_encounter(view, then))
    return waves


def foes_of(view: View, encounter: Encounter) -> list[Character]:
    """Return an encounter's foes, with those of its waves, their later forms and their summons."""
    ids = [number for wave in with_waves(view, encounter) for number in sorted(wave.members)]
    members = [view.state.characters[number] for number in dict.fromkeys(ids)]
    foes = [who for who in members if who.side == "foes"]
    for who in foes:  # This goes on to those that it adds.
        for held in view.held_by(who):
            for name in (held.ability.becomes, held.ability.summon):
                entry = view.called(name) if name else None
                if entry and entry.template and all(entry is not foe for foe in foes):
                    foes.append(entry)
    return foes


def sharing_foes(view: View, encounter: Encounter, changed: Sequence[Character]) -> list[str]:
    """Return the names of the other encounters that bring any of these foes."""
    ids = {who.id for who in changed}
    own = with_waves(view, encounter)
    return [
        other.name
        for other in view.state.encounters
        if other not in own and not ids.isdisjoint(who.id for who in foes_of(view, other))
    ]


def values_of(view: View, foes: Sequence[Character], groups: Sequence[str]) -> list[Value]:
    """Return the foes' values under these words of `by=`. A 0 cannot be scaled, and is left out."""
    values = []
    for who in foes:
        seen = set()
        for group in groups:
            for key, written in _fields(view, who, group):
                mean = typical(view, written, scope_of(who)) if written else 0
                if mean > 0 and key not in seen:
                    seen.add(key)
                    values.append(Value(who, group, key, written, mean))
    return values


def _fields(view: View, who: Character, group: str) -> Iterator[tuple[str, Amount]]:
    if group == HP:
        yield "max-hp", who.max_hp
        if who.template and who.hp_dice:
            yield "hp-dice", _as_amount(who.hp_dice)
        return
    assert view.game.moves
    for field in view.game.all_fields:
        if field.argument.key in view.game.moves.scalable[group]:
            yield field.argument.key, _as_amount(field.get(who) or 0)


def _as_amount(written: Amount) -> Amount:
    return int(written) if str(written).isdecimal() else written


def changes_for(values: Sequence[Value], shifts: Shifts) -> list[Change]:
    """Return the values that these shifts change."""
    return [
        Change(value, plus(value.written, shift))
        for value, shift in zip(values, shifts, strict=True)
        if shift
    ]


def commands_for(view: View, changes: Sequence[Change]) -> list[Command]:
    """Return one `set` for each foe. Someone who is hurt keeps the same share of their HP."""
    types = {field.argument.key: field.argument.value_type for field in view.game.all_fields}
    by_name: dict[str, dict[str, object]] = {}
    for value, becomes in changes:
        who = value.who
        words = by_name.setdefault(who.name, {})
        words[value.key] = types[value.key].read(str(becomes))
        if value.key == "max-hp" and who.up:
            words["hp"] = max(1, round(int(becomes) * who.hp / who.max_hp))
    return [Command("set", {"who": (name,), **words}) for name, words in by_name.items()]
