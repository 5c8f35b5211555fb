"""`use`: a skill or an item that is no attack and joins no check."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import WHO, listed, naming
from aoe_tui.core.grammar.value_types import NAME, NAMES
from aoe_tui.core.matching import find
from aoe_tui.core.model.character import Character, Named, other
from aoe_tui.core.rules import effects
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.actions import Slot
from aoe_tui.core.rules.health import require_alive

A = TypeVar("A", bound=Named)


def _offer_targets(view: View, command: Command) -> Offer:
    who = view.who(command[WHO])
    there = view.state.present(who.side) + view.state.present(other(who.side))
    return Offer(
        (who.name,), [*naming(each for each in there if not each.gone), Choice("party"), Choice("foes")]
    )


WHAT = Word("what", NAME, "slot", required=True, topic="ability")
TARGETS = Word("targets", NAMES, "slot", topic="use-targets", offer=_offer_targets)


class Using(ABC, Generic[A]):
    """What a game says about using things."""

    @abstractmethod
    def owned(self, who: Character) -> Sequence[A]: ...

    @abstractmethod
    def offered(self, view: View, who: Character) -> Sequence[Choice]: ...

    @abstractmethod
    def takes_action(self, p: Play, who: Character, thing: A) -> bool:
        """Also refuses what cannot be used now."""

    @abstractmethod
    def pay(self, p: Play, who: Character, thing: A, slot: Slot | None) -> None: ...

    @property
    def verb(self) -> Verb:
        def offer(view: View, command: Command) -> Offer:
            choices = self.offered(view, view.who(command[WHO]))
            return Offer(choices[0].text if choices else None, choices, asks=True)

        return Verb("use", (WHO, WHAT.offered(offer), TARGETS), self._use)

    def _use(self, p: Play, command: Command) -> Result:
        who = p.who(command[WHO])
        thing = find(command[WHAT], ((each.name, each) for each in self.owned(who)), "ability")
        targets = p.several(command[TARGETS]) if command.get(TARGETS) else [who]
        for each in (who, *targets):
            require_alive(each)
            actions.require_present(p, each)
        takes_action = self.takes_action(p, who, thing)
        slot = actions.begin(p, who) if takes_action else None
        if slot or not takes_action:
            p.emit("use.made", who=who, name=thing.name, targets=targets)
            self.pay(p, who, thing, slot)
            if thing.text:
                p.emit("use.text", who=who, name=thing.name, text=thing.text)
            for target in targets:
                effects.apply(p, thing, target)
        if slot:
            actions.end(p, who)
        return listed([{"target": target.name, "hp": target.hp} for target in targets])
