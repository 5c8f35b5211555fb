"""Items, for a game whose book has no rules of its own for them."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.skills.traits import describe_effects, describe_timing
from aoe_tui.core.rules.skills.words import SkillWords
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.common_panels import describe_on_sheet
from aoe_tui.core.sheets.panels import Panel, Row


class Item(NamedEffects, kw_only=True):
    """Something that a character carries. Each use takes one away, unless it is reusable."""

    count: int = 1
    reusable: bool = False

    @property
    def at_hand(self) -> bool:
        return self.count > 0

    @property
    def costs_nothing(self) -> bool:
        return self.reusable and self.uses is None

    def use_up(self) -> None:
        if not self.reusable:
            self.count -= 1


def item_collection(words: SkillWords) -> SheetCollection[Item]:
    """Return the collection of a game's items, which take these words besides their own."""
    return SheetCollection(
        name="item",
        arguments=[Argument("count", AMOUNT), Argument("reusable", FLAG), *words.arguments],
        attribute="items",
        new=lambda who, name: Item(name=name),
    )


def describe_traits(view: View, thing: NamedEffects, *leading: Displayable) -> Displayable:
    """Describe a skill or an item in one line: `leading`, its effects, and how many are left."""
    traits = [*leading, *describe_timing(view, thing), *describe_effects(view, thing)]
    if thing.uses is not None and thing.uses_left is not None:
        traits.append(message("trait.uses", left=thing.uses_left, uses=thing.uses))
    if isinstance(thing, Item) and not thing.reusable:
        traits.append(message("trait.count", count=thing.count))
    return message("list.plain", items=traits) if traits else ""


def item_panel(view: View, who: Character) -> Panel:
    """Return the panel of a character's items."""
    rows = []
    for item in who.sheet.items:
        edit = Command("item", {"who": who.name, "item": item.name})
        facts = [] if item.reusable else [message("trait.count", count=item.count)]
        rows.append(Row([item.name, describe_on_sheet(view, item, *facts)], edit, item.text))
    return Panel([message("panel.items")], rows, Command("item", {"who": who.name}))
