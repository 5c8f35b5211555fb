"""What a rule is handed: the state to change, the dice, and a way to tell what happened."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, NamedTuple, get_args

from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import Overruled
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, MessageField, Refusal, label, message
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.state import State
from aoe_tui.core.text import fold

if TYPE_CHECKING:
    from aoe_tui.core.game import Game

_SIDES: dict[str, Side] = {side: side for side in get_args(Side)}


class View(Generic[S]):
    """A state to be read, never changed: what forms and screens work from."""

    def __init__(self, game: Game[S], state: State[S]) -> None:
        self.game = game
        self.state = state
        self.chance_of: Callable[[Check, int], float | None] = lambda check, target: None
        """How likely plain dice are to reach a number, where the odds are at hand."""

    def who(self, name: str) -> Character[S]:
        """Find someone on the roster."""
        for who in self.state.characters.values():
            if who.name == name and not who.template:
                return who
        roster = self.state.roster
        try:
            return find(name, ((each, who) for who in roster for each in who.names), "person")
        except Refusal:
            if (entry := self.called(name)) and entry.template:
                raise Refusal("bestiary.only", who=entry) from None
            raise

    def sheet(self, name: str) -> Character[S]:
        """Find someone on the roster, or an entry of the bestiary."""
        return (
            self.called(name) or self.state.characters[find(name, self.names_in_order(), "person")]
        )

    def called(self, name: str) -> Character[S] | None:
        """Return the character or bestiary entry with this whole name or alias, if there is one."""
        wanted = fold(name)
        for each, number in self.state.names():
            if fold(each) == wanted:
                return self.state.characters[number]
        return None

    def names_in_order(self) -> list[tuple[str, int]]:
        """Return every name and alias with its id, the oldest character's first."""
        return sorted(self.state.names(), key=itemgetter(1))

    def several(self, names: Iterable[str]) -> list[Character[S]]:
        """Those named, once each. `party` and `foes` are all of that side who are there and alive."""
        return self._group(names, self.who)

    def sheets(self, names: Iterable[str]) -> list[Character[S]]:
        return self._group(names, self.sheet)

    def _group(
        self, names: Iterable[str], lookup: Callable[[str], Character[S]]
    ) -> list[Character[S]]:
        found: dict[int, Character[S]] = {}
        for name in names:
            if (side := _SIDES.get(fold(name))) is None:
                group = [lookup(name)]
            elif not (group := [who for who in self.state.present(side) if not who.gone]):
                raise Refusal("name.empty-side", side=label("side", side))
            for who in group:
                found[who.id] = who
        if not found:
            raise Refusal("name.nobody")
        return list(found.values())


class ForceNeeded(Refusal):
    """A refusal that the GM may overrule with `force`."""


class Hint(NamedTuple):
    """Something that a form says of the command in it."""

    message: Message
    aloud: bool = False


class ActionContext(View[S]):
    """One action's work on its own copy of the state."""

    def __init__(self, game: Game[S], state: State[S], resolver: Resolver) -> None:
        super().__init__(game, state)
        self.resolver = resolver
        self.forced = self.secret = False
        self.events: list[Event] = []
        self.summary: list[Event] = []
        """How each PC stood, if this action closes a session."""
        self.answers: list[Message] = []
        """What a query has to say."""
        self.hints: list[Hint] | None = None
        """Collected only for a form that is trying the command out, which sets this to a list."""
        self.owing: list[Character[S]] = []
        """Those who roll their own dice, and whose roll the line lacks."""

    def emit(self, event: Event) -> None:
        """Add an event to the log."""
        self.events.append(event)

    def answer(self, key: str, /, **fields: MessageField) -> None:
        """Add a line to a query's answer."""
        self.answers.append(message(key, **fields))

    def hint(self, key: str, /, **fields: MessageField) -> None:
        """Tell the form that is trying this command out. Hints are never saved."""
        if self.hints is not None:
            self.hints.append(Hint(message(key, **fields)))

    def announce(self, key: str, /, **fields: MessageField) -> None:
        """Give that form a hint for the GM to say aloud."""
        if self.hints is not None:
            self.hints.append(Hint(message(key, **fields), aloud=True))

    def refuse_unless_forced(self, key: str, /, **fields: MessageField) -> None:
        """Refuse, unless the line says `force`. Then the log says what was overruled."""
        reason = message(key, **fields)
        if not self.forced:
            raise ForceNeeded("force.needed", reason=reason)
        self.emit(Overruled(reason))

    def meet(self, *people: Character[S]) -> None:
        """From here on, the players know of them."""
        for who in people:
            who.met |= not (self.secret or who.hidden)

    def roll(self, check: Check, who: Character[S] | None = None, *, set_off: bool = False) -> Roll:
        """Roll a check, as `who` if it is anyone's.

        Someone who rolls their own dice owes them, unless the roll was `set_off` by another action.
        """
        if check.pools and self.hints is not None:
            if who:
                self.hint("hint.rolls", who=who, dice=check.notation)
            else:
                self.hint("hint.roll", dice=check.notation)
        roll = self.resolver.roll(check)
        rolls_own = who and who.rolls == "table" and self.resolver.waits_for_players and not set_off
        if who and rolls_own and any(dice.typed < len(dice.faces) for dice in roll.dice):
            self.owing.append(who)
        return roll


def trial_context(game: Game[S], state: State[S] | None = None) -> ActionContext[S]:
    """To try something out where the dice do not matter. With no state, on an empty table."""
    return ActionContext(game, state or game.new_state(), Resolver(lambda sides: 1))
