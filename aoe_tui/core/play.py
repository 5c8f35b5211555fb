"""What a rule is handed: the state to change, the dice, and a way to tell what happened."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, get_args

from aoe_tui.core.character import Character, S, Side
from aoe_tui.core.check import Check
from aoe_tui.core.names import find, fold
from aoe_tui.core.phrase import Phrase, Refusal, Sayable, label, say
from aoe_tui.core.resolver import Resolver
from aoe_tui.core.roll import Roll
from aoe_tui.core.state import State

if TYPE_CHECKING:
    from aoe_tui.core.game import Game


class View(Generic[S]):
    """A state to be read, never changed: what forms and screens work from."""

    def __init__(self, game: Game[S], state: State[S]) -> None:
        self.game = game
        self.state = state

    def who(self, name: str) -> Character[S]:
        return find(name, ((who.name, who) for who in self.state.roster), "person")

    def several(self, names: Iterable[str]) -> list[Character[S]]:
        """Those named, once each. `party` and `foes` are all of that side who are there and alive."""
        found: dict[int, Character[S]] = {}
        for name in names:
            side = next((side for side in get_args(Side) if side == fold(name)), None)
            group = [who for who in self.state.present(side) if not who.gone] if side else [self.who(name)]
            if not group:
                raise Refusal("name.empty-side", side=label("side", fold(name)))
            found.update((who.id, who) for who in group)
        return list(found.values())


class Objection(Refusal):
    """A refusal that the GM may overrule with `force`."""


class Play(View[S]):
    """One command's work on its own copy of the state."""

    def __init__(self, game: Game[S], state: State[S], resolver: Resolver, *, forced: bool = False) -> None:
        super().__init__(game, state)
        self.resolver = resolver
        self.forced = forced
        self.events: list[Phrase] = []
        self.hints: list[Phrase] = []

    def emit(self, key: str, /, **fields: Sayable) -> None:
        """Tell the log."""
        self.events.append(say(key, **fields))

    def hint(self, key: str, /, **fields: Sayable) -> None:
        """Tell the form that is trying this command out. Hints are never saved."""
        self.hints.append(say(key, **fields))

    def object(self, key: str, /, **fields: Sayable) -> None:
        """Refuse, unless the line says `force`; then the log says what was overruled."""
        if not self.forced:
            raise Objection("force.needed", reason=say(key, **fields))
        self.emit("force.used", reason=say(key, **fields))

    def roll(self, check: Check, who: Character[S] | None = None) -> Roll:
        if check.pools and who:
            self.hint("hint.rolls", who=who, dice=check.notation)
        elif check.pools:
            self.hint("hint.roll", dice=check.notation)
        return self.resolver.roll(check)
