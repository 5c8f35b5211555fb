"""A forecast: how a fight is likely to go, from playing it many times through the real rules."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, partial
from math import sqrt
from random import Random

from msgspec import Struct, field

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import Message, message, percent
from aoe_tui.core.stored import Json
from aoe_tui.odds.simulation import MAX_ROUNDS, FightResult, simulate_fight
from aoe_tui.odds.worker_pool import parallel_map

_Z_95 = 1.959964
"""The standard score that bounds 95% of a normal distribution."""
_DIGITS = 12


class Forecast(Struct):
    """The running tally of the fights that have been played."""

    runs: int = 0
    wins: int = 0
    stalled: int = 0
    """How many fights were cut off undecided."""
    rounds_played: int = 0
    falls: Counter[str] = field(default_factory=Counter)
    """How many fights each member fell in, by name. One who never fell is listed with 0."""

    def add(self, fight: FightResult) -> None:
        """Count one more fight."""
        self.runs += 1
        if fight.won:
            self.wins += 1
        if fight.stalled:
            self.stalled += 1
        self.rounds_played += fight.rounds
        for name, fell in fight.fell.items():
            self.falls[name] += 1 if fell else 0

    @property
    def win_chance(self) -> float:
        """The share of the fights that the party won."""
        return self.wins / self.runs

    @property
    def win_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when nearly every fight goes one way."""
        centre = self.wins + _Z_95**2 / 2
        margin = _Z_95 * sqrt(self.wins * (1 - self.win_chance) + _Z_95**2 / 4)
        scale = self.runs + _Z_95**2
        low = round((centre - margin) / scale, _DIGITS)
        high = round((centre + margin) / scale, _DIGITS)
        return max(0, low), min(1, high)

    @property
    def mean_rounds(self) -> float:
        """How many rounds a fight lasted, on average."""
        return self.rounds_played / self.runs

    @property
    def fall_chances(self) -> dict[str, float]:
        """The share of the fights that each member fell in, by name."""
        return {name: count / self.runs for name, count in self.falls.items()}

    @property
    def result(self) -> Result:
        """The tally as the result of `forecast`."""
        low, high = self.win_interval
        return {
            "win": self.win_chance,
            "low": low,
            "high": high,
            "rounds": self.mean_rounds,
            "down": self.fall_chances,
            "runs": self.runs,
        }

    @property
    def report(self) -> list[Message]:
        """The tally in sentences for the GM, with the chance to win first."""
        low, high = self.win_interval
        win = message(
            "forecast.win",
            win=percent(self.win_chance),
            low=percent(low),
            high=percent(high),
            runs=self.runs,
            rounds=f"{self.mean_rounds:.1f}",
        )
        falls = [
            message("forecast.fall", name=name, chance=percent(chance))
            for name, chance in self.fall_chances.items()
        ]
        messages = [win, message("forecast.falls", falls=falls)]
        if self.stalled:
            stall_chance = percent(self.stalled / self.runs)
            messages.append(message("forecast.stalled", chance=stall_chance, rounds=MAX_ROUNDS))
        messages.append(message("forecast.tactics"))
        return messages


@cache
def _game_of(game_class: Callable[[], Game]) -> Game:
    return game_class()


def _play_fight(
    game_class: Callable[[], Game], stored: Json, encounter: str | None, seed: int
) -> FightResult:
    """Play one fight in any process. A game may hold what cannot be pickled, but its class can."""
    return simulate_fight(_game_of(game_class), stored, encounter, seed)


def forecast(
    game: Game, stored: Json, encounter: str | None, runs: int, seed: int | None
) -> Generator[Forecast]:
    """Play a fight many times, and yield the same growing tally after each.

    The first is played before any worker starts, so that it can be shown or refused at once.
    """
    play = partial(_play_fight, type(game), stored, encounter)
    first_seed = Random(seed).getrandbits(64)
    tally = Forecast()
    tally.add(play(first_seed))
    yield tally
    other_seeds = range(first_seed + 1, first_seed + runs)
    with closing(parallel_map(play, other_seeds)) as fights:
        for fight in fights:
            tally.add(fight)
            yield tally
