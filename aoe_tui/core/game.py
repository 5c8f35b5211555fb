"""The contract between the core and a game. A game holds no state of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from types import MappingProxyType
from typing import Any, Generic

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import Check, TypedTotal
from aoe_tui.core.grammar.arguments import Command, Result, Verb
from aoe_tui.core.messages import Message
from aoe_tui.core.model.attack import Strike
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.model.library import EMPTY, Library
from aoe_tui.core.model.state import State, TableRules
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.fight.blows import Blow, RolledStrike
from aoe_tui.core.rules.statuses import StatusRule
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.fields import Field
from aoe_tui.core.sheets.panels import Panels
from aoe_tui.core.stored import Stored

Picker = Callable[[Sequence[Character]], Character]


class NoBoard(Stored):
    pass


class Game(Generic[S]):
    name: str
    sheet: type[S]
    board: type[Any] = NoBoard
    rules: TableRules
    """What the game's own book plays with."""
    statuses: Mapping[str, StatusRule] = MappingProxyType({})
    fields: Sequence[Field[Any]]
    collections: Sequence[SheetCollection[Any]]
    verbs: Sequence[Verb]
    """New verbs, and common ones that the game has added words to."""
    rolls_initiative = True
    main_verb = "attack"
    """What someone usually does with their turn."""
    shortcuts: Sequence[tuple[str, str]] = ()
    """A key, and the verb whose form it opens."""
    panels: Panels[S]

    @property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    def new_state(self) -> State[S]:
        """Return the state of a campaign in which nothing has happened yet."""
        return State(copy(self.rules), self.board(), Library(EMPTY, self.sheet))

    # Hooks. Each default is what a game without such a rule wants.

    def validate(self, who: Character[S]) -> None:
        """Refuse a sheet that the game does not allow."""

    def report(self, who: Character[S]) -> Result:
        """What `show` gives beyond the fields as they are stored."""
        return {}

    def initiative(
        self, ctx: ActionContext[S], who: Character[S], given: TypedTotal | None
    ) -> Check:
        return Check(given=given)

    def covers_area(self, view: View[S], by: Character[S], command: Command) -> bool:
        """Whether this attack reaches every opponent."""
        return False

    def strike(
        self, ctx: ActionContext[S], by: Character[S], command: Command, slot: ActionSlot
    ) -> RolledStrike:
        """The attacker's half of an attack. A game that lists `attack_verbs` has this and `answer`."""
        raise NotImplementedError

    def answer(
        self, ctx: ActionContext[S], strike: Strike, target: Character[S], command: Command
    ) -> Blow:
        """One defender's half."""
        raise NotImplementedError

    def choose(self, view: View[S], who: Character[S], pick: Picker) -> Command:
        """Their move in a forecast. `pick` chooses at random."""
        raise NotImplementedError

    def require_healable(self, who: Character[S]) -> None:
        """Refuse to heal someone who cannot be."""

    def escapes(
        self, ctx: ActionContext[S], who: Character[S], command: Command, slot: ActionSlot
    ) -> bool:
        return True

    def acts_last(self, who: Character[S], *, next_turn: bool = False) -> bool:
        """Whether they act after their allies: now, or once their next turn has started."""
        return False

    def may_cut_in(self, who: Character[S]) -> bool:
        """Whether they may cut into an opposing turn."""
        return False

    def table_report(self, view: View[S]) -> Result:
        """What `show table` gives besides."""
        return {}

    def unfinished(self, view: View[S]) -> Sequence[Message]:
        """What has to be done before the next session."""
        return ()

    def entered(self, ctx: ActionContext[S], newcomers: Sequence[Character[S]]) -> None:
        """They are now in the fight, from its opening or as reinforcements."""
        return

    def turn_starts(self, ctx: ActionContext[S], holders: Sequence[Character[S]]) -> None:
        return

    def action_starts(self, ctx: ActionContext[S], who: Character[S]) -> None:
        return

    def action_ends(self, ctx: ActionContext[S], who: Character[S]) -> None:
        return

    def harmed(self, ctx: ActionContext[S], who: Character[S], damage: int) -> None:
        """They took at least 1 damage, and have not yet fallen from it."""
        return

    def fell(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """They are down at 0 HP."""
        return

    def status_given(self, ctx: ActionContext[S], who: Character[S], status: str) -> None:
        return

    def status_ended(self, ctx: ActionContext[S], who: Character[S], status: str) -> None:
        return

    def fight_ends(self, ctx: ActionContext[S], winner: Side | None) -> None:
        return

    def session_ends(self, ctx: ActionContext[S]) -> None:
        return

    def session_starts(self, ctx: ActionContext[S], who: Character[S]) -> None:
        return
