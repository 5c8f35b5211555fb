"""A sheet and its skills."""

from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.core.grammar.arguments import Word
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, ListOf, Maybe, OneOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, Named
from aoe_tui.core.rules.effects import effect_words
from aoe_tui.core.sheets.collections import Shelf
from aoe_tui.core.sheets.fields import Field, on_sheet
from aoe_tui.core.sheets.plain_items import Item
from aoe_tui.core.stored import Stored

Stat: TypeAlias = Literal["will", "pk", "esp", "comp"]
Element: TypeAlias = Literal["physical", "fire", "ice", "electric", "force", "mind", "curse"]

ELEMENT: OneOf[Element] = OneOf(get_args(Element), "element")
AFFINITIES = ("weak", "resist", "immune")


class Skill(Named, kw_only=True):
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


def vet(who: Psychic) -> None:
    named = [element for affinity in AFFINITIES for element in getattr(who.sheet, affinity)]
    if twice := [element for element in named if named.count(element) > 1]:
        raise Refusal("affinity.twice", element=twice[0])


FIELDS: list[Field[Any]] = [
    *(on_sheet(Word(name, AMOUNT, new_row=name == "will")) for name in get_args(Stat)),
    on_sheet(Word("damage", AMOUNT, topic="normal-damage")),
    *(on_sheet(Word(name, ListOf(ELEMENT), new_row=name == "weak")) for name in AFFINITIES),
    on_sheet(Word("marks", AMOUNT), lambda who: who.kind == "pc"),
]
SKILLS: Shelf[Skill] = Shelf(
    "skill",
    [
        Word("element", Maybe(ELEMENT)),
        Word("damage", AMOUNT),
        Word("app", FLAG),
        Word("area", FLAG),
        *effect_words(),
    ],
    lambda who: who.sheet.skills,
    lambda who, name: Skill(name=name),
)
