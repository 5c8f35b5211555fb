"""One fight, played out unseen through the real rules on a copy of the state."""

from random import Random
from typing import Any, NamedTuple

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.check import Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import ThrownDice
from aoe_tui.core.rules.fight import course, order

MAX_ROUNDS = 50
"""Damage can be 0 both ways. A fight that lasts longer than this counts as not won."""


class FightResult(NamedTuple):
    won: bool
    stalled: bool
    rounds: int
    fell: dict[str, bool]


class QuickDice(Resolver):
    """Rolls without keeping a record."""

    waits_for_players = False

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: random.randint(1, sides))
        self.random = random

    def _throw(self, pool: Pool) -> ThrownDice:
        if pool.free:
            return super()._throw(pool)
        draw, sides = self.random.random, pool.sides
        faces = [int(draw() * sides) + 1 for _ in range(pool.count)]
        return ThrownDice(pool.sides, tuple(faces), 0, pool.sign)


class Simulation:
    """Plays one fight to its end, with each side making its game's plain moves."""

    def __init__(self, game: Game, stored: dict[str, Any], dice: QuickDice) -> None:
        self._ctx = ActionContext(game, load_state(game, stored), dice)
        self._pick = dice.random.choice

    def do(self, command: Command) -> None:
        execute(self._ctx, command)
        self._ctx.events.clear()

    def play_out(self, encounter: str | None) -> FightResult:
        """Play the encounter, else the fight that is on, else the next."""
        ctx, state = self._ctx, self._ctx.state
        self._open(encounter)
        fight = course.require_fight(ctx)
        if fight.hold and not state.standing("foes"):
            raise Refusal("forecast.no-foes")
        fight.hold = False
        members = state.present()
        fallen: set[int] = set()
        last_round = max(1, fight.round) + MAX_ROUNDS
        while True:
            fallen.update([who.id for who in members if who.condition != "up"])
            if fight.phase == "over" or fight.round >= last_round:
                break
            if state.attack:
                self.do(Command("defend"))
            elif fight.phase == "prep":
                self.do(Command("initiative"))
            else:
                self.do(ctx.game.choose(ctx, order.ready(ctx)[0], self._pick))
        fell = {who.name: who.id in fallen for who in members}
        return FightResult(fight.winner == "party", fight.phase != "over", fight.round, fell)

    def _open(self, encounter: str | None) -> None:
        state = self._ctx.state
        if encounter and state.running:
            self.do(Command("end"))
        if not state.running:
            state.attack = None
            self.do(Command("fight", {"encounter": encounter} if encounter else {}))


def simulate_fight(
    game: Game, stored: dict[str, Any], encounter: str | None, seed: int
) -> FightResult:
    return Simulation(game, stored, QuickDice(Random(seed))).play_out(encounter)
