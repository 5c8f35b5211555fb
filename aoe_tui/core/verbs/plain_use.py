"""`use`, for a game whose book has no rules of its own for it."""

from collections.abc import Sequence
from typing import Any

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Choice
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.skills.plain_skills import can_choose
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.plain_items import Item, describe_traits
from aoe_tui.core.verbs.use import UseRules


class PlainUseRules(UseRules[NamedEffects]):
    """Rules under which using any skill or item is a main action, and items get used up."""

    def __init__(self, skills: SheetCollection[Any]) -> None:
        self._skills = skills

    def other_verb(self, thing: NamedEffects) -> str | None:
        """Return the verb that this skill needs in place of `use`, if there is one."""
        return None

    def owned(self, who: Character) -> Sequence[NamedEffects]:
        return [*self._skills.of(who), *who.sheet.items]

    def choices(self, view: View, who: Character) -> Sequence[Choice]:
        """Return what they can use, with the things that are only text last."""
        usable = [thing for thing in self.owned(who) if self._is_usable(view, who, thing)]
        usable.sort(key=lambda thing: thing.does_nothing)
        return [Choice(thing.name, describe_traits(view, thing), thing.text) for thing in usable]

    def _is_usable(self, view: View, who: Character, thing: NamedEffects) -> bool:
        if thing.passive or not thing.at_hand or self.other_verb(thing):
            return False
        return can_choose(view, who, thing, view.state.present())

    def takes_action(self, ctx: ActionContext, who: Character, thing: NamedEffects) -> bool:
        if isinstance(thing, Item) and thing.count == 0:
            raise Refusal("shelved.none-left", who=who, item=thing.name)
        if thing.passive:
            raise Refusal("use.passive", name=thing.name)
        if verb := self.other_verb(thing):
            raise Refusal("use.other-verb", name=thing.name, verb=verb)
        return True

    def pay(
        self, ctx: ActionContext, who: Character, thing: NamedEffects, slot: ActionSlot | None
    ) -> None:
        if slot and thing.name in slot.barred and not isinstance(thing, Item):
            ctx.refuse_unless_forced("one-more.barred", skill=thing.name)
        ctx.game.pay(ctx, who, thing)
