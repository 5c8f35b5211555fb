"""`balance`: finding the scale of an encounter's foes at which the party wins as often as asked.

It halves a range of scales. Each is played only until it is plainly too easy or too hard, which for
most takes a few dozen fights. The one that is chosen is then measured on dice that had no say.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import sqrt
from random import Random

from msgspec import Struct, field

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.messages import (
    Message,
    Refusal,
    message,
    percent,
    percent_at_least,
    percent_at_most,
)
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.encounters import find_encounter
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds import scaling
from aoe_tui.odds.forecast import Forecast, play_runs
from aoe_tui.odds.scaling import Change, Shifts
from aoe_tui.odds.simulation import Setup

TOLERANCE = 0.05
"""A chance that cannot be reached within this is refused."""
CLOSE_ENOUGH = 0.015
NEEDS_FINER_STEPS = 0.03
MAX_SCALE = 100
FINE_SCALE = 1.3
"""How far the other values may move away from one that is too coarse to be scaled with them."""

FEWEST_RUNS = 12
BEFORE_RUNS = 400
FINALIST_RUNS = 500
TRIAL_RUNS = 1000
SEARCH_RUNS = 4000
MEASURE_RUNS = 2000
MOST_RUNS = SEARCH_RUNS + MEASURE_RUNS
"""About how many fights a balance plays at most."""

_Z_SURE = 2.6
"""A chance that is so many standard errors from the wanted one is plainly not it."""
_HALVINGS = 40


class Balance(Struct):
    """How far a balance has got. Once it `is_done`, it is the answer."""

    game: Game
    wanted: float
    before: Forecast
    after: Forecast = field(default_factory=Forecast)
    changes: list[Change] = []
    commands: list[Command] = []
    shared_with: list[str] = []
    """The other encounters that the changes would reach."""
    progress: float = 0
    """From 0 to 1."""
    is_done: bool = False

    @property
    def result(self) -> Result:
        """The answer as the result of `balance`."""
        low, high = self.after.win_interval
        return {
            "lines": self._lines,
            "win": self.after.win_chance,
            "low": low,
            "high": high,
            "before": self.before.win_chance,
            "shared": self.shared_with,
        }

    @property
    def headline(self) -> Message:
        """The chance before and after, as far as those are known."""
        before = percent(self.before.win_chance)
        if not self.is_done:
            return message("balance.searching", before=before, wanted=percent(self.wanted))
        low, high = self.after.win_interval
        return message(
            "balance.found" if self.changes else "balance.already",
            before=before,
            win=percent(self.after.win_chance),
            low=percent_at_least(low),
            high=percent_at_most(high),
        )

    @property
    def warnings(self) -> list[Message]:
        """What else the changes would reach."""
        return [message("balance.shared", names=self.shared_with)] if self.shared_with else []

    @property
    def report(self) -> list[Message]:
        """The answer in sentences for the GM, with the lines to type."""
        lines = [message("balance.line", line=line) for line in self._lines]
        return [self.headline, *lines, *self.warnings]

    @property
    def _lines(self) -> list[str]:
        return [format_command(grammar_of(self.game), command) for command in self.commands]


class _Search:
    """One balance in progress. Its generators yield after each fight."""

    def __init__(
        self, view: View, stored: Json, name: str, groups: Sequence[str], wanted: float, seed: int
    ) -> None:
        self._view = view
        self._stored = stored
        self._encounter = find_encounter(view, name)
        self._values = scaling.values_of(view, scaling.foes_of(view, self._encounter), groups)
        if not self._values:
            raise Refusal("balance.nothing", name=self._encounter.name)
        self._wanted = wanted
        self._seed = seed
        self._as_it_is: Shifts = (0,) * len(self._values)
        self._trials: dict[Shifts, Forecast] = {self._as_it_is: Forecast()}
        self._played = 0
        self.balance = Balance(view.game, wanted, self._trials[self._as_it_is])

    def run(self) -> Iterator[None]:
        """Search, and then measure the best that was found. Refuse if that is too far off."""
        yield from self._try(self._as_it_is, BEFORE_RUNS)
        yield from self._search()
        balance = self.balance
        chances = []
        for best in self._finalists():
            yield from self._measure(best)
            chances.append(balance.after.win_chance)
            if abs(chances[-1] - self._wanted) <= TOLERANCE:
                break
        else:
            nearest = percent(min(chances, key=lambda chance: abs(chance - self._wanted)))
            raise Refusal("balance.out-of-reach", wanted=percent(self._wanted), nearest=nearest)
        balance.changes = scaling.changes_for(self._values, best)
        balance.commands = scaling.commands_for(self._view, balance.changes)
        changed = [change.value.who for change in balance.changes]
        balance.shared_with = scaling.sharing_foes(self._view, self._encounter, changed)
        balance.progress = 1
        balance.is_done = True
        yield

    def _finalists(self) -> list[Shifts]:
        """Return the best trial, and the next best if that too may be near enough."""
        best, *others = sorted(self._trials, key=self._doubt)
        return [best, *(other for other in others[:1] if self._doubt(other)[0] < 2 * TOLERANCE)]

    def _search(self) -> Iterator[None]:
        """Scale all the values. If one step of some of them is too large, go on with the rest."""
        moving = {value.group for value in self._values}
        held = self._as_it_is
        scale = 1.0
        reach: float = MAX_SCALE
        while moving:
            ends = yield from self._halve(held, moving, scale, reach)
            if ends is None:
                return
            scale, easy, hard = ends
            yield from self._try(easy, FINALIST_RUNS)
            yield from self._try(hard, FINALIST_RUNS)
            held = min(easy, hard, key=self._doubt)
            if abs(self._excess(held)) <= NEEDS_FINER_STEPS:
                return
            stepped = zip(self._values, easy, hard, strict=True)
            moving -= {value.group for value, less, more in stepped if less != more}
            reach = FINE_SCALE

    def _halve(
        self, held: Shifts, moving: set[str], start: float, reach: float
    ) -> Generator[None, None, tuple[float, Shifts, Shifts] | None]:
        """Widen a range of scales until it holds the wanted chance, and then halve it.

        Return the scale at which the fight turns from too easy to too hard, with the shifts on each
        side of it. Return None if a scale is close enough, or if there is no more to try.
        """
        easy: tuple[float, Shifts] | None = None
        hard: tuple[float, Shifts] | None = None
        scale = start
        shifts = held
        step = reach**0.05
        for _ in range(_HALVINGS):
            if self._played > SEARCH_RUNS:
                return None
            yield from self._try(shifts, FEWEST_RUNS)
            excess = self._excess(shifts)
            if abs(excess) <= CLOSE_ENOUGH:
                return None
            if excess > 0:
                easy = (scale, shifts)
            else:
                hard = (scale, shifts)
            if easy and hard:
                scale = sqrt(easy[0] * hard[0])
            elif scale in (start * reach, start / reach):
                return None
            else:
                scale = start * min(step, reach) if easy else start / min(step, reach)
                step *= step
            shifts = self._shifts_at(scale, held, moving)
        assert easy and hard
        return scale, easy[1], hard[1]

    def _shifts_at(self, scale: float, held: Shifts, moving: set[str]) -> Shifts:
        """Return the shifts for a scale. Values that would step together do so one at a time."""
        return tuple(
            value.shift_at(scale * (1 + place * 1e-6)) if value.group in moving else held[place]
            for place, value in enumerate(self._values)
        )

    def _excess(self, shifts: Shifts) -> float:
        """Return how much too easy a trial was. Foes who only drag a fight out are no threat."""
        trial = self._trials[shifts]
        return (trial.wins + trial.stalled) / trial.runs - self._wanted

    def _error(self, tally: Forecast) -> float:
        return sqrt(max(self._wanted * (1 - self._wanted), 0.01) / tally.runs)

    def _doubt(self, shifts: Shifts) -> tuple[float, int]:
        """Rank a trial by how far off it may be, and then by how much it changes."""
        trial = self._trials[shifts]
        off = abs(trial.win_chance - self._wanted) + self._error(trial)
        return off, sum(map(abs, shifts))

    def _try(self, shifts: Shifts, fewest: int) -> Iterator[None]:
        """Play a trial on, until it is plainly off or has had all its runs."""
        trial = self._trials.setdefault(shifts, Forecast())

        def is_decided() -> bool:
            if trial.runs < fewest:
                return False
            return abs(self._excess(shifts)) > NEEDS_FINER_STEPS + _Z_SURE * self._error(trial)

        if is_decided():
            return
        seeds = range(self._seed + trial.runs, self._seed + TRIAL_RUNS)
        with closing(self._play(shifts, trial, seeds)) as fights:
            for _ in fights:
                self.balance.progress = min(self._played, SEARCH_RUNS) / MOST_RUNS
                yield
                if is_decided():
                    return

    def _measure(self, shifts: Shifts) -> Iterator[None]:
        """Play fresh fights with the chosen values. One that is plainly off needs fewer."""
        tally = self.balance.after = Forecast()
        first = self._seed + TRIAL_RUNS
        with closing(self._play(shifts, tally, range(first, first + MEASURE_RUNS))) as fights:
            for _ in fights:
                self.balance.progress = (SEARCH_RUNS + tally.runs) / MOST_RUNS
                yield
                off = abs(tally.win_chance - self._wanted) - TOLERANCE
                if tally.runs >= BEFORE_RUNS and off > _Z_SURE * self._error(tally):
                    return

    def _play(self, shifts: Shifts, tally: Forecast, seeds: range) -> Generator[None]:
        """Add runs to a tally, on a state to which the very commands of the answer are applied."""
        game = self._view.game
        ctx = trial_context(game, load_state(game, self._stored))
        for command in scaling.commands_for(ctx, scaling.changes_for(self._values, shifts)):
            execute(ctx, command, start_turns=False)
        setup = Setup((self._encounter.name,)).as_played_in(game)
        with closing(play_runs(game, ctx.state.saved(), setup, seeds, patient=True)) as results:
            for result in results:
                tally.add(result)
                self._played += 1
                yield


def balance(
    game: Game, stored: Json, name: str, groups: Sequence[str], wanted: float, seed: int | None
) -> Generator[Balance]:
    """Balance an encounter, and yield the same growing answer after each fight."""
    view = View(game, load_state(game, stored))
    search = _Search(view, stored, name, groups, wanted, Random(seed).getrandbits(64))
    for _ in search.run():
        yield search.balance
