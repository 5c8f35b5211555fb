"""One fight of a forecast, played through the real rules on a copy of the state."""

from random import Random
from typing import NamedTuple

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.check import Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import ThrownDice
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import order
from aoe_tui.core.stored import Json
from aoe_tui.odds.stopping import raise_if_stopped

MAX_ROUNDS = 50
"""A fight is cut off after this many rounds, and is not won. Both sides may be dealing 0 damage."""


class FightResult(NamedTuple):
    """How one simulated fight ended."""

    won: bool
    """Whether the party won."""
    stalled: bool
    """Whether it was cut off undecided."""
    rounds: int
    fell: dict[str, bool]
    """Whether each member fell at any point, by name. Those of a later wave are among them."""


class QuickResolver(Resolver):
    """A resolver that rolls for everyone, and saves time by keeping no record of plain dice."""

    waits_for_players = False

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: random.randint(1, sides))
        self.random = random

    def throw_pool(self, pool: Pool) -> ThrownDice:
        if pool.free:
            return super().throw_pool(pool)
        draw = self.random.random
        sides = pool.sides
        faces = [int(draw() * sides) + 1 for _ in range(pool.count)]
        return ThrownDice(sides, tuple(faces), 0, pool.sign)


class Simulation:
    """Plays one fight to its end, with everyone making the move that their game chooses."""

    def __init__(self, game: Game, stored: Json, dice: QuickResolver) -> None:
        self._ctx = ActionContext(game, load_state(game, stored), dice)
        self._ctx.is_logged = False
        self._pick = dice.random.choice

    def do(self, command: Command) -> None:
        """Run one command, and discard its events."""
        execute(self._ctx, command)
        self._ctx.events.clear()

    def play_out(self, encounter: str | None) -> FightResult:
        """Play the encounter if one is named, else the fight that is on, else a new fight."""
        ctx = self._ctx
        state = ctx.state
        self._open_fight(encounter)
        fight = state.fight
        assert fight  # Skills may have ended it as it started.
        # A fight that is held open for more foes would never end, so the hold is lifted.
        if state.running and fight.hold and not state.standing("foes"):
            raise Refusal("forecast.no-foes")
        fight.hold = False

        members: dict[int, Character] = {}
        seen_ids: list[int] = []
        fallen_ids: set[int] = set()
        last_round = max(1, fight.round) + MAX_ROUNDS
        while True:
            raise_if_stopped()
            if fight.members != seen_ids:
                seen_ids = list(fight.members)
                members |= self._lasting_members(fight)
            fallen_ids.update([who.id for who in members.values() if who.condition != "up"])
            if fight.phase == "over" or fight.round >= last_round:
                break
            if state.attack:
                self.do(Command("defend"))
            elif fight.phase == "prep":
                self.do(Command("initiative"))
            else:
                actor = order.ready(ctx)[0]
                self.do(ctx.game.choose(ctx, actor, self._pick))
        return FightResult(
            won=fight.winner == "party",
            stalled=fight.phase != "over",
            rounds=fight.round,
            fell={who.name: who.id in fallen_ids for who in members.values()},
        )

    def _lasting_members(self, fight: Fight) -> dict[int, Character]:
        """Return those in the fight by id, without the summoned, who last only as long as it."""
        gone = [*fight.fled, *fight.summoned]
        return {
            who.id: who
            for who in self._ctx.state.roster
            if who.id in fight.members and not (who.away or who.id in gone)
        }

    def _open_fight(self, encounter: str | None) -> None:
        """See that the fight to play is on. A named encounter first ends any other fight."""
        state = self._ctx.state
        if encounter and state.running:
            self.do(Command("end"))
        if not state.running:
            state.attack = None
            values = {"encounter": encounter} if encounter else {}
            self.do(Command("fight", values))


def simulate_fight(game: Game, stored: Json, encounter: str | None, seed: int) -> FightResult:
    """Play one fight. The same seed always gives the same result."""
    return Simulation(game, stored, QuickResolver(Random(seed))).play_out(encounter)
