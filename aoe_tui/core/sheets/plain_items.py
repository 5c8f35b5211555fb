"""Items, and their use, for a game whose book has no rules of its own for them."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command, Word
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG
from aoe_tui.core.messages import Atom, say
from aoe_tui.core.model.character import Character, Named
from aoe_tui.core.rules.effects import described, effect_words
from aoe_tui.core.sheets.collections import Shelf
from aoe_tui.core.sheets.panels import Panel, Row


class Item(Named, kw_only=True):
    count: int = 1
    reusable: bool = False


ITEMS: Shelf[Item] = Shelf(
    "item",
    [Word("count", AMOUNT), Word("reusable", FLAG), *effect_words()],
    lambda who: who.sheet.items,
    lambda who, name: Item(name=name),
)


def traits(view: View, thing: Named, *lead: Atom) -> Atom:
    count = [say("trait.count", count=thing.count)] if isinstance(thing, Item) and not thing.reusable else []
    listed = [*lead, *described(view, thing), *count]
    return say("list.plain", items=listed) if listed else ""


def item_panel(view: View, who: Character) -> Panel:
    rows = [
        Row([item.name, traits(view, item)], Command("item", {"who": who.name, "item": item.name}), item.text)
        for item in ITEMS.of(who)
    ]
    return Panel([say("panel.items")], rows, Command("item", {"who": who.name}))
