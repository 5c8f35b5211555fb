"""A sheet and its skills."""

from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    Argument,
    Character,
    Field,
    Item,
    ListOf,
    Maybe,
    NamedEffects,
    OneOf,
    Refusal,
    SheetCollection,
    Stored,
    effect_arguments,
    sheet_field,
)

Stat: TypeAlias = Literal["will", "pk", "esp", "comp"]
Element: TypeAlias = Literal["physical", "fire", "ice", "electric", "force", "mind", "curse"]

ELEMENT: OneOf[Element] = OneOf(get_args(Element), "element")
AFFINITIES = ("weak", "resist", "immune")


class Skill(NamedEffects, kw_only=True):
    element: Element | None = None
    damage: int = 0
    app: bool = False
    area: bool = False

    @property
    def attacks(self) -> bool:
        return bool(self.element or self.damage)


class Sheet(Stored):
    will: int = 0
    pk: int = 0
    esp: int = 0
    comp: int = 0
    damage: int = 0
    weak: tuple[Element, ...] = ()
    resist: tuple[Element, ...] = ()
    immune: tuple[Element, ...] = ()
    marks: int = 0
    skills: list[Skill] = []
    items: list[Item] = []

    def stat(self, name: Stat) -> int:
        return int(getattr(self, name))


class Board(Stored):
    chained: bool = False
    """Whether another fight follows this one at once."""


Psychic: TypeAlias = Character[Sheet]


def stat_for(element: Element) -> Stat:
    """What attack and defence both roll against."""
    return "will" if element == "physical" else "esp" if element in ("mind", "curse") else "pk"


def validate(who: Psychic) -> None:
    named = [element for affinity in AFFINITIES for element in getattr(who.sheet, affinity)]
    if twice := [element for element in named if named.count(element) > 1]:
        raise Refusal("affinity.twice", element=twice[0])


FIELDS: list[Field[Any]] = [
    *(sheet_field(Argument(name, AMOUNT, new_row=name == "will")) for name in get_args(Stat)),
    sheet_field(Argument("damage", AMOUNT, topic="normal-damage")),
    *(sheet_field(Argument(name, ListOf(ELEMENT), new_row=name == "weak")) for name in AFFINITIES),
    sheet_field(Argument("marks", AMOUNT), lambda who: who.kind == "pc"),
]
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("element", Maybe(ELEMENT)),
        Argument("damage", AMOUNT),
        Argument("app", FLAG),
        Argument("area", FLAG),
        *effect_arguments(),
    ],
    "skills",
    lambda who, name: Skill(name=name),
)
