"""The fields that a character has in every game."""

from typing import Any, Literal, get_args

from aoe_tui.core.context import ActionContext
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.expression_types import POINTS, Expression
from aoe_tui.core.grammar.value_types import (
    FLAG,
    LINES,
    NAME,
    NUMBER,
    Maybe,
    Number,
    OneOf,
    ValueType,
)
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, CharacterKind, Condition
from aoe_tui.core.rules.health import require_alive, set_condition
from aoe_tui.core.rules.names import rename, require_free_name
from aoe_tui.core.sheets.fields import Field, character_field

KIND: Argument[CharacterKind] = Argument("kind", OneOf(get_args(CharacterKind), "kind"))
HP = Argument("hp", NUMBER)
MAX_HP = Argument("max-hp", Number(1))
STATE: Argument[Condition] = Argument("state", OneOf(get_args(Condition), "state"))
ROLLS: Argument[Literal["app", "table", "seat"]] = Argument(
    "rolls", OneOf(("app", "table", "seat"), "setting"), new_row=True
)
TEMPLATE = Argument("template", FLAG)


class HpDice(ValueType[str], frozen=True):
    """The value type of `hp-dice`: an amount, which is kept as text."""

    shape = POINTS.shape

    def read(self, text: str) -> str:
        return str(Expression(Number(1)).read(text))


def _put_alias(ctx: ActionContext, who: Character, alias: str | None) -> None:
    if alias:
        require_free_name(ctx, who, alias)
    who.alias = alias


def _put_kind(ctx: ActionContext, who: Character, kind: CharacterKind) -> None:
    who.kind = kind
    if who.side == "party":
        who.mark = None


def _put_max_hp(ctx: ActionContext, who: Character, maximum: int) -> None:
    who.max_hp = maximum
    who.hp = min(who.hp, maximum)


def _put_condition(ctx: ActionContext, who: Character, condition: Condition) -> None:
    """Set their condition. Someone who is set up has at least 1 HP."""
    if condition == "up":
        who.max_hp = max(1, who.max_hp)
        who.hp = max(1, who.hp)
    set_condition(ctx, who, condition)


def _put_hp(ctx: ActionContext, who: Character, hp: int) -> None:
    """Set their HP, within 0 and their maximum. Raising it gets a downed character up."""
    rises = hp > who.hp
    if rises:
        require_alive(who)
    who.hp = max(0, min(hp, who.max_hp))
    if rises:
        set_condition(ctx, who, "up")


def _put_template(ctx: ActionContext, who: Character, template: bool) -> None:
    """Move someone into the bestiary or out of it. A member of the fight cannot go in."""
    if template:
        fight = ctx.state.running
        if fight and who.id in fight.members:
            raise Refusal("bestiary.fighting", who=who)
        who.mark = None
    who.template = template
    ctx.skills_changed()


def _is_party(who: Character) -> bool:
    return who.side == "party"


def _is_foe(who: Character) -> bool:
    return who.side == "foes"


def _is_described(who: Character) -> bool:
    return who.kind == "npc" or bool(who.about or who.gm_note)


NAME_FIELD = Field(Argument("name", NAME, topic="rename"), lambda who: who.name, rename)
KIND_FIELD = Field(KIND, lambda who: who.kind, _put_kind)
MAX_HP_FIELD = Field(MAX_HP, lambda who: who.max_hp, _put_max_hp)
HP_FIELD = Field(HP, lambda who: who.hp, _put_hp)

SETTING_FIELDS: list[Field[Any]] = [
    character_field(ROLLS, _is_party),
    Field(Argument("alias", Maybe(NAME)), lambda who: who.alias, _put_alias),
    character_field(Argument("away", FLAG), _is_party),
    character_field(Argument("hidden", FLAG), _is_foe),
    character_field(Argument("known-as", Maybe(NAME)), _is_foe),
    Field(
        TEMPLATE, lambda who: who.template, _put_template, shown_for=lambda who: who.kind != "pc"
    ),
    character_field(Argument("about", LINES, new_row=True), _is_described),
    character_field(Argument("gm-note", LINES, new_row=True), _is_described),
    character_field(Argument("hp-dice", Maybe(HpDice())), lambda who: who.template),
]
"""How the GM runs a character at the table."""

IDENTITY_FIELDS: list[Field[Any]] = [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *SETTING_FIELDS]
"""Who a character is: all the common fields but those of their health."""

HEALTH_FIELDS: list[Field[Any]] = [
    Field(STATE, lambda who: who.condition, _put_condition, shown_for=lambda who: not who.up),
    HP_FIELD,
]
"""How a character is doing: their condition and their HP."""
