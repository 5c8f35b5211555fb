"""The exact odds of a command, from running it once for each way that its dice can decide it."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.skills import SkillFired, SkillSettled
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.verb import OddsWatch
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json
from aoe_tui.odds.branching import MAX_BRANCHES, Branch, BranchingResolver, Decided
from aoe_tui.odds.curve import Curve, CurveBuilder
from aoe_tui.odds.distribution import Distribution
from aoe_tui.odds.formulas import TooHard
from aoe_tui.odds.stopping import raise_if_stopped

_DIGITS = 12
"""Odds are rounded to this many decimal places, which hides floating-point noise."""

Play: TypeAlias = Callable[[ActionContext, Command], Result]
"""Runs a command on a context, and returns its result."""

_Measure: TypeAlias = Callable[[ActionContext, Result], Mapping[str, Any]]

_execute_alone: Play = partial(execute, start_turns=False)


@dataclass(frozen=True)
class Odds:
    """The odds of a command for one target or roller."""

    name: str
    """Their name, or empty if the verb gives none."""
    measures: dict[str, float | None]
    """The mean of each thing that the verb measures, such as `chance`. None if it is undecided."""
    events: list[Event]
    """The events of one branch, which is enough to see what the command costs."""
    curve: Curve | None = None

    @property
    def chance(self) -> float | None:
        """The chance of success, or None if there is nothing to succeed against."""
        return self.measures["chance"]

    @property
    def lands(self) -> float | None:
        """The chance that it succeeds, and that no later roll of the target's then undoes that."""
        return self.measures.get("lands", self.chance)

    @property
    def lacks_damage(self) -> bool:
        """Whether its damage was left out, for having too many ways to go."""
        return self.measures.get("damage", 0) is None

    @property
    def costs(self) -> list[Event]:
        """The events of what the command pays, leaving out the timed skills that it sets off."""
        costs = []
        depth = 0
        for event in self.events:
            if isinstance(event, SkillFired):
                depth += 1
            elif isinstance(event, SkillSettled):
                depth -= 1
            elif event.is_cost and not depth:
                costs.append(event)
        return costs


