"""A sheet, with its skills, spells and mech."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    NAME,
    NUMBER,
    ActionContext,
    Argument,
    Character,
    Choice,
    Command,
    Degree,
    Field,
    Item,
    ListOf,
    Maybe,
    NamedEffects,
    OneOf,
    Pairs,
    Prefill,
    Refusal,
    Roll,
    SheetCollection,
    Stored,
    Term,
    View,
    effect_arguments,
    pool_fields,
    sheet_field,
)

Stat: TypeAlias = Literal[
    "strength", "endurance", "agility", "magic", "luck", "intellect", "armour", "reactor"
]

STAT: OneOf[Stat] = OneOf(get_args(Stat), "term")
OWN_STATS: tuple[Stat, ...] = STAT.values[:6]
MECH_STATS: tuple[Stat, ...] = (*STAT.values[:3], "armour", "reactor")


class Skill(NamedEffects, kw_only=True, rename={"with_": "with"}):
    """A spell is a skill with a stat to cast it by."""

    level: int = 0
    mp: int = 0
    stat: Stat | None = None
    with_: str | None = None
    damage: int = 0
    critical: int | None = None
    overcritical: int | None = None
    senki: bool = False
    relentless: bool = False
    compound: int = 0
    parts: tuple[int, ...] = ()

    @property
    def is_spell(self) -> bool:
        return bool(self.stat or self.mp or self.damage or self.with_)


class Sheet(Stored):
    mp: int = 0
    max_mp: int = 0
    hep: int = 0
    max_hep: int = 0
    protection: int = 0
    stats: dict[Stat, int] = {}
    mech: str | None = None
    mech_stats: dict[Stat, int] = {}
    mech_mp: int = 0
    max_mech_mp: int = 0
    mech_casting: int = 0
    skills: list[Skill] = []
    items: list[Item] = []
    last: Degree | Literal["contest", "casting"] | None = None
    """Their last check, for hero points to lift: its degree, or where on the board it is kept."""

    @property
    def levels(self) -> dict[str, int]:
        """Each skill's level by its name."""
        return {skill.name: skill.level for skill in self.skills}


class Entrant(Stored):
    who: int
    roll: Roll
    passive: bool = False
    spent: int = 0


class Casting(Stored):
    """A spell that was cast, kept so that hero points can still change how it went."""

    caster: Entrant
    spell: Skill
    vs: int | None = None
    target: int | None = None
    resists_with: tuple[Term, ...] | None = None
    """None if they do not resist."""
    resistance: Entrant | None = None
    hp_taken: int = 0
    took_effect: bool = False


class Board(Stored):
    scenario: int = 1
    contest: list[Entrant] = []
    casting: Casting | None = None


Hero: TypeAlias = Character[Sheet]


def board(view: View) -> Board:
    own: Board = view.state.board
    return own


def _stats(key: str, allowed: tuple[Stat, ...]) -> Field[Mapping[Stat, int]]:
    """The stats that a line does not name keep their values."""
    name = key.replace("-", "_")

    def put(ctx: ActionContext[Sheet], who: Hero, stats: Mapping[Stat, int]) -> None:
        getattr(who.sheet, name).update(stats)

    def get(who: Hero) -> Mapping[Stat, int]:
        return {stat: getattr(who.sheet, name).get(stat, 0) for stat in allowed}

    def prefill(view: View[Sheet], who: Hero, command: Command) -> Prefill | None:
        return (
            Prefill(get(who), [*map(Choice, allowed)])
            if allowed is OWN_STATS or who.sheet.mech
            else None
        )

    return Field(
        Argument(key, Pairs(OneOf(allowed, "term"), NUMBER), new_row=True),
        get,
        put,
        prefill=prefill,
    )


def _has_mech(who: Hero) -> bool:
    return who.sheet.mech is not None


def _validate_skill(
    ctx: ActionContext[Sheet], who: Hero, before: Skill | None, skill: Skill | None
) -> None:
    if skill and skill.parts and not skill.compound:
        raise Refusal("spell.parts")


FIELDS: list[Field[Any]] = [
    *pool_fields("mp"),
    *pool_fields("hep"),
    sheet_field(Argument("protection", AMOUNT)),
    _stats("stats", OWN_STATS),
    sheet_field(Argument("mech", Maybe(NAME), topic="mech-name", new_row=True)),
    *pool_fields("mech-mp", _has_mech),
    sheet_field(Argument("mech-casting", AMOUNT), _has_mech),
    _stats("mech-stats", MECH_STATS),
]
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("level", AMOUNT),
        Argument("mp", AMOUNT, topic="spell-mp", new_row=True),
        Argument("stat", Maybe(OneOf(OWN_STATS, "term")), topic="spell-stat"),
        Argument("with", Maybe(NAME), topic="spell-skill"),
        Argument("senki", FLAG),
        Argument("damage", AMOUNT, new_row=True),
        Argument("critical", Maybe(AMOUNT), topic="critical-damage"),
        Argument("overcritical", Maybe(AMOUNT)),
        Argument("relentless", FLAG),
        Argument("compound", AMOUNT),
        Argument("parts", ListOf(AMOUNT, repeats=True)),
        *effect_arguments(),
    ],
    "skills",
    lambda who, name: Skill(name=name),
    _validate_skill,
)
