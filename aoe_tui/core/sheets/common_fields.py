"""The fields that a character has in every game."""

from typing import Any, Literal, get_args

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import FLAG, NAME, NUMBER, Maybe, Number, OneOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, CharacterKind, Condition
from aoe_tui.core.rules.health import require_alive, set_condition
from aoe_tui.core.sheets.fields import Field, character_field
from aoe_tui.core.text import fold

RESERVED = ("party", "foes", "none", "fight", "table", "notes")

KIND: Argument[CharacterKind] = Argument("kind", OneOf(get_args(CharacterKind), "kind"))
HP = Argument("hp", NUMBER)
MAX_HP = Argument("max-hp", Number(1))
STATE: Argument[Condition] = Argument("state", OneOf(get_args(Condition), "state"))
ROLLS: Argument[Literal["app", "table"]] = Argument(
    "rolls", OneOf(("app", "table"), "setting"), new_row=True
)
TEMPLATE = Argument("template", FLAG)


def is_taken(view: View, name: str, but: Character | None = None) -> bool:
    holder = view.called(name)
    return holder is not None and holder is not but


def _claim(ctx: ActionContext, who: Character, name: str) -> str:
    if fold(name) in RESERVED:
        raise Refusal("name.reserved", name=name)
    if is_taken(ctx, name, but=who):
        raise Refusal("name.taken", name=name)
    return name


def rename(ctx: ActionContext, who: Character, name: str) -> None:
    who.name = _claim(ctx, who, name)


def _put_alias(ctx: ActionContext, who: Character, alias: str | None) -> None:
    who.alias = alias and _claim(ctx, who, alias)


def _put_kind(ctx: ActionContext, who: Character, kind: CharacterKind) -> None:
    who.kind = kind
    if who.side == "party":
        who.mark = None


def _put_max_hp(ctx: ActionContext, who: Character, most: int) -> None:
    who.max_hp, who.hp = most, min(who.hp, most)


def _put_state(ctx: ActionContext, who: Character, condition: Condition) -> None:
    if condition == "up":
        who.max_hp, who.hp = max(1, who.max_hp), max(1, who.hp)
    set_condition(ctx, who, condition)


def _put_hp(ctx: ActionContext, who: Character, hp: int) -> None:
    if hp > who.hp:
        require_alive(who)
    rises, who.hp = hp > who.hp, max(0, min(hp, who.max_hp))
    if rises:
        set_condition(ctx, who, "up")


def _put_template(ctx: ActionContext, who: Character, template: bool) -> None:
    if template and ctx.state.running and who.id in ctx.state.running.members:
        raise Refusal("bestiary.fighting", who=who)
    who.template = template
    if template:
        who.mark = None


def _is_party(who: Character) -> bool:
    return who.side == "party"


def _is_foe(who: Character) -> bool:
    return who.side == "foes"


NAME_FIELD = Field(Argument("name", NAME, topic="rename"), lambda who: who.name, rename)
KIND_FIELD = Field(KIND, lambda who: who.kind, _put_kind)
MAX_HP_FIELD = Field(MAX_HP, lambda who: who.max_hp, _put_max_hp)
HP_FIELD = Field(HP, lambda who: who.hp, _put_hp)
AT_THE_TABLE: list[Field[Any]] = [
    character_field(ROLLS, _is_party),
    Field(Argument("alias", Maybe(NAME)), lambda who: who.alias, _put_alias),
    character_field(Argument("away", FLAG), _is_party),
    character_field(Argument("hidden", FLAG), _is_foe),
    Field(TEMPLATE, lambda who: who.template, _put_template, lambda who: who.kind != "pc"),
]
IDENTITY: list[Field[Any]] = [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *AT_THE_TABLE]
CONDITION: list[Field[Any]] = [
    Field(STATE, lambda who: who.condition, _put_state, lambda who: not who.up),
    HP_FIELD,
]
