"""The exact odds of a command: it is run once for each verdict that its dice can give."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from aoe_tui.core.context import Play, View
from aoe_tui.core.execute import attempt, gauge_of, restored
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Phrase, Refusal
from aoe_tui.odds.branching import MOST_BRANCHES, Branch, Weigher
from aoe_tui.odds.distribution import Spread, Weights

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
    events: list[Phrase]
    """Of one branch: enough to see what the command costs."""
    curve: Curve | None = None

    @property
    def chance(self) -> float | None:
        return self.measures["chance"]


def odds_of(game: Game, stored: dict[str, Any], command: Command, *, curve: bool = False) -> list[Odds]:
    """One for each target, or each roller, as their branches would multiply if weighed together."""
    view = View(game, restored(game, stored))
    parts = gauge_of(game, command).parts(view, command)
    if len(parts) > 1:
        attempt(Play(game, view.state, Weigher((), [], {})), command)
    return [_weighed(game, stored, name, part, curve=curve) for name, part in parts]


def _weighed(game: Game, stored: dict[str, Any], name: str, command: Command, *, curve: bool) -> Odds:
    gauge, sums, unknown = gauge_of(game, command), defaultdict[str, float](float), set[str]()
    unexplored: list[Branch] = [()]
    spreads: dict[object, Spread] = {}
    drawn: list[tuple[Spread, Weights]] = []
    for _ in range(MOST_BRANCHES):
        weigher = Weigher(unexplored.pop(), unexplored, spreads)
        p = Play(game, restored(game, stored), weigher)
        measures = gauge.measure(p, attempt(p, command))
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
                key: None if key in unknown else round(float(value), _DIGITS) for key, value in sums.items()
            }
            return Odds(name, means, p.events, _curve(drawn) if drawn else None)
    raise Refusal("odds.too-many")


def _curve(drawn: list[tuple[Spread, Weights]]) -> Curve:
    prior = drawn[0][0]
    places = prior.totals - prior.totals.min()
    successes = np.bincount(places, np.sum([weights for _, weights in drawn], axis=0))
    return Curve(int(prior.totals.min()), np.bincount(places, prior.weights).tolist(), successes.tolist())
