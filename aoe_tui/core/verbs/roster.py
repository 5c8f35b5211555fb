"""Adding, changing and removing characters."""

import re
from typing import Any, get_args

from aoe_tui.core import fields
from aoe_tui.core.character import Character, Condition, Kind
from aoe_tui.core.fields import Field
from aoe_tui.core.fight import course
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.common import GROUP, WHO, for_each, starting_at
from aoe_tui.core.grammar.kinds import NAME, NUMBER, Number, OneOf
from aoe_tui.core.grammar.words import Command, Result, Verb, Word, unoffered
from aoe_tui.core.harm import become, settle
from aoe_tui.core.names import fold
from aoe_tui.core.phrase import Refusal, label, say
from aoe_tui.core.play import Play, View

MOST_CHARACTERS = 500
RESERVED = ("party", "foes", "none", "fight", "table", "notes")

NEW_NAME = Word("name", NAME, "slot", required=True)
KIND: Word[Kind] = Word("kind", OneOf(get_args(Kind)))
COUNT = Word("count", Number(1, 100), topic="copies", offer=starting_at(1))
HP = Word("hp", NUMBER)
MAX_HP = Word("max-hp", Number(1))
STATE: Word[Condition] = Word("state", OneOf(get_args(Condition)))


def _rename(p: Play, who: Character, name: str) -> None:
    if fold(name) in RESERVED:
        raise Refusal("name.reserved", name=name)
    if any(fold(other.name) == fold(name) for other in p.state.roster if other is not who):
        raise Refusal("name.taken", name=name)
    who.name = name


def _put_kind(p: Play, who: Character, kind: Kind) -> None:
    who.kind = kind
    if who.side == "party":
        who.mark = None


def _put_max_hp(p: Play, who: Character, most: int) -> None:
    who.max_hp, who.hp = most, min(who.hp, most)


def _put_state(p: Play, who: Character, condition: Condition) -> None:
    if condition == "up":
        who.max_hp, who.hp = max(1, who.max_hp), max(1, who.hp)
    become(p, who, condition)


def _put_hp(p: Play, who: Character, hp: int) -> None:
    if who.gone and hp > who.hp:
        raise Refusal("who.gone", who=who, state=label("state", who.condition))
    rises, who.hp = hp > who.hp, max(0, min(hp, who.max_hp))
    if rises:
        become(p, who, "up")


NAME_FIELD = Field(Word("name", NAME, topic="rename"), lambda who: who.name, _rename)
KIND_FIELD = Field(KIND, lambda who: who.kind, _put_kind)
MAX_HP_FIELD = Field(MAX_HP, lambda who: who.max_hp, _put_max_hp)
STATE_FIELD = Field(STATE, lambda who: who.condition, _put_state, suits=lambda who: not who.up)
HP_FIELD = Field(HP, lambda who: who.hp, _put_hp)


def all_fields(game: Game) -> list[Field[Any]]:
    return [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, STATE_FIELD, HP_FIELD, *game.fields]


def verbs(game: Game) -> list[Verb]:
    def subject(view: View, command: Command) -> Character:
        return view.several(command[GROUP])[0]

    def on_add(field: Field[Any]) -> Word[Any]:
        return field.as_word(_blank, shifts=False)

    opening = (NEW_NAME, KIND.offered(starting_at("pc")), COUNT, on_add(HP_FIELD), MAX_HP.offered(unoffered))
    return [
        Verb("add", (*opening, *map(on_add, game.fields)), _add),
        Verb("set", (GROUP, *(field.as_word(subject, shifts=True) for field in all_fields(game))), _set),
        Verb("remove", (WHO,), _remove),
    ]


def _blank(view: View, command: Command) -> Character:
    return Character(view.state.next_id, "", command.either(KIND, "pc"), view.game.sheet())


def _add(p: Play, command: Command) -> Result:
    names = _numbered(p, command[NEW_NAME], command.either(COUNT, 1))
    if len(p.state.characters) + len(names) > MOST_CHARACTERS:
        raise Refusal("roster.full", most=MOST_CHARACTERS)
    for name in names:
        who = _blank(p, command)
        _rename(p, who, name)
        p.state.characters[who.id] = who
        p.state.next_id += 1
        who.max_hp = command.get(MAX_HP) or MAX_HP.read(str(command.either(HP, who.max_hp)))
        who.hp = max(0, min(command.either(HP, who.max_hp), who.max_hp))
        p.emit("roster.added", who=who, kind=label("kind", who.kind))
        fields.write(p, who, p.game.fields, command)
        p.game.vet(who)
        settle(p, who)
        if p.state.running and who.side == "foes":
            course.join(p, who)
    return {"names": names}


def _numbered(view: View, name: str, count: int) -> list[str]:
    """Copies are numbered on from the highest in use."""
    if count == 1:
        return [name]
    copies = (re.fullmatch(rf"{re.escape(fold(name))}(\d+)", fold(who.name)) for who in view.state.roster)
    highest = max((int(copy[1]) for copy in copies if copy), default=0)
    return [NEW_NAME.read(f"{name}{highest + number}") for number in range(1, count + 1)]


def _set(p: Play, command: Command) -> Result:
    def change(who: Character) -> Result:
        told, had_hp = len(p.events), who.hp
        changes = fields.write(p, who, all_fields(p.game), command)
        if not changes:
            raise Refusal("sheet.nothing", who=who)
        p.game.vet(who)
        p.events.insert(told, say("sheet.changed", who=who, changes=changes))
        if had_hp or who.up:
            settle(p, who)
        return {"hp": who.hp}

    return for_each(p, command, change)


def _remove(p: Play, command: Command) -> None:
    who = p.who(command[WHO])
    p.emit("roster.removed", who=who)
    remove(p, who)


def remove(p: Play, who: Character) -> None:
    course.strike_off(p, who)
    del p.state.characters[who.id]
