"""A NoisyBlue sheet, and the arguments that edit it. The Keeper names its stats and skills."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from msgspec.structs import replace

from aoe_tui.api import (
    NAME,
    NUMBER,
    ActionContext,
    Argument,
    Character,
    Field,
    Item,
    Maybe,
    NamedEffects,
    Pairs,
    Result,
    SheetCollection,
    SkillWords,
    Stored,
    ValueType,
    fold,
    item_collection,
    keyword,
    misfit_words,
    plain_skills,
    pool_fields,
)

DIE_SIDES = 20
_EXCESS_PREFIX = f"{DIE_SIDES}+"


class Rating(ValueType[int], frozen=True):
    """The value of a stat or a skill. One above 20 is written, and can be typed, as `20+5`."""

    shape = "N"

    def read(self, text: str) -> int:
        typed = keyword(text)
        if not typed.startswith(_EXCESS_PREFIX):
            return NUMBER.read(text)
        excess = NUMBER.read(typed.removeprefix(_EXCESS_PREFIX))
        return NUMBER.require_in_range(DIE_SIDES + excess)

    def write(self, value: int) -> str:
        if value > DIE_SIDES:
            return f"{_EXCESS_PREFIX}{value - DIE_SIDES}"
        return str(value)


RATING = Rating()


class Skill(NamedEffects, kw_only=True):
    """A skill, whose level is the value that its checks roll under."""

    level: int = 0

    @property
    def is_rolled(self) -> bool:
        """Whether it is for checks. A timed skill is not, nor is a passive with no value."""
        return not self.when and (self.level != 0 or not self.passive)


class Sheet(Stored):
    """A character's mental power, stats, skills and items."""

    mp: int = 0
    max_mp: int = 0
    stats: dict[str, int] = {}
    skills: list[Skill] = []
    items: list[Item] = []

    @property
    def levels(self) -> dict[str, int]:
        """Each skill's level by its name."""
        return {skill.name: skill.level for skill in self.skills}


Person: TypeAlias = Character[Sheet]


def _get_stats(who: Person) -> Mapping[str, int | None]:
    return dict(who.sheet.stats)


def _put_stats(ctx: ActionContext[Sheet], who: Person, changes: Mapping[str, int | None]) -> None:
    """Set the stats that a line names, and drop those that it sets to `none`. The rest stay."""
    stats = who.sheet.stats
    for typed, value in changes.items():
        name = _existing_spelling(typed, stats)
        if value is None:
            stats.pop(name, None)
        else:
            stats[name] = value


def _existing_spelling(typed: str, names: Iterable[str]) -> str:
    """Return the name as the sheet already spells it, or as typed if it is new."""
    for name in names:
        if fold(name) == fold(typed):
            return name
    return typed


def boosted_stats(who: Person) -> dict[str, int]:
    """Return each of their stats with their boosts to it."""
    stats = who.sheet.stats
    return {name: value + plain_skills.boost_to(who, name) for name, value in stats.items()}


def report(who: Person) -> Result:
    """Return their stats as `show` gives them."""
    return {"stats": boosted_stats(who)}


def _validate_skill(
    ctx: ActionContext[Sheet], who: Person, before: Skill | None, skill: Skill | None
) -> None:
    if skill:
        misfit_words.refuse_idle_words(SKILLS, skill)
        _require_known_stats(ctx, before, skill)


def _validate_item(
    ctx: ActionContext[Sheet], who: Person, before: Item | None, item: Item | None
) -> None:
    if item:
        misfit_words.refuse_idle_words(ITEMS, item)
        _require_known_stats(ctx, before, item)


def _require_known_stats(
    ctx: ActionContext[Sheet], before: NamedEffects | None, ability: NamedEffects
) -> None:
    """Refuse, unless forced, a new boost to a stat that is on nobody's sheet."""
    if not ability.boost:
        return
    known = {fold(stat) for who in ctx.state.everyone for stat in who.sheet.stats}
    if before:
        known.update(map(fold, before.boost))
    for stat, amount in ability.boost.items():
        if fold(stat) not in known:
            ctx.refuse_unless_forced("misfit.no-stat", stat=stat, amount=amount)


FIELDS: list[Field[Any]] = [
    *pool_fields("mp"),
    Field(Argument("stats", Pairs(NAME, Maybe(RATING)), new_row=True), _get_stats, _put_stats),
]
_WORDS = SkillWords(stats=None, checks=("check",))

ITEMS: SheetCollection[Item] = replace(item_collection(_WORDS), validate=_validate_item)
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [Argument("level", RATING), *_WORDS.arguments],
    "skills",
    lambda who, name: Skill(name=name),
    _validate_skill,
)
