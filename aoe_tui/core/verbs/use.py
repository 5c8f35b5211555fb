"""`use`: a skill or an item that is no attack and joins no check."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AbilityTextRead, AbilityUsed
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import WHO, combine_results, name_choices
from aoe_tui.core.grammar.value_types import NAME, NAMES
from aoe_tui.core.matching import find
from aoe_tui.core.model.character import Character, NamedEffects, other_side, refs
from aoe_tui.core.rules import effects
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.health import require_alive

A = TypeVar("A", bound=NamedEffects)


def _prefill_targets(view: View, command: Command) -> Prefill:
    who = view.who(command[WHO])
    there = view.state.present(who.side) + view.state.present(other_side(who.side))
    return Prefill(
        (who.name,),
        [*name_choices(each for each in there if not each.gone), Choice("party"), Choice("foes")],
    )


WHAT = Argument("what", NAME, "slot", required=True, topic="ability")
TARGETS = Argument("targets", NAMES, "slot", topic="use-targets", prefill=_prefill_targets)


class UseRules(ABC, Generic[A]):
    """What a game says about using things."""

    @abstractmethod
    def owned(self, who: Character) -> Sequence[A]: ...

    @abstractmethod
    def choices(self, view: View, who: Character) -> Sequence[Choice]: ...

    @abstractmethod
    def takes_action(self, ctx: ActionContext, who: Character, thing: A) -> bool:
        """Also refuses what cannot be used now."""

    @abstractmethod
    def pay(
        self, ctx: ActionContext, who: Character, thing: A, slot: ActionSlot | None
    ) -> None: ...

    @property
    def verb(self) -> Verb:
        def prefill(view: View, command: Command) -> Prefill:
            choices = self.choices(view, view.who(command[WHO]))
            return Prefill(choices[0].text if choices else None, choices, asks=True)

        return Verb("use", (WHO, WHAT.with_prefill(prefill), TARGETS), self._use)

    def _use(self, ctx: ActionContext, command: Command) -> Result:
        who = ctx.who(command[WHO])
        thing = find(command[WHAT], ((each.name, each) for each in self.owned(who)), "ability")
        targets = ctx.several(command[TARGETS]) if command.get(TARGETS) else [who]
        for each in (who, *targets):
            require_alive(each)
            actions.require_present(ctx, each)
        takes_action = self.takes_action(ctx, who, thing)
        slot = actions.begin(ctx, who) if takes_action else None
        if slot or not takes_action:
            ctx.emit(AbilityUsed(who.ref, name=thing.name, targets=refs(targets)))
            self.pay(ctx, who, thing, slot)
            if thing.text:
                ctx.emit(AbilityTextRead(who.ref, name=thing.name, text=thing.text))
            for target in targets:
                effects.apply(ctx, thing, target)
        if slot:
            actions.end(ctx, who)
        return combine_results([{"target": target.name, "hp": target.hp} for target in targets])
