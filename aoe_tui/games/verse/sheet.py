"""A Verse World sheet, with its skills, spells and mech, and the arguments that edit it."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    NAME,
    NUMBER,
    POINTS,
    ActionContext,
    Amount,
    Argument,
    Character,
    Choice,
    Command,
    Degree,
    Field,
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
    misfit_words,
    pool_fields,
    sheet_field,
)
from aoe_tui.api import Item as PlainItem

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

# The two skills that compound magic needs, by the names that a sheet may give them.
COMPOUND = ("compound", "複合魔法")
MULTILAYER = ("multilayer", "多層術式")

DAMAGE_KEYS = ("damage", "critical", "overcritical")
"""The words that give a spell's damage at each degree."""

_SPELL_KEYS = ("stat", "with", *DAMAGE_KEYS, "senki", "relentless", "compound", "parts")
"""The words that only a spell can have. A timed skill has `mp` too."""


class Item(PlainItem, kw_only=True):
    """An item. A passive one works as a passive skill does, for as long as any is left."""

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        return check == "attack" and self.passive and not self.when


class Skill(NamedEffects, kw_only=True, rename={"with_": "with"}):
    """A skill or a spell. A plain skill has only its level, and the other fields are a spell's."""

    level: int = 0
    mp: int = 0
    stat: Stat | None = None
    """The stat that it is cast by."""
    with_: str | None = None
    """The skill whose level is added to its casting."""
    damage: Amount = 0
    critical: Amount | None = None
    """Its damage on a critical, if that differs."""
    overcritical: Amount | None = None
    """Its damage on an overcritical, if that differs from a critical's."""
    senki: bool = False
    """Whether it is a senki art, which is harder to resist."""
    relentless: bool = False
    """Whether a critical resistance only halves its damage."""
    compound: int = 0
    """The level that it requires as a compound spell, or 0 if it is not one."""
    parts: tuple[int, ...] = ()
    """The MP of each component, if the compound spell lists them."""

    amount_fields = (*NamedEffects.amount_fields, *DAMAGE_KEYS)

    @property
    def costs_nothing(self) -> bool:
        return not self.mp and self.uses is None

    @property
    def untimed_keys(self) -> list[str]:
        is_set = {key: getattr(self, "with_" if key == "with" else key) for key in _SPELL_KEYS}
        return [key for key, value in is_set.items() if value]

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        """Return whether it counts in a spell's damage, as the spell itself or as a passive."""
        return check == "attack" and (self.is_spell or (self.passive and not self.when))

    @property
    def is_rolled(self) -> bool:
        """Whether it is for checks. Spells, timed skills and passives with no level are not."""
        return not (self.when or self.is_spell) and (self.level != 0 or not self.passive)

    @property
    def is_spell(self) -> bool:
        """Whether it is chosen, and has a cost, damage, or a stat or a skill to be cast by."""
        if self.when or self.passive:
            return False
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
    """Refuse a spell's words on a passive, and parts on anything but a compound spell."""
    if skill is None:
        return
    if skill.parts and not skill.compound:
        raise Refusal("spell.parts")
    if skill.passive and not skill.when:
        misfit_words.refuse_words(SKILLS, skill, ["mp", *_SPELL_KEYS], "no-action")
    misfit_words.refuse_damage_references(SKILLS, skill, DAMAGE_KEYS)
    misfit_words.refuse_idle_words(SKILLS, skill)


def _validate_item(
    ctx: ActionContext[Sheet], who: Hero, before: Item | None, item: Item | None
) -> None:
    if item:
        misfit_words.refuse_idle_words(ITEMS, item)


def boosted_stats(who: Hero) -> dict[Stat, int]:
    """Return each of their own stats with their boosts to it. No boost reaches a mech's."""
    return {stat: who.sheet.stats.get(stat, 0) + who.boost(stat) for stat in PERSONAL_STATS}


def boosted_protection(who: Hero) -> int:
    """Return their magic protection with their boosts to it."""
    return who.sheet.protection + who.boost("protection")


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
_WORDS = SkillWords(
    stats=(*PERSONAL_STATS, "protection"),
    checks=("check", "casting", "resistance"),
    protection=True,
)

ITEMS: SheetCollection[Item] = SheetCollection(
    "item",
    item_collection(_WORDS).arguments,
    "items",
    lambda who, name: Item(name=name),
    _validate_item,
)
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("level", AMOUNT),
        Argument("mp", AMOUNT, topic="spell-mp", new_row=True),
        Argument("stat", Maybe(OneOf(PERSONAL_STATS, "term")), topic="spell-stat"),
        Argument("with", Maybe(NAME), topic="spell-skill"),
        Argument("senki", FLAG),
        Argument("damage", POINTS, new_row=True),
        Argument("critical", Maybe(POINTS), topic="critical-damage"),
        Argument("overcritical", Maybe(POINTS)),
        Argument("relentless", FLAG),
        Argument("compound", AMOUNT),
        Argument("parts", ListOf(AMOUNT, repeats=True)),
        *_WORDS.arguments,
    ],
    "skills",
    lambda who, name: Skill(name=name),
    _validate_skill,
)
