"""One fight, played out unseen through the real rules on a copy of the state."""

from random import Random
from typing import Any, NamedTuple

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import attempt, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import MessageField, Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll, ThrownDice
from aoe_tui.core.rules.fight import course, order
from aoe_tui.core.verbs.attack import close_attack_if_answered

MAX_ROUNDS = 50
"""Damage can be 0 both ways. A fight that lasts longer than this counts as not won."""


class FightResult(NamedTuple):
    won: bool
    stalled: bool
    rounds: int
    fell: dict[str, bool]


class QuickDice(Resolver):
    """Keeps no record."""

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: random.randint(1, sides))
        self.random = random

    def _throw(self, pool: Pool) -> ThrownDice:
        if pool.free:
            return super()._throw(pool)
        faces = self.random.choices(range(1, pool.sides + 1), k=pool.count)
        return ThrownDice(pool.sides, tuple(faces), 0, pool.sign)


class Simulation(ActionContext):
    """Tells nobody anything, and waits for nobody's dice."""

    def __init__(self, game: Game, stored: dict[str, Any], dice: QuickDice) -> None:
        super().__init__(game, load_state(game, stored), dice)
        self._pick = dice.random.choice

    def emit(self, key: str, /, **fields: MessageField) -> None:
        pass

    hint = emit

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        return self.resolver.roll(check)

    def do(self, command: Command) -> None:
        attempt(self, command)
        close_attack_if_answered(self)
        course.advance(self)

    def play_out(self, encounter: str | None) -> FightResult:
        """The encounter, else the fight that is on, else the next."""
        self._open(encounter)
        fight = course.require_fight(self)
        if fight.hold and not self.state.standing("foes"):
            raise Refusal("forecast.no-foes")
        fight.hold = False
        members, fallen, last = self.state.present(), set[int](), max(1, fight.round) + MAX_ROUNDS
        while True:
            fallen.update([who.id for who in members if who.condition != "up"])
            if fight.phase == "over" or fight.round >= last:
                fell = {who.name: who.id in fallen for who in members}
                return FightResult(
                    fight.winner == "party", fight.phase != "over", fight.round, fell
                )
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


def simulate_fight(
    game: Game, stored: dict[str, Any], encounter: str | None, seed: int
) -> FightResult:
    return Simulation(game, stored, QuickDice(Random(seed))).play_out(encounter)