class _MiddlingResolver(Resolver):
    """Gives every die a middling face, and waits for nobody."""

    waits_for_players = False

    def __init__(self) -> None:
        super().__init__(lambda sides: sides // 2 + 1)


class _Run(NamedTuple):
    """A command that has been run along one branch."""

    resolver: BranchingResolver
    ctx: ActionContext
    result: Result
    """It is empty if the run was cut short."""


def odds_of(game: Game, stored: Json, command: Command, *, curve: bool = False) -> list[Odds]:
    """Return the odds for each target or roller of a command, with curves if asked.

    Each is worked out alone if the verb can split it so, since together their branches multiply.
    """
    state = load_state(game, stored)
    parts = odds_measure_of(game, command).parts(View(game, state), command)
    _, first_part = parts[0]
    if len(parts) == 1 or all(part == first_part for _, part in parts):
        names = [name for name, _ in parts]
        return odds_together(game, stored, names, first_part, state, curve=curve)
    require_allowed(game, stored, command)  # It may be refused where none of its parts is.
    return [odds_of_part(game, stored, name, part, curve=curve) for name, part in parts]


def odds_of_part(
    game: Game, stored: Json, name: str, part: Command, *, curve: bool = False
) -> Odds:
    """Return the odds of one part of a command, for the target or roller with this name."""
    return odds_together(game, stored, [name], part, load_state(game, stored), curve=curve)[0]


def odds_together(
    game: Game,
    stored: Json,
    names: Sequence[str],
    command: Command,
    state: State,
    *,
    curve: bool = False,
    play: Play = _execute_alone,
) -> list[Odds]:
    """Return the odds of a command for each of these targets, from one pass over its branches.

    If those are too many, and the verb can tell when its chance is decided, only that is given.
    `state` is `stored` decoded, and is changed.
    """
    odds_measure = odds_measure_of(game, command)
    watches = []
    if odds_measure.watch:
        watches = [odds_measure.watch(View(game, state), command, name) for name in names]
    measures: list[_Measure] = [watch.measure for watch in watches]
    measures = measures or [odds_measure.measure]
    tallies = [_Tally(name, curve=curve) for name in names]
    try:
        for run in run_branches(game, stored, command, state, play=play):
            for tally, measure in zip(tallies, measures, strict=True):
                tally.add(run, measure(run.ctx, run.result))
    except TooHard:
        if not watches:
            raise
        pairs = zip(names, watches, strict=True)
        return [_chance_alone(game, stored, name, watch, play) for name, watch in pairs]
    return [tally.odds() for tally in tallies]


def _chance_alone(game: Game, stored: Json, name: str, watch: OddsWatch, play: Play) -> Odds:
    """Return odds without damage, following each branch only until its chance is decided."""
    state = load_state(game, stored)
    command = watch.for_chance(View(game, state))
    tally = _Tally(name, curve=False)
    for run in run_branches(game, stored, command, state, play=play, until=watch.is_decided):
        tally.add(run, watch.measure_chance(run.ctx))
    return tally.odds()


def require_allowed(game: Game, stored: Json, command: Command) -> None:
    """Run a command once on a copy of the state, to raise any refusal."""
    raise_if_stopped()
    ctx = ActionContext(game, load_state(game, stored), _MiddlingResolver())
    execute(ctx, command, start_turns=False)


def run_branches(
    game: Game,
    stored: Json,
    command: Command,
    state: State,
    new_resolver: Callable[..., BranchingResolver] = BranchingResolver,
    *,
    play: Play = _execute_alone,
    until: Callable[[ActionContext], bool] | None = None,
    new_context: Callable[[Game, State, Resolver], ActionContext] = ActionContext,
) -> Iterator[_Run]:
    """Run a command along each of its branches, or along each `until` something holds.

    The first run changes `state`, which is `stored` decoded. Each later run decodes its own.
    The oldest branch is taken first. Those have the most forks ahead, so too many are soon found.
    """
    unexplored: deque[Branch] = deque([()])
    priors: dict[object, Distribution] = {}
    runs = 0
    while runs + len(unexplored) <= MAX_BRANCHES:
        raise_if_stopped()
        resolver = new_resolver(unexplored.popleft(), unexplored, priors)
        ctx = new_context(game, state, resolver)
        if until:
            resolver.is_decided = partial(until, ctx)
        try:
            result = play(ctx, command)
        except Decided:
            result = {}
        yield _Run(resolver, ctx, result)
        if not unexplored:
            return
        runs += 1
        state = load_state(game, stored)
    raise TooHard("odds.too-many")


class _Tally:
    """Averages each measure over the branches. It is None if any branch leaves it undecided."""

    def __init__(self, name: str, *, curve: bool) -> None:
        self._name = name
        self._sums: defaultdict[str, float] = defaultdict(float)
        self._undecided: set[str] = set()
        self._events: list[Event] = []
        self._curve = CurveBuilder() if curve else None

    def add(self, run: _Run, measures: Mapping[str, Any]) -> None:
        """Count one branch."""
        self._events = run.ctx.events
        branch_chance = run.resolver.chance
        for key, value in measures.items():
            self._sums[key] += branch_chance * (value or 0)
            if value is None:
                self._undecided.add(key)
        if self._curve:
            self._curve.add(run.resolver, self._events, measures["chance"] or 0)

    def odds(self) -> Odds:
        """Return the odds of the branches so far."""
        means: dict[str, float | None] = {}
        for key, mean in self._sums.items():
            means[key] = None if key in self._undecided else round(float(mean), _DIGITS)
        return Odds(self._name, means, self._events, self._curve.build() if self._curve else None)
