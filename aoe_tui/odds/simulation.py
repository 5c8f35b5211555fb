"""One fight, played out unseen through the real rules on a copy of the state."""

from random import Random
from typing import Any, NamedTuple

from aoe_tui.core.context import Play
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import attempt, restored
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal, Sayable
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll, Thrown
from aoe_tui.core.rules.fight import course, order
from aoe_tui.core.verbs.attack import lapse

MOST_ROUNDS = 50
"""Damage can be 0 both ways. A fight that lasts longer than this counts as not won."""


class Ending(NamedTuple):
    won: bool
    stalled: bool
    rounds: int
    fell: dict[str, bool]


class QuickDice(Resolver):
    """Keeps no record."""

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: random.randint(1, sides))
        self.random = random

    def _throw(self, pool: Pool) -> Thrown:
        if pool.free:
            return super()._throw(pool)
        faces = self.random.choices(range(1, pool.sides + 1), k=pool.count)
        return Thrown(pool.sides, tuple(faces), 0, pool.sign)


class Rehearsal(Play):
    """Tells nobody anything, and waits for nobody's dice."""

    def __init__(self, game: Game, stored: dict[str, Any], dice: QuickDice) -> None:
        super().__init__(game, restored(game, stored), dice)
        self._pick = dice.random.choice

    def emit(self, key: str, /, **fields: Sayable) -> None:
        pass

    hint = emit

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        return self.resolver.roll(check)

    def do(self, command: Command) -> None:
        attempt(self, command)
        lapse(self)
        course.advance(self)

    def play_out(self, encounter: str | None) -> Ending:
        """The encounter, else the fight that is on, else the next."""
        self._open(encounter)
        fight = course.running(self)
        if fight.hold and not self.state.standing("foes"):
            raise Refusal("forecast.no-foes")
        fight.hold = False
        members, fallen, last = self.state.present(), set[int](), max(1, fight.round) + MOST_ROUNDS
        while True:
            fallen.update([who.id for who in members if who.condition != "up"])
            if fight.phase == "over" or fight.round >= last:
                fell = {who.name: who.id in fallen for who in members}
                return Ending(fight.winner == "party", fight.phase != "over", fight.round, fell)
            if self.state.attack:
                self.do(Command("defend"))
            elif fight.phase == "prep":
                self.do(Command("initiative"))
            else:
                self.do(self.game.choose(self, order.ready(self)[0], self._pick))

    def _open(self, encounter: str | None) -> None:
        if encounter and self.state.running:
            self.do(Command("end"))
        if not self.state.running:
            self.state.attack = None
            self.do(Command("fight", {"encounter": encounter} if encounter else {}))


def rehearse(game: Game, stored: dict[str, Any], encounter: str | None, seed: int) -> Ending:
    return Rehearsal(game, stored, QuickDice(Random(seed))).play_out(encounter)
