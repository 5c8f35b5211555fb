"""Items, for a game whose book has no rules of its own for them."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.character import Character, NamedEffects
from aoe_tui.core.rules.effects import describe_effects, effect_arguments
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.panels import Panel, Row


class Item(NamedEffects, kw_only=True):
    """Something that a character carries. Each use takes one away, unless it is reusable."""

    count: int = 1
    reusable: bool = False


ITEMS: SheetCollection[Item] = SheetCollection(
    name="item",
    arguments=[Argument("count", AMOUNT), Argument("reusable", FLAG), *effect_arguments()],
    attribute="items",
    new=lambda who, name: Item(name=name),
)


def describe_traits(view: View, thing: NamedEffects, *leading: Displayable) -> Displayable:
    """Describe a skill or an item in one line: `leading`, its effects, and how many are left."""
    traits = [*leading, *describe_effects(view, thing)]
    if isinstance(thing, Item) and not thing.reusable:
        traits.append(message("trait.count", count=thing.count))
    return message("list.plain", items=traits) if traits else ""


def item_panel(view: View, who: Character) -> Panel:
    """Return the panel of a character's items."""
    rows = []
    for item in ITEMS.of(who):
        edit = Command("item", {"who": who.name, "item": item.name})
        rows.append(Row([item.name, describe_traits(view, item)], edit, item.text))
    return Panel([message("panel.items")], rows, Command("item", {"who": who.name}))
