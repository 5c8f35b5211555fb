"""A sheet. Its stats and skills are whatever the Keeper names."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from aoe_tui.api import (
    NAME,
    NUMBER,
    TEXT,
    ActionContext,
    Argument,
    Character,
    Field,
    Item,
    Maybe,
    NamedEffects,
    Pairs,
    SheetCollection,
    Stored,
    ValueType,
    fold,
    keyword,
    pool_fields,
)


class Value(ValueType[int]):
    """What exceeds 20 is written, and can be typed, as `20+5`."""

    shape = "N"

    def read(self, text: str) -> int:
        if keyword(text).startswith("20+"):
            return NUMBER.within(20 + NUMBER.read(keyword(text).removeprefix("20+")))
        return NUMBER.read(text)

    def write(self, value: int) -> str:
        return f"20+{value - 20}" if value > 20 else str(value)


VALUE = Value()


class Skill(NamedEffects, kw_only=True):
    level: int = 0


class Sheet(Stored):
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


def _put_stats(ctx: ActionContext[Sheet], who: Person, stats: Mapping[str, int | None]) -> None:
    """The stats that a line does not name keep their values, and `none` drops one."""
    own = who.sheet.stats
    for typed, value in stats.items():
        name = next((name for name in own if fold(name) == fold(typed)), typed)
        if value is None:
            own.pop(name, None)
        else:
            own[name] = value


FIELDS: list[Field[Any]] = [
    *pool_fields("mp"),
    Field(
        Argument("stats", Pairs(NAME, Maybe(VALUE)), new_row=True),
        lambda who: dict(who.sheet.stats),
        _put_stats,
    ),
]
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [Argument("level", VALUE), Argument("text", TEXT)],
    "skills",
    lambda who, name: Skill(name=name),
)
