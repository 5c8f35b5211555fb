"""Items, and their use, for a game whose book has no rules of its own for them."""

from collections.abc import Sequence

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
    """Using anything is a main action."""

    def other_verb(self, thing: Named) -> str | None:
        """The verb to use in its place, for a skill that has one."""
        return None

    def owned(self, who: Character) -> Sequence[Named]:
        return [*who.sheet.skills, *ITEMS.of(who)]

    def offered(self, view: View, who: Character) -> Sequence[Choice]:
        owned = sorted(
            self.owned(who), key=lambda each: not (each.heal or each.gives or each.cures or each.boost)
        )
        left = (
            each for each in owned if (each.count if isinstance(each, Item) else not self.other_verb(each))
        )
        return [Choice(each.name, traits(view, each)) for each in left]

    def takes_action(self, p: Play, who: Character, thing: Named) -> bool:
        if isinstance(thing, Item) and not thing.count:
            raise Refusal("shelved.none-left", who=who, item=thing.name)
        if verb := self.other_verb(thing):
            raise Refusal("use.other-verb", name=thing.name, verb=verb)
        return True

    def pay(self, p: Play, who: Character, thing: Named, slot: Slot | None) -> None:
        if isinstance(thing, Item):
            thing.count -= not thing.reusable
        elif slot and thing.name in slot.barred:
            p.object("one-more.barred", skill=thing.name)
