"""Items, and their use, for a game whose book has no rules of its own for them."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.character import Character, NamedEffects
from aoe_tui.core.rules.effects import describe_effects, effect_arguments
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.panels import Panel, Row


class Item(NamedEffects, kw_only=True):
    count: int = 1
    reusable: bool = False


ITEMS: SheetCollection[Item] = SheetCollection(
    "item",
    [Argument("count", AMOUNT), Argument("reusable", FLAG), *effect_arguments()],
    "items",
    lambda who, name: Item(name=name),
)


def describe_traits(view: View, thing: NamedEffects, *lead: Displayable) -> Displayable:
    count = (
        [message("trait.count", count=thing.count)]
        if isinstance(thing, Item) and not thing.reusable
        else []
    )
    listed = [*lead, *describe_effects(view, thing), *count]
    return message("list.plain", items=listed) if listed else ""


def item_panel(view: View, who: Character) -> Panel:
    rows = [
        Row(
            [item.name, describe_traits(view, item)],
            Command("item", {"who": who.name, "item": item.name}),
            item.text,
        )
        for item in ITEMS.of(who)
    ]
    return Panel([message("panel.items")], rows, Command("item", {"who": who.name}))
