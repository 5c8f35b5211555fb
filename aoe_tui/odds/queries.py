"""The `odds` and `advise` verbs, and the wording of their answers.

The modules that work out the answers, and numpy above all, are imported only once needed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec.msgpack import encode

from aoe_tui.core.context import View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.execute import load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command, Result
from aoe_tui.core.grammar.format import format_keys
from aoe_tui.core.grammar.labelled import WEIGHED_LINE
from aoe_tui.core.grammar.seat_words import AS_TYPED
from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.messages import Displayable, Message, message, percent
from aoe_tui.core.model.roll import sum_terms
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.odds.advice_words import words_to_add

if TYPE_CHECKING:
    from aoe_tui.odds.exact import Odds
    from aoe_tui.odds.options import Option

_MAX_SHOWN_OPTIONS = 8
_NOTICEABLE_DAMAGE = 0.05
"""The least difference in mean damage that is worth showing."""
_DIGITS = 12


LINE = Argument("line", TEXT, "rest", required=True, topic=WEIGHED_LINE, seat=AS_TYPED)
ODDS = Verb("odds", (LINE,), None, query=True, seat=SeatRule())
ADVISE = Verb("advise", (LINE,), None, query=True, seat=SeatRule())

Answer: TypeAlias = tuple[Result, list[Message]]
"""A query's result for scripts, and its sentences for the GM."""


def chance_of_reaching(check: Check, target: int) -> float:
    """Return the chance that a check of plain dice comes to at least the target."""
    highest = sum_terms(check.terms) + sum(pool.count * pool.sides for pool in check.pools)
    if highest < target:
        return 0
    from aoe_tui.odds.distribution import distribution_of

    distribution = distribution_of(check)
    chance, _ = distribution.given(distribution.totals >= target)
    return round(chance, _DIGITS)


def answer_odds(game: Game, stored: Json, command: Command) -> Answer:
    """Answer `odds` for a command. The result is the first target's, with all under `targets`."""
    from aoe_tui.odds.exact import odds_of

    if is_answer(command.verb):
        from aoe_tui.odds.answers import all_odds_of_answer

        verb, all_odds = all_odds_of_answer(game, stored, command)
    else:
        verb, all_odds = command.verb, odds_of(game, stored, command)
    targets = [{"target": odds.name, **odds.measures} for odds in all_odds]
    messages = [describe_odds(verb, odds) for odds in all_odds]
    return {**all_odds[0].measures, "targets": targets}, messages


def describe_odds(verb: str, odds: Odds) -> Message:
    """Word the chance of success, with any mean damage and any chance to drop the target."""
    if odds.chance is None:
        return message("odds.no-target")
    parts = [message(f"chance.{verb}", chance=percent(odds.chance), lands=percent(odds.lands or 0))]
    if damage := odds.measures.get("damage"):
        parts.append(message("odds.damage", damage=f"{damage:.1f}"))
    if odds.lacks_damage:
        parts.append(message("odds.no-damage"))
    if drop := odds.measures.get("drop"):
        parts.append(message("odds.drop", chance=percent(drop)))
    if odds.name:
        return message("odds.of", name=odds.name, odds=parts)
    return message("list.plain", items=parts)


def answer_advice(
    game: Game, stored: Json, command: Command, translate: Callable[[Displayable], str]
) -> Answer:
    """Answer `advise` for a command. The result has the options, and the GM is shown a few."""
    from aoe_tui.odds.advice import best_options
    from aoe_tui.odds.options import overview, worthwhile

    options = best_options(game, stored, command)
    # Many options pay for the same things, so each is worded once.
    worded = {encode(cost): cost for option in options for cost in option.costs}
    sentences = {key: translate(cost.message()) for key, cost in worded.items()}
    listed = []
    for option in options:
        text = option_text(game, command.verb, option)
        cost = translate(describe_costs([sentences[encode(cost)] for cost in option.costs]))
        listed.append({"words": text, **option.odds.measures, "cost": cost})

    worth_showing = worthwhile(options)
    shown = overview(worth_showing, _MAX_SHOWN_OPTIONS)
    grammar = grammar_of(game)
    messages = []
    parts = odds_measure_of(game, command).parts(View(game, load_state(game, stored)), command)
    if len(parts) > 1:
        messages.append(message("advice.first", name=options[0].odds.name))
    for option in shown:
        advice = message(
            "advice.option",
            chance=describe_option_odds(option, shown),
            words=words_to_add(grammar, grammar[command.verb], option),
            cost=describe_costs([cost.message() for cost in option.costs]),
        )
        if option.reasons:
            advice = message("advice.with-reasons", advice=advice, reasons=option.reasons)
        messages.append(advice)
    if len(shown) < len(worth_showing):
        messages.append(message("advice.more", count=len(worth_showing) - len(shown)))
    if any(option.odds.lacks_damage for option in options):
        messages.append(message("advice.no-damage"))
    return {"options": listed}, messages


def option_text(game: Game, verb: str, option: Option) -> str:
    """Return what to add to the line to take an option."""
    return " ".join(format_keys(grammar_of(game), Command(verb, option.values)))


def describe_option_odds(option: Option, others: Sequence[Option]) -> Displayable:
    """Word an option's chance, with its damage if only that tells it from another option."""
    chance = percent(option.chance)
    for other in others:
        damage_differs = abs(other.damage - option.damage) >= _NOTICEABLE_DAMAGE
        if damage_differs and percent(other.chance) == chance:
            return message("advice.with-damage", chance=chance, damage=f"{option.damage:.1f}")
    return chance


def describe_costs(costs: list[Displayable]) -> Message:
    """Say what an option costs, or that it is free."""
    if not costs:
        return message("advice.free")
    return message("list.sentences", items=costs)
