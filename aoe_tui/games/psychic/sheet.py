"""What the psychic game stores, and the arguments that edit a sheet and its skills."""

from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.api import (
    AMOUNT,
    FLAG,
    POINTS,
    ActionContext,
    Amount,
    Argument,
    Character,
    Field,
    ListOf,
    Maybe,
    NamedEffects,
    OneOf,
    Refusal,
    Result,
    SheetCollection,
    SkillWords,
    Stored,
    item_collection,
    misfit_words,
    sheet_field,
)
from aoe_tui.api import Item as PlainItem

Stat: TypeAlias = Literal["will", "pk", "esp", "comp"]
Element: TypeAlias = Literal["physical", "fire", "ice", "electric", "force", "mind", "curse"]

STATS: tuple[Stat, ...] = get_args(Stat)
AFFINITIES = ("weak", "resist", "immune")
"""The sheet's three lists of elements."""

_ELEMENT: OneOf[Element] = OneOf(get_args(Element), "element")


_COMBAT_ROLLS: tuple[Literal["attack", "evade"], ...] = ("attack", "evade")

_ACTION_KEYS = ("element", "damage", "area")
"""The words that only a skill which is chosen as an action can have."""


def _passive_joins(ability: NamedEffects, check: Literal["attack", "evade"]) -> bool:
    """Return whether a passive goes into such a roll. With no `for`, it goes into attacks."""
    return ability.passive and not ability.when and check in (ability.for_ or ("attack",))


class Item(PlainItem, kw_only=True):
    """An item. A passive one works as a passive skill does, for as long as any is left."""

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        return _passive_joins(self, check)


class Skill(NamedEffects, kw_only=True):
    """A skill. It is an attack if it has an element or deals damage."""

    element: Element | None = None
    damage: Amount = 0
    app: bool = False
    """Whether it is an app skill, which adds to initiative."""
    area: bool = False
    """Whether it reaches every opponent."""

    amount_fields = (*NamedEffects.amount_fields, "damage")

    @property
    def is_attack(self) -> bool:
        """Whether it is used with `attack`, and not with `use`."""
        return bool(self.element or self.damage) and not (self.when or self.passive)

    @property
    def untimed_keys(self) -> list[str]:
        return [key for key in _ACTION_KEYS if getattr(self, key)] + super().untimed_keys

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        if self.passive:
            return _passive_joins(self, check)
        return check == "attack" and self.is_attack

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
    """The name of each monster that has been captured in this session, by its id."""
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


def report(who: Psychic) -> Result:
    """Return their stats and the damage of their normal attack, with their boosts."""
    stats: Result = {stat: boosted_stat(who, stat) for stat in STATS}
    return {**stats, "damage": normal_damage(who)}


def boosted_stat(who: Psychic, stat: Stat) -> int:
    """Return one of their stats with their boosts to it."""
    return who.sheet.stat(stat) + who.boost(stat)


def normal_damage(who: Psychic) -> int:
    """Return what their normal attack deals, with their boosts."""
    if not who.boosts:
        return who.sheet.damage
    return max(0, who.sheet.damage + who.boost("damage"))


def may_have_passives(who: Psychic) -> bool:
    """Return False if they plainly have no passive. Every attack asks, so it is kept cheap."""
    for ability in (*who.sheet.skills, *who.sheet.items):
        if ability.passive:
            return True
    return bool(who.statuses)


def keep_marks(who: Psychic, former_sheet: Sheet) -> None:
    """Let a PC who has taken another form keep their marks."""
    if who.kind == "pc":
        who.sheet.marks = former_sheet.marks


def _validate_skill(
    ctx: ActionContext[Sheet], who: Psychic, before: Skill | None, skill: Skill | None
) -> None:
    if skill is None:
        return
    if skill.passive:
        misfit_words.refuse_words(SKILLS, skill, _ACTION_KEYS, "no-action")
    misfit_words.refuse_damage_references(SKILLS, skill, ["damage"])
    _require_fitting_checks(SKILLS, skill)


def _validate_item(
    ctx: ActionContext[Sheet], who: Psychic, before: Item | None, item: Item | None
) -> None:
    if item:
        _require_fitting_checks(ITEMS, item)


def _require_fitting_checks(collection: SheetCollection[Any], ability: NamedEffects) -> None:
    """Refuse a `for` that names a roll which an untimed skill or item never goes into."""
    joined = [roll for roll in _COMBAT_ROLLS if ability.joins(roll)]
    if not ability.when and not set(ability.for_) <= set(joined):
        misfit_words.refuse_words(collection, ability, ["for"], "psychic-for")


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
        Argument("element", Maybe(_ELEMENT)),
        Argument("damage", POINTS),
        Argument("app", FLAG),
        Argument("area", FLAG),
        *_WORDS.arguments,
    ],
    "skills",
    lambda who, name: Skill(name=name),
    _validate_skill,
)
