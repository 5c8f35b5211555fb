"""`use`, for a game whose book has no rules of its own for it."""

from collections.abc import Sequence
from typing import Any

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Choice
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, NamedEffects
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.plain_items import ITEMS, Item, describe_traits
from aoe_tui.core.verbs.use import UseRules


class PlainUseRules(UseRules[NamedEffects]):
    """Using anything is a main action."""

    def __init__(self, skills: SheetCollection[Any]) -> None:
        self._skills = skills

    def other_verb(self, thing: NamedEffects) -> str | None:
        """The verb to use in its place, for a skill that has one."""
        return None

    def owned(self, who: Character) -> Sequence[NamedEffects]:
        return [*self._skills.of(who), *ITEMS.of(who)]

    def choices(self, view: View, who: Character) -> Sequence[Choice]:
        owned = sorted(
            self.owned(who),
            key=lambda each: not (each.heal or each.gives or each.cures or each.boost),
        )
        left = (
            each
            for each in owned
            if (each.count if isinstance(each, Item) else not self.other_verb(each))
        )
        return [Choice(each.name, describe_traits(view, each)) for each in left]

    def takes_action(self, ctx: ActionContext, who: Character, thing: NamedEffects) -> bool:
        if isinstance(thing, Item) and not thing.count:
            raise Refusal("shelved.none-left", who=who, item=thing.name)
        if verb := self.other_verb(thing):
            raise Refusal("use.other-verb", name=thing.name, verb=verb)
        return True

    def pay(
        self, ctx: ActionContext, who: Character, thing: NamedEffects, slot: ActionSlot | None
    ) -> None:
        if isinstance(thing, Item):
            thing.count -= not thing.reusable
        elif slot and thing.name in slot.barred:
            ctx.refuse_unless_forced("one-more.barred", skill=thing.name)
