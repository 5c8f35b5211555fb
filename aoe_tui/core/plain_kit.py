"""Items, and their use, for a game whose book has no rules of its own for them."""

from collections.abc import Iterator, Sequence

from aoe_tui.core.character import Character, Named
from aoe_tui.core.effects import described, effect_words
from aoe_tui.core.fight.actions import Slot
from aoe_tui.core.grammar.kinds import AMOUNT, FLAG
from aoe_tui.core.grammar.words import Choice, Command, Word
from aoe_tui.core.panels import Panel, Row
from aoe_tui.core.phrase import Atom, Refusal, say
from aoe_tui.core.play import Play, View
from aoe_tui.core.shelves import Shelf
from aoe_tui.core.verbs.use import Using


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
    listed = [*lead, *described(view.game, thing), *count]
    return say("list.plain", items=listed) if listed else ""


def item_panel(view: View, who: Character) -> Panel:
    rows = [
        Row([item.name, traits(view, item)], Command("item", {"who": who.name, "item": item.name}), item.text)
        for item in ITEMS.of(who)
    ]
    return Panel([say("panel.items")], rows, Command("item", {"who": who.name}))


class PlainUsing(Using[Named]):
    """Using anything is a main action. A game adds its skills by overriding `skills`."""

    def skills(self, who: Character) -> Iterator[Named]:
        return iter(())

    def owned(self, who: Character) -> Sequence[Named]:
        return [*self.skills(who), *ITEMS.of(who)]

    def offered(self, view: View, who: Character) -> Sequence[Choice]:
        left = (each for each in self.owned(who) if not isinstance(each, Item) or each.count)
        return [Choice(each.name, traits(view, each)) for each in left]

    def takes_action(self, p: Play, who: Character, thing: Named) -> bool:
        if isinstance(thing, Item) and not thing.count:
            raise Refusal("shelved.none-left", who=who, item=thing.name)
        return True

    def pay(self, p: Play, who: Character, thing: Named, slot: Slot | None) -> None:
        if isinstance(thing, Item):
            thing.count -= not thing.reusable
        elif slot and thing.name in slot.barred:
            p.object("one-more.barred", skill=thing.name)
