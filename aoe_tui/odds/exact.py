"""The exact odds of a command: it is run once for each verdict that its dice can give."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.state import State
from aoe_tui.odds.branching import MAX_BRANCHES, Branch, BranchingResolver
from aoe_tui.odds.distribution import Distribution, Weights

_DIGITS = 12


@dataclass(frozen=True)
class Curve:
    """The first roll's totals: how likely each is, and how much of that is a success."""

    low: int
    weights: list[float]
    successes: list[float]


@dataclass(frozen=True)
class Odds:
    name: str
    measures: dict[str, float | None]
    """The mean of each thing that the verb measures. `chance` is one."""
    events: list[Event]
    """Of one branch: enough to see what the command costs."""
    curve: Curve | None = None

    @property
    def chance(self) -> float | None:
        return self.measures["chance"]


def odds_of(
    game: Game, stored: dict[str, Any], command: Command, *, curve: bool = False
) -> list[Odds]:
    """One for each target, or each roller, as their branches would multiply if weighed together."""
    view = View(game, load_state(game, stored))
    parts = odds_measure_of(game, command).parts(view, command)
    if len(parts) == 1:
        name, part = parts[0]
        return [_weighed(game, stored, name, part, curve=curve, first_state=view.state)]
    # The whole command runs once too, as it may be refused where none of its parts is.
    whole = ActionContext(game, view.state, BranchingResolver((), [], {}))
    execute(whole, command, start_turns=False)
    return [_weighed(game, stored, name, part, curve=curve) for name, part in parts]


def _weighed(
    game: Game,
    stored: dict[str, Any],
    name: str,
    command: Command,
    *,
    curve: bool,
    first_state: State | None = None,
) -> Odds:
    """Run a command along each branch. The first can use a state that is decoded already."""
    odds_measure, sums, unknown = (
        odds_measure_of(game, command),
        defaultdict[str, float](float),
        set[str](),
    )
    unexplored: list[Branch] = [()]
    spreads: dict[object, Distribution] = {}
    drawn: list[tuple[Distribution, Weights]] = []
    for _ in range(MAX_BRANCHES):
        weigher = BranchingResolver(unexplored.pop(), unexplored, spreads)
        ctx = ActionContext(game, first_state or load_state(game, stored), weigher)
        first_state = None
        measures = odds_measure.measure(ctx, execute(ctx, command, start_turns=False))
        for key, value in measures.items():
            sums[key] += weigher.chance * (value or 0)
            unknown |= {key} if value is None else set()
        if curve and weigher.rolled and (roll := weigher.rolled[0][0]).dice:
            drawn.append(
                (
                    weigher.prior(roll),
                    weigher.belief(roll).weights * weigher.chance * (measures["chance"] or 0),
                )
            )
        if not unexplored:
            means = {
                key: None if key in unknown else round(float(value), _DIGITS)
                for key, value in sums.items()
            }
            return Odds(name, means, ctx.events, _curve(drawn) if drawn else None)
    raise Refusal("odds.too-many")


def _curve(drawn: list[tuple[Distribution, Weights]]) -> Curve:
    prior = drawn[0][0]
    places = prior.totals - prior.totals.min()
    successes = np.bincount(places, np.sum([weights for _, weights in drawn], axis=0))
    return Curve(
        int(prior.totals.min()), np.bincount(places, prior.weights).tolist(), successes.tolist()
    )
