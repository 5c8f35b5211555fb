"""A Verse World sheet, with its skills, spells and mech, and the arguments that edit it."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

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
    SheetCollection,
    SkillWords,
    Stored,
    View,
    item_collection,
    pool_fields,
    sheet_field,
)

Stat: TypeAlias = Literal[
    "strength", "endurance", "agility", "magic", "luck", "intellect", "armour", "reactor"
]

PERSONAL_STATS: tuple[Stat, ...] = (
    "strength",
    "endurance",
    "agility",
    "magic",
    "luck",
    "intellect",
)
MECH_STATS: tuple[Stat, ...] = ("strength", "endurance", "agility", "armour", "reactor")


class Skill(NamedEffects, kw_only=True, rename={"with_": "with"}):
    """A skill or a spell. A plain skill has only its level, and the other fields are a spell's."""

    level: int = 0
    mp: int = 0
    stat: Stat | None = None
    """The stat that it is cast by."""
    with_: str | None = None
    """The skill whose level is added to its casting."""
    damage: int = 0
    critical: int | None = None
    """Its damage on a critical, if that differs."""
    overcritical: int | None = None
    """Its damage on an overcritical, if that differs from a critical's."""
    senki: bool = False
    """Whether it is a senki art, which is harder to resist."""
    relentless: bool = False
    """Whether a critical resistance only halves its damage."""
    compound: int = 0
    """The level that it requires as a compound spell, or 0 if it is not one."""
    parts: tuple[int, ...] = ()
    """The MP of each component, if the compound spell lists them."""

    @property
    def is_spell(self) -> bool:
        """Whether it has a cost, damage, or a stat or a skill to be cast by."""
        return bool(self.stat or self.mp or self.damage or self.with_)

    @property
    def deals_damage(self) -> bool:
        """Whether it deals damage at any degree."""
        return bool(self.damage or self.critical or self.overcritical)


class Sheet(Stored):
    """A character's points, stats, mech, skills and items."""

    mp: int = 0
    max_mp: int = 0
    hep: int = 0
    """Hero points."""
    max_hep: int = 0
    protection: int = 0
    """Magic protection, which comes off a spell's damage."""
    stats: dict[Stat, int] = {}
    mech: str | None = None
    """The name of the mech that they pilot."""
    mech_stats: dict[Stat, int] = {}
    mech_mp: int = 0
    max_mech_mp: int = 0
    mech_casting: int = 0
    """What a magic mech adds to a casting."""
    skills: list[Skill] = []
    items: list[Item] = []
    last: Degree | Literal["contest", "casting"] | None = None
    """Their last check, for hero points to lift: its degree, or where on the board it is kept."""

    @property
    def levels(self) -> dict[str, int]:
        """Each skill's level by its name."""
        return {skill.name: skill.level for skill in self.skills}


Hero: TypeAlias = Character[Sheet]


def _stats_field(key: str, stats: tuple[Stat, ...]) -> Field[Mapping[Stat, int]]:
    """Return the field for one set of stats. Those that a line does not name keep their values."""
    attribute = key.replace("-", "_")

    def get(who: Hero) -> Mapping[Stat, int]:
        values = getattr(who.sheet, attribute)
        return {stat: values.get(stat, 0) for stat in stats}

    def put(ctx: ActionContext[Sheet], who: Hero, changes: Mapping[Stat, int]) -> None:
        getattr(who.sheet, attribute).update(changes)

    def prefill(view: View[Sheet], who: Hero, command: Command) -> Prefill | None:
        if stats == MECH_STATS and not who.sheet.mech:
            return None
        return Prefill(get(who), [Choice(stat) for stat in stats])

    argument = Argument(key, Pairs(OneOf(stats, "term"), NUMBER), new_row=True)
    return Field(argument, get, put, prefill=prefill)


def _has_mech(who: Hero) -> bool:
    return who.sheet.mech is not None


def _validate_skill(
    ctx: ActionContext[Sheet], who: Hero, before: Skill | None, skill: Skill | None
) -> None:
    """Refuse parts on anything but a compound spell."""
    if skill and skill.parts and not skill.compound:
        raise Refusal("spell.parts")


FIELDS: list[Field[Any]] = [
    *pool_fields("mp"),
    *pool_fields("hep"),
    sheet_field(Argument("protection", AMOUNT)),
    _stats_field("stats", PERSONAL_STATS),
    sheet_field(Argument("mech", Maybe(NAME), topic="mech-name", new_row=True)),
    *pool_fields("mech-mp", _has_mech),
    sheet_field(Argument("mech-casting", AMOUNT), _has_mech),
    _stats_field("mech-stats", MECH_STATS),
]
_WORDS = SkillWords(stats=(*PERSONAL_STATS, "protection"), checks=("check",), protection=True)

ITEMS = item_collection(_WORDS)
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("level", AMOUNT),
        Argument("mp", AMOUNT, topic="spell-mp", new_row=True),
        Argument("stat", Maybe(OneOf(PERSONAL_STATS, "term")), topic="spell-stat"),
        Argument("with", Maybe(NAME), topic="spell-skill"),
        Argument("senki", FLAG),
        Argument("damage", AMOUNT, new_row=True),
        Argument("critical", Maybe(AMOUNT), topic="critical-damage"),
        Argument("overcritical", Maybe(AMOUNT)),
        Argument("relentless", FLAG),
        Argument("compound", AMOUNT),
        Argument("parts", ListOf(AMOUNT, repeats=True)),
        *_WORDS.arguments,
    ],
    "skills",
    lambda who, name: Skill(name=name),
    _validate_skill,
)
