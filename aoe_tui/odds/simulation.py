"""One run of a forecast: its fights, played through the real rules on a copy of the state."""

from random import Random
from typing import Literal, NamedTuple, TypeAlias

from aoe_tui.core.context import ActionContext, Reaction
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, Side, other_side
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.model.roll import ThrownDice
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import order
from aoe_tui.core.rules.fight.moves import Toll
from aoe_tui.core.stored import Json
from aoe_tui.odds.stopping import raise_if_stopped
from aoe_tui.odds.tactics.plain import PlainTactics, Tactics
from aoe_tui.odds.tactics.skilled import SkilledTactics

MAX_ROUNDS = 50
"""A fight is cut off after this many rounds, and is not won. Both sides may be dealing 0 damage."""
MAX_SUMMONS = 50
"""It is also cut off once more than this many have been summoned, which may go on without end."""

Style: TypeAlias = Literal["skilled", "plain"]


class Setup(NamedTuple):
    """What is to be played, and how."""

    encounters: tuple[str, ...] = ()
    """Those to fight in a row. With none it is the fight that is on, or else a new one."""
    party: Style = "skilled"
    foes: Style = "skilled"

    def as_played_in(self, game: Game) -> "Setup":
        """Return this setup, with plain tactics on both sides if the game lists no moves."""
        return self if game.moves else Setup(self.encounters, "plain", "plain")


class RunResult(NamedTuple):
    """How one run ended."""

    won: bool
    """Whether the party won every fight."""
    stalled: bool
    """Whether a fight was cut off undecided."""
    rounds: int
    fell: dict[str, bool]
    """Whether each member fell at any point, by name. Those of a later wave are among them."""
    tolls: dict[str, Toll]
    """What each PC has to answer for afterwards, with only the UP uses of this run."""


class QuickResolver(Resolver):
    """A resolver that rolls for everyone, and saves time by keeping no record of plain dice."""

    waits_for_players = False

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: int(random.random() * sides) + 1)
        self.random = random

    def throw_pool(self, pool: Pool) -> ThrownDice:
        if pool.free:
            return super().throw_pool(pool)
        draw = self.random.random
        sides = pool.sides
        faces = [int(draw() * sides) + 1 for _ in range(pool.count)]
        return ThrownDice(sides, tuple(faces), 0, pool.sign)


