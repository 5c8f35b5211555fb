"""What the psychic game stores, and the arguments that edit a sheet and its skills."""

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
    SkillWords,
    Stored,
    item_collection,
    sheet_field,
)

Stat: TypeAlias = Literal["will", "pk", "esp", "comp"]
Element: TypeAlias = Literal["physical", "fire", "ice", "electric", "force", "mind", "curse"]

STATS: tuple[Stat, ...] = get_args(Stat)
AFFINITIES = ("weak", "resist", "immune")
"""The sheet's three lists of elements."""

_ELEMENT: OneOf[Element] = OneOf(get_args(Element), "element")


class Skill(NamedEffects, kw_only=True):
    """A skill. It is an attack if it has an element or deals damage."""

    element: Element | None = None
    damage: int = 0
    app: bool = False
    """Whether it is an app skill, which adds to initiative."""
    area: bool = False
    """Whether it reaches every opponent."""

    @property
    def is_attack(self) -> bool:
        """Whether it is used with `attack`, and not with `use`."""
        return bool(self.element or self.damage)

    @property
    def attack_element(self) -> Element:
        """The element that it attacks with, which is physical unless it names another."""
        return self.element or "physical"


class Sheet(Stored):
    """A character's stats, affinities, skills and items."""

    will: int = 0
    pk: int = 0
    esp: int = 0
    comp: int = 0
    damage: int = 0
    """What their normal attack deals."""
    weak: tuple[Element, ...] = ()
    resist: tuple[Element, ...] = ()
    immune: tuple[Element, ...] = ()
    marks: int = 0
    """A PC gains one each time that they are lost."""
    skills: list[Skill] = []
    items: list[Item] = []

    def stat(self, name: Stat) -> int:
        """Return the value of the stat with this name."""
        return int(getattr(self, name))


class Board(Stored):
    """What the game keeps of the table as a whole."""

    chained: bool = False
    """Whether another fight follows this one at once."""
    cards: dict[int, str] = {}
    """The name of each monster that damage has captured in this session, by its id."""
    captured_earlier: list[int] = []
    """The ids of the monsters that were already captured when this session began."""


Psychic: TypeAlias = Character[Sheet]


def stat_for(element: Element) -> Stat:
    """Return the stat that both attack and defence roll against, for this element."""
    if element == "physical":
        return "will"
    if element in ("mind", "curse"):
        return "esp"
    return "pk"


def validate(who: Psychic) -> None:
    """Refuse a sheet that lists an element more than once among its affinities."""
    elements = [*who.sheet.weak, *who.sheet.resist, *who.sheet.immune]
    for element in elements:
        if elements.count(element) > 1:
            raise Refusal("affinity.twice", element=element)


FIELDS: list[Field[Any]] = [
    sheet_field(Argument("will", AMOUNT, new_row=True)),
    sheet_field(Argument("pk", AMOUNT)),
    sheet_field(Argument("esp", AMOUNT)),
    sheet_field(Argument("comp", AMOUNT)),
    sheet_field(Argument("damage", AMOUNT, topic="normal-damage")),
    sheet_field(Argument("weak", ListOf(_ELEMENT), new_row=True)),
    sheet_field(Argument("resist", ListOf(_ELEMENT))),
    sheet_field(Argument("immune", ListOf(_ELEMENT))),
    sheet_field(Argument("marks", AMOUNT), lambda who: who.kind == "pc"),
]
_WORDS = SkillWords(stats=(*STATS, "damage"), checks=("attack", "evade", "check"), attacks=True)

ITEMS = item_collection(_WORDS)
SKILLS: SheetCollection[Skill] = SheetCollection(
    "skill",
    [
        Argument("element", Maybe(_ELEMENT)),
        Argument("damage", AMOUNT),
        Argument("app", FLAG),
        Argument("area", FLAG),
        *_WORDS.arguments,
    ],
    "skills",
    lambda who, name: Skill(name=name),
)
