"""Advice: the best ways to spend on a command, each weighed by the real rules.

The ways are the combinations of what the command's form lists, and every one is tried. A game in
which they multiply too fast for that gives a shortlist instead: see `estimates`.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from aoe_tui.core.context import View
from aoe_tui.core.execute import load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.estimates import estimated_shortlist
from aoe_tui.odds.exact import Odds, odds_of_part, require_allowed
from aoe_tui.odds.options import MAX_WAYS, Candidate, Option, Price, unbeaten


def best_options(game: Game, stored: Json, command: Command) -> list[Option]:
    """Return the likeliest and the most damaging way to spend each budget, best first.

    The command's own arguments are kept. With several targets or rollers, the odds are the first's.
    """
    return _Search(game, stored, command).run()


class _Search:
    """The search for one command's options."""

    def __init__(self, game: Game, stored: Json, command: Command) -> None:
        self._game = game
        self._stored = stored
        self._command = command
        self._view = View(game, load_state(game, stored))
        self._parts_of = odds_measure_of(game, command).parts
        parts = self._parts_of(self._view, command)
        self._name, self._first_part = parts[0]
        self._has_several_parts = len(parts) > 1
        self._spending = grammar_of(game)[command.verb].spending

    def run(self) -> list[Option]:
        """Return the options, or refuse a command that has no odds as it stands."""
        if self._has_several_parts:
            require_allowed(self._game, self._stored, self._command)
        as_it_is = odds_of_part(self._game, self._stored, self._name, self._first_part)
        if as_it_is.chance is None:
            raise Refusal("odds.no-target")
        shortlist = estimated_shortlist(
            self._view, self._stored, self._command, self._first_part, self._weigh
        )
        if shortlist is not None:
            return unbeaten(shortlist, self._weigh)

        options = list(self._every_option(as_it_is))
        candidates = [Candidate(one.values, one.price, one.chance, one.damage) for one in options]
        return unbeaten(candidates, self._weigh)

    def _odds_with(self, values: Mapping[str, object]) -> Odds | None:
        """Return the first part's odds with these values, or None if the rules refuse them."""
        command = self._command.with_values(**values)
        try:
            # Without its area skill, an attack that names nobody may go for someone else.
            parts = dict(self._parts_of(self._view, command))
            if self._name not in parts:
                return None
            if len(parts) > 1:
                require_allowed(self._game, self._stored, command)
            return odds_of_part(self._game, self._stored, self._name, parts[self._name])
        except Refusal:
            return None

    def _weigh(self, candidate: Candidate) -> Option | None:
        odds = self._odds_with(candidate.values)
        return self._option(candidate.values, candidate.price, odds) if odds else None

    def _option(self, values: Mapping[str, object], price: Price, odds: Odds) -> Option:
        # The damage of a defence is what the defender takes, which is no gain.
        damage = 0 if self._command.verb == "defend" else odds.measures.get("damage") or 0
        reasons = self._game.advice_reasons(self._view, self._command.with_values(**values))
        return Option(values, price, odds.lands or 0, damage, odds, reasons)

    def _every_option(self, as_it_is: Odds) -> Iterator[Option]:
        """Yield each combination that the rules allow, with the shortest lines first."""
        for values in sorted(self._combinations(), key=len):
            odds = self._odds_with(values)
            if odds is None:
                continue
            # An amount, such as of points, is a kind of its own. Any other cost counts as one.
            amounts = [_amount(values.get(argument.key)) for argument in self._spending]
            added_costs = len(odds.costs) - len(as_it_is.costs)
            other_costs = added_costs - sum(1 for amount in amounts if amount)
            yield self._option(values, (max(0, other_costs), *amounts), odds)

    def _combinations(self) -> list[dict[str, object]]:
        """Return every combination of values for the arguments that the command leaves open."""
        open_arguments = [argument for argument in self._spending if argument not in self._command]
        found: list[dict[str, object]] = [{}]
        for argument in open_arguments:
            for values in list(found):
                for value in self._alternatives(values, argument):
                    found.append({**values, argument.key: value})
                    if len(found) > MAX_WAYS:
                        raise Refusal("advice.too-many", most=MAX_WAYS, key=open_arguments[0].key)
        return found

    def _alternatives(
        self, values: Mapping[str, object], argument: Argument[Any]
    ) -> Iterator[object]:
        """Yield the values that a form lists for an argument, except one that is implied."""
        try:
            prefill = argument.prefill(self._view, self._command.with_values(**values))
        except Refusal:
            return
        if prefill is None:
            return
        texts = [choice.text for choice in prefill.choices]
        alternatives: Iterator[object]
        if prefill.ticks:
            alternatives = _subsets([text for text in texts if self._allows(argument, text)])
        elif texts:
            alternatives = map(argument.read, texts)
        else:
            alternatives = iter([True])  # An argument with no choices is a flag.
        implied = prefill.value if prefill.implied else None
        yield from (value for value in alternatives if value != implied)

    def _allows(self, argument: Argument[Any], ticked: str) -> bool:
        """Return whether a box can be ticked for all of a group. The form lists the first's."""
        return not self._has_several_parts or self._odds_with({argument.key: (ticked,)}) is not None


def _amount(value: object) -> int:
    """Return the number that a value is, or 0 for a flag or a name."""
    return value if type(value) is int else 0


def _subsets(texts: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Yield every way of ticking these boxes, the smallest first."""
    for size in range(len(texts) + 1):
        yield from combinations(texts, size)