class Simulation:
    """Plays one run to its end, with each side following its tactics."""

    def __init__(self, game: Game, stored: Json, dice: QuickResolver, setup: Setup) -> None:
        self._ctx = ActionContext(game, load_state(game, stored), dice)
        self._ctx.is_logged = False
        self._ctx.choose_offer = self._answer
        self._pick = dice.random.choice
        self._setup = setup
        self._anyone_is_skilled = "skilled" in (setup.party, setup.foes)
        self._tactics: dict[Side, Tactics] = {}
        self._members: dict[int, Character] = {}
        self._fallen_ids: set[int] = set()

    def do(self, command: Command) -> None:
        """Run one command, and discard its events."""
        execute(self._ctx, command)
        self._ctx.events.clear()

    def play_out(self) -> RunResult:
        """Play each fight in turn, until one is not won."""
        tolls_before = self._tolls()
        rounds = 0
        ahead: list[str | None] = [*self._setup.encounters] or [None]
        while True:
            fight = self._play_fight(ahead.pop(0))
            rounds += fight.round
            if not ahead or fight.winner != "party" or not self._ctx.state.standing("party"):
                break
        tolls = {
            name: toll._replace(ups=toll.ups - tolls_before[name].ups)
            for name, toll in self._tolls().items()
            if name in tolls_before
        }
        return RunResult(
            won=fight.winner == "party" and not ahead,
            stalled=fight.phase != "over",
            rounds=rounds,
            fell={who.name: who.id in self._fallen_ids for who in self._members.values()},
            tolls=tolls,
        )

    def _play_fight(self, encounter: str | None) -> Fight:
        """Play the encounter if one is named, else the fight that is on, else a new fight."""
        state = self._ctx.state
        self._tactics = {
            "party": self._new_tactics("party", self._setup.party),
            "foes": self._new_tactics("foes", self._setup.foes),
        }
        self._open_fight(encounter)
        fight = state.fight
        assert fight  # Skills may have ended it as it started.
        # A fight that is held open for more foes would never end, so the hold is lifted.
        if state.running and fight.hold and not state.standing("foes"):
            raise Refusal("forecast.no-foes")
        fight.hold = False

        seen_ids: list[int] = []
        last_round = max(1, fight.round) + MAX_ROUNDS
        while True:
            raise_if_stopped()
            if fight.members != seen_ids:
                seen_ids = list(fight.members)
                self._members |= self._lasting_members(fight)
            self._fallen_ids.update(
                [who.id for who in self._members.values() if who.condition != "up"]
            )
            if fight.phase == "over" or fight.round >= last_round:
                return fight
            if len(fight.summoned) > MAX_SUMMONS:
                return fight
            if state.attack:
                defender = state.characters[state.attack.waiting[0]]
                self.do(self._tactics[defender.side].defend(defender))
            elif fight.phase == "prep":
                self._prepare(fight)
            else:
                self._take_turn(order.ready(self._ctx)[0])

    def _new_tactics(self, side: Side, style: Style) -> Tactics:
        if style == "skilled":
            return SkilledTactics(self._ctx, side, self._pick)
        return PlainTactics(self._ctx, self._pick)

    def _prepare(self, fight: Fight) -> None:
        """Let the foes and then the party prepare, and roll initiative."""
        for side in ("foes", "party"):
            for command in self._tactics[side].prepare():
                self.do(command)
                if fight.phase == "over":
                    return
        self.do(Command("initiative"))

    def _take_turn(self, who: Character) -> None:
        """Make someone's move. An attack is declared if a target may want to spend on it."""
        command = self._tactics[who.side].act(who)
        if self._anyone_is_skilled and command.verb == "attack":
            defending = self._tactics[other_side(who.side)]
            targets = map(self._ctx.who, command.values.get("targets", ()))
            if any(map(defending.has_a_choice_of_defence, targets)):
                command = command.with_values(declare=True)
        self.do(command)

    def _answer(self, ctx: ActionContext, offers: list[Offer]) -> Reaction:
        """Let each side look at its own offers, the foes first."""
        for side in ("foes", "party"):
            own = [offer for offer in offers if ctx.state.characters[offer.holder].side == side]
            if own and (taken := self._tactics[side].take(own)):
                return Reaction(taken)
        return Reaction(None)

    def _tolls(self) -> dict[str, Toll]:
        """Return each attending PC's toll. One who is lost or dead already is lost for certain."""
        moves = self._ctx.game.moves
        tolls = {}
        for who in self._ctx.state.characters.values():
            if moves and not who.away and (toll := moves.toll(who)):
                if not who.gone:
                    tolls[who.name] = toll
                elif who.id in self._members:
                    tolls[who.name] = Toll(toll.ups, Check(), 0)
        return tolls

    def _lasting_members(self, fight: Fight) -> dict[int, Character]:
        """Return those in the fight by id, without the summoned, who last only as long as it."""
        ids = set(fight.members).difference(fight.fled, fight.summoned)
        return {who.id: who for who in self._ctx.state.roster if who.id in ids and not who.away}

    def _open_fight(self, encounter: str | None) -> None:
        """See that the fight to play is on. A named encounter first ends any other fight."""
        state = self._ctx.state
        if encounter and state.running:
            self.do(Command("end"))
        if not state.running:
            state.attack = None
            values = {"encounter": encounter} if encounter else {}
            self.do(Command("fight", values))


def simulate(game: Game, stored: Json, setup: Setup, seed: int) -> RunResult:
    """Play one run. The same seed always gives the same result."""
    return Simulation(game, stored, QuickResolver(Random(seed)), setup).play_out()
