"""A forecast: how a fight is likely to go, from playing it many times through the real rules."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, lru_cache, partial
from math import sqrt
from random import Random

from msgspec import Struct, field

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import (
    Message,
    label,
    message,
    percent,
    percent_at_least,
    percent_at_most,
)
from aoe_tui.core.rules.fight.moves import Toll
from aoe_tui.core.stored import Json
from aoe_tui.odds.queries import chance_of_reaching
from aoe_tui.odds.simulation import MAX_ROUNDS, MAX_SUMMONS, RunResult, Setup, simulate
from aoe_tui.odds.worker_pool import parallel_map

_Z_95 = 1.959964
"""The standard score that bounds 95% of a normal distribution."""
_DIGITS = 12


class Forecast(Struct):
    """The running tally of the runs that have been played."""

    setup: Setup = Setup()
    runs: int = 0
    wins: int = 0
    stalled: int = 0
    """How many runs were cut off undecided."""
    lengths: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """How many runs lasted each number of rounds, and were won or not."""
    falls: Counter[str] = field(default_factory=Counter)
    """How many runs each member fell in, by name. One who never fell is listed with 0."""
    tolls: Counter[tuple[str, Toll]] = field(default_factory=Counter)
    """How many runs left each PC with each toll."""

    def add(self, run: RunResult) -> None:
        """Count one more run."""
        self.runs += 1
        if run.won:
            self.wins += 1
        if run.stalled:
            self.stalled += 1
        self.lengths[run.rounds, run.won] += 1
        for name, fell in run.fell.items():
            self.falls[name] += 1 if fell else 0
        self.tolls.update(run.tolls.items())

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
        return sum(rounds * count for (rounds, _), count in self.lengths.items()) / self.runs

    @property
    def fall_chances(self) -> dict[str, float]:
        """The share of the fights that each member fell in, by name."""
        return {name: count / self.runs for name, count in self.falls.items()}

    @property
    def mean_ups(self) -> dict[str, float]:
        """How many UP uses each PC made on average, in a game that has them."""
        return self._mean_of_tolls(lambda toll: toll.ups)

    @property
    def loss_chances(self) -> dict[str, float]:
        """Each PC's chance to be lost at the last check that follows. Each run's is exact."""
        return self._mean_of_tolls(lambda toll: _loss_chance(toll.last_check, toll.lost_from))

    def _mean_of_tolls(self, measure: Callable[[Toll], float]) -> dict[str, float]:
        sums: dict[str, float] = {}
        for (name, toll), count in self.tolls.items():
            sums[name] = sums.get(name, 0) + count * measure(toll)
        return {name: round(total / self.runs, _DIGITS) for name, total in sums.items()}

    @property
    def result(self) -> Result:
        """The tally as the result of `forecast`."""
        low, high = self.win_interval
        tolls = {"ups": self.mean_ups, "lost": self.loss_chances} if self.tolls else {}
        return {
            "win": self.win_chance,
            "low": low,
            "high": high,
            "rounds": self.mean_rounds,
            "down": self.fall_chances,
            **tolls,
            "runs": self.runs,
        }

    @property
    def report(self) -> list[Message]:
        """The tally in sentences for the GM, with the chance to win first."""
        low, high = self.win_interval
        win = message(
            "forecast.win",
            win=percent(self.win_chance),
            low=percent_at_least(low),
            high=percent_at_most(high),
            runs=self.runs,
            rounds=f"{self.mean_rounds:.1f}",
        )
        messages = [win, message("forecast.falls", falls=_listed(self.fall_chances, percent))]
        if self.tolls:
            ups = _listed(self.mean_ups, "{:.1f}".format)
            messages.append(message("forecast.ups", ups=ups))
            messages.append(message("forecast.lost", lost=_listed(self.loss_chances, percent)))
        return messages + self.remarks

    @property
    def remarks(self) -> list[Message]:
        """What the figures rest on: any runs that were cut off, and each side's tactics."""
        remarks = []
        if self.stalled:
            chance = percent(self.stalled / self.runs)
            remarks.append(
                message("forecast.stalled", chance=chance, rounds=MAX_ROUNDS, summons=MAX_SUMMONS)
            )
        _, party, foes = self.setup
        if party != foes:
            remarks.append(
                message(
                    "forecast.sides", party=label("tactics", party), foes=label("tactics", foes)
                )
            )
        if "skilled" in (party, foes):
            remarks.append(message("forecast.skilled"))
        if "plain" in (party, foes):
            remarks.append(message("forecast.tactics"))
        return remarks


def _listed(figures: dict[str, float], worded: Callable[[float], str]) -> list[Message]:
    return [
        message("forecast.fall", name=name, chance=worded(figure))
        for name, figure in figures.items()
    ]


_loss_chance = lru_cache(4096)(chance_of_reaching)


@cache
def _game_of(game_class: Callable[[], Game]) -> Game:
    return game_class()


def _play_run(game_class: Callable[[], Game], stored: Json, setup: Setup, seed: int) -> RunResult:
    """Play one run in any process. A game may hold what cannot be pickled, but its class can."""
    return simulate(_game_of(game_class), stored, setup, seed)


def play_runs(
    game: Game, stored: Json, setup: Setup, seeds: range, *, patient: bool = False
) -> Generator[RunResult]:
    """Yield the result of a run for each seed, in order.

    The first is played before any worker starts, so that it can be shown or refused at once. If it
    is `patient`, so are a hundred, for a caller who will often want no more.
    """
    play = partial(_play_run, type(game), stored, setup)
    alone = 100 if patient else 1
    yield from map(play, seeds[:alone])
    yield from parallel_map(play, seeds[alone:])


def forecast(
    game: Game, stored: Json, setup: Setup, runs: int, seed: int | None
) -> Generator[Forecast]:
    """Play what is set up many times, and yield the same growing tally after each run."""
    first_seed = Random(seed).getrandbits(64)
    setup = setup.as_played_in(game)
    tally = Forecast(setup)
    with closing(play_runs(game, stored, setup, range(first_seed, first_seed + runs))) as results:
        for result in results:
            tally.add(result)
            yield tally
