"""The fields that a character has in every game."""

from typing import Any, Literal, get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Word
from aoe_tui.core.grammar.value_types import FLAG, NAME, NUMBER, Maybe, Number, OneOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, Condition, Kind
from aoe_tui.core.rules.health import become, require_alive
from aoe_tui.core.sheets.fields import Field, on_character
from aoe_tui.core.text import fold

RESERVED = ("party", "foes", "none", "fight", "table", "notes")

KIND: Word[Kind] = Word("kind", OneOf(get_args(Kind), "kind"))
HP = Word("hp", NUMBER)
MAX_HP = Word("max-hp", Number(1))
STATE: Word[Condition] = Word("state", OneOf(get_args(Condition), "state"))
ROLLS: Word[Literal["app", "table"]] = Word("rolls", OneOf(("app", "table"), "setting"), new_row=True)
TEMPLATE = Word("template", FLAG)


def is_taken(view: View, name: str, but: Character | None = None) -> bool:
    holder = view.called(name)
    return holder is not None and holder is not but


def _claim(p: Play, who: Character, name: str) -> str:
    if fold(name) in RESERVED:
        raise Refusal("name.reserved", name=name)
    if is_taken(p, name, but=who):
        raise Refusal("name.taken", name=name)
    return name


def rename(p: Play, who: Character, name: str) -> None:
    who.name = _claim(p, who, name)


def _put_alias(p: Play, who: Character, alias: str | None) -> None:
    who.alias = alias and _claim(p, who, alias)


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
    if hp > who.hp:
        require_alive(who)
    rises, who.hp = hp > who.hp, max(0, min(hp, who.max_hp))
    if rises:
        become(p, who, "up")


def _put_template(p: Play, who: Character, template: bool) -> None:
    if template and p.state.running and who.id in p.state.running.members:
        raise Refusal("bestiary.fighting", who=who)
    who.template = template
    if template:
        who.mark = None


def _is_party(who: Character) -> bool:
    return who.side == "party"


def _is_foe(who: Character) -> bool:
    return who.side == "foes"


NAME_FIELD = Field(Word("name", NAME, topic="rename"), lambda who: who.name, rename)
KIND_FIELD = Field(KIND, lambda who: who.kind, _put_kind)
MAX_HP_FIELD = Field(MAX_HP, lambda who: who.max_hp, _put_max_hp)
HP_FIELD = Field(HP, lambda who: who.hp, _put_hp)
AT_THE_TABLE: list[Field[Any]] = [
    on_character(ROLLS, _is_party),
    Field(Word("alias", Maybe(NAME)), lambda who: who.alias, _put_alias),
    on_character(Word("away", FLAG), _is_party),
    on_character(Word("hidden", FLAG), _is_foe),
    Field(TEMPLATE, lambda who: who.template, _put_template, lambda who: who.kind != "pc"),
]
IDENTITY: list[Field[Any]] = [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *AT_THE_TABLE]
CONDITION: list[Field[Any]] = [
    Field(STATE, lambda who: who.condition, _put_state, lambda who: not who.up),
    HP_FIELD,
]
