"""How a fight is likely to go, by playing it many times through the real rules."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from functools import partial
from math import sqrt
from random import Random
from typing import Any, Self

from msgspec import Struct, field

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import Message, message, percent
from aoe_tui.odds.simulation import MAX_ROUNDS, FightResult, simulate_fight
from aoe_tui.odds.worker_pool import parallel_map

_Z = 1.959964


class Forecast(Struct):
    runs: int = 0
    wins: int = 0
    stalled: int = 0
    rounds_played: int = 0
    falls: Counter[str] = field(default_factory=Counter)

    def add(self, ending: FightResult) -> Self:
        self.runs += 1
        self.wins += ending.won
        self.stalled += ending.stalled
        self.rounds_played += ending.rounds
        self.falls.update(ending.fell)
        return self

    @property
    def win(self) -> float:
        return self.wins / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which stays honest when nearly every fight goes one way."""
        spread = _Z * sqrt(self.wins * (1 - self.win) + _Z**2 / 4)
        low, high = (
            (self.wins + _Z**2 / 2 + each) / (self.runs + _Z**2) for each in (-spread, spread)
        )
        return max(0, round(low, 12)), min(1, round(high, 12))

    @property
    def rounds(self) -> float:
        return self.rounds_played / self.runs

    @property
    def down(self) -> dict[str, float]:
        return {name: count / self.runs for name, count in self.falls.items()}

    @property
    def result(self) -> Result:
        low, high = self.interval
        return {
            "win": self.win,
            "low": low,
            "high": high,
            "rounds": self.rounds,
            "down": self.down,
            "runs": self.runs,
        }

    @property
    def told(self) -> list[Message]:
        low, high = map(percent, self.interval)
        win = message(
            "forecast.win",
            win=percent(self.win),
            low=low,
            high=high,
            runs=self.runs,
            rounds=f"{self.rounds:.1f}",
        )
        falls = [
            message("forecast.fall", name=name, chance=percent(chance))
            for name, chance in self.down.items()
        ]
        told = [win, message("forecast.falls", falls=falls)]
        if self.stalled:
            told.append(
                message(
                    "forecast.stalled", chance=percent(self.stalled / self.runs), rounds=MAX_ROUNDS
                )
            )
        return [*told, message("forecast.tactics")]


def forecast(
    game: Game, stored: dict[str, Any], encounter: str | None, runs: int, seed: int | None
) -> Generator[Forecast]:
    """The tally after each fight. The first is played alone, to be shown or refused at once."""
    fight, start = partial(simulate_fight, game, stored, encounter), Random(seed).getrandbits(64)
    tally = Forecast()
    yield tally.add(fight(start))
    with closing(parallel_map(fight, range(start + 1, start + runs))) as endings:
        yield from map(tally.add, endings)
