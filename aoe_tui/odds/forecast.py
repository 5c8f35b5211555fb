"""How a fight is likely to go, by playing it many times through the real rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from aoe_tui.core.character import Character
from aoe_tui.core.check import Check, Pool
from aoe_tui.core.fight import order
from aoe_tui.core.fight.course import advance
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.words import Command
from aoe_tui.core.perform import attempt, grammar_of, restored
from aoe_tui.core.phrase import Refusal, Sayable
from aoe_tui.core.play import Play
from aoe_tui.core.resolver import Resolver
from aoe_tui.core.roll import Roll, Thrown
from aoe_tui.core.verbs.attack import lapse

MOST_ROUNDS = 50
"""Damage can be 0 both ways. A fight that lasts longer than this counts as not won."""
_Z = 1.959964


@dataclass
class Forecast:
    runs: int = 0
    wins: int = 0
    stalled: int = 0
    rounds_played: int = 0
    falls: Counter[str] = field(default_factory=Counter)

    @property
    def win(self) -> float:
        return self.wins / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which stays honest when nearly every fight goes one way."""
        spread = _Z * sqrt(self.wins * (1 - self.win) + _Z**2 / 4)
        low, high = ((self.wins + _Z**2 / 2 + each) / (self.runs + _Z**2) for each in (-spread, spread))
        return max(0, round(low, 12)), min(1, round(high, 12))

    @property
    def rounds(self) -> float:
        return self.rounds_played / self.runs

    @property
    def down(self) -> dict[str, float]:
        return {name: count / self.runs for name, count in self.falls.items()}


class _QuickDice(Resolver):
    """Keeps no record."""

    def __init__(self, random: Random) -> None:
        super().__init__(lambda sides: random.randint(1, sides))
        self._random = random

    def _throw(self, pool: Pool) -> Thrown:
        if pool.free:
            return super()._throw(pool)
        return Thrown(
            pool.sides, tuple(self._random.choices(range(1, pool.sides + 1), k=pool.count)), 0, pool.sign
        )


class _Rehearsal(Play):
    """Tells nobody anything, and waits for nobody's dice."""

    def emit(self, key: str, /, **fields: Sayable) -> None:
        pass

    hint = emit

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        return self.resolver.roll(check)


def require_combat(game: Game) -> None:
    if "attack" not in grammar_of(game):
        raise Refusal("forecast.no-rules")


def forecast(game: Game, stored: dict[str, Any], encounter: str | None, random: Random) -> Iterator[Forecast]:
    """The tally after each of endless fights: the encounter, else the one that is on, else the next."""
    require_combat(game)
    tally = Forecast()
    while True:
        p = _Rehearsal(game, restored(game, stored), _QuickDice(random))
        for command in moves(p, encounter, random, tally):
            attempt(p, command)
            lapse(p)
            advance(p)
        yield tally


def moves(p: Play, encounter: str | None, random: Random, tally: Forecast) -> Iterator[Command]:
    """The commands of one fight. Each has to be performed before the next is asked for."""
    if encounter and p.state.running:
        yield Command("end")
    if not p.state.running:
        p.state.attack = None
        yield Command("fight", {"encounter": encounter} if encounter else {})
    fight = p.state.fight
    assert fight
    if fight.hold and not p.state.standing("foes"):
        raise Refusal("forecast.no-foes")
    fight.hold = False
    members, fallen, first = p.state.present(), set[int](), max(1, fight.round)
    while fight.phase != "over" and fight.round < first + MOST_ROUNDS:
        fallen.update(who.id for who in members if who.condition != "up")
        if p.state.attack:
            yield Command("defend")
        elif fight.phase == "prep":
            yield Command("initiative")
        else:
            yield p.game.choose(p, order.ready(p)[0], random.choice)
    tally.runs += 1
    tally.wins += fight.winner == "party"
    tally.stalled += fight.phase != "over"
    tally.rounds_played += fight.round
    tally.falls.update({who.name: int(who.id in fallen or not who.up) for who in members})
