"""The options of advice, and the rules that say which of them are worth their price."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import le
from typing import NamedTuple, TypeAlias

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Message
from aoe_tui.odds.exact import Odds

MAX_WAYS = 5000
"""The most ways that are tried one by one. Advice on more is refused, and never cut short."""

_DIGITS = 9
"""Odds that agree to this many decimal places count as equal."""

# Gains up to these are not worth showing to a GM.
_NEGLIGIBLE_CHANCE = 0.005
_NEGLIGIBLE_DAMAGE = 0.05

Price: TypeAlias = tuple[int, ...]
"""How much of each kind of thing an option spends, beyond what its command spends already."""


class Candidate(NamedTuple):
    """A way to spend on a command, with the odds that it is expected to have."""

    values: Mapping[str, object]
    price: Price
    chance: float
    damage: float


@dataclass(frozen=True)
class Option:
    """A way to spend on a command, which the rules have allowed and weighed."""

    values: Mapping[str, object]
    """The arguments that it adds to the command, by key."""
    price: Price
    chance: float
    """The chance that it works. An attack has to land."""
    damage: float
    """The mean damage that it deals, or 0 for a verb that deals none."""
    odds: Odds
    reasons: Sequence[Message] = ()
    """What the game has to say for it or against it."""

    @property
    def costs(self) -> list[Event]:
        """The events of all that the command pays with it."""
        return self.odds.costs


def unbeaten(
    candidates: Sequence[Candidate], weigh: Callable[[Candidate], Option | None]
) -> list[Option]:
    """Return the likeliest and the most damaging option that each budget allows, best first.

    A tie goes to the cheaper, and then to the earlier candidate. Only a winner is weighed. If
    `weigh` gives None, the rules refuse it, and the next best takes its place.
    """
    chances = [-round(candidate.chance, _DIGITS) for candidate in candidates]
    damages = [-round(candidate.damage, _DIGITS) for candidate in candidates]
    totals = [sum(candidate.price) for candidate in candidates]
    indexes = range(len(candidates))
    rankings = [sorted(zip(chances, damages, totals, indexes, strict=True))]
    if any(damages):
        rankings.append(sorted(zip(damages, chances, totals, indexes, strict=True)))

    weighed: dict[int, Option | None] = {}
    for ranking in rankings:
        winning_prices: list[Price] = []
        settled: set[Price] = set()
        for *_, index in ranking:
            price = candidates[index].price
            if price in settled or any(within(other, price) for other in winning_prices):
                settled.add(price)
                continue
            if index not in weighed:
                weighed[index] = weigh(candidates[index])
            if weighed[index]:
                winning_prices.append(price)
    return [option for *_, index in rankings[0] if (option := weighed.get(index))]


def worthwhile(options: Sequence[Option]) -> list[Option]:
    """Leave out each option that gains too little to notice over one that spends no more.

    The options have to be sorted best first, and stay so.
    """
    kept: dict[int, Option] = {}
    for index, option in sorted(enumerate(options), key=lambda pair: sum(pair[1].price)):
        if not any(_can_replace(other, option) for other in kept.values()):
            kept[index] = option
    return [kept[index] for index in sorted(kept)]


def overview(options: Sequence[Option], count: int) -> list[Option]:
    """Return at most `count` of these sorted options, spread from the best to the cheapest."""
    if len(options) <= count:
        return list(options)
    steps = list(_each_cheaper_than_the_last(options))
    if len(steps) <= count:
        return steps
    return [steps[place * (len(steps) - 1) // (count - 1)] for place in range(count)]


def _each_cheaper_than_the_last(options: Sequence[Option]) -> Iterable[Option]:
    last = None
    for option in options:
        if last is None or sum(option.price) < sum(last.price):
            yield option
            last = option


def within(price: Price, budget: Price) -> bool:
    """Return whether a price is at most a budget in each kind of thing."""
    return all(map(le, price, budget))


def _can_replace(substitute: Option, option: Option) -> bool:
    """Return whether the substitute does about as well as the option, and spends no more."""
    return (
        substitute.chance >= option.chance - _NEGLIGIBLE_CHANCE
        and substitute.damage >= option.damage - _NEGLIGIBLE_DAMAGE
        and within(substitute.price, option.price)
    )
