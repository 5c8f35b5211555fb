"""`odds`, `advise` and `forecast`. What answers them, numpy above all, is imported only once needed."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Any

from aoe_tui.core.context import View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.format import format_keys
from aoe_tui.core.grammar.value_types import TEXT, Number
from aoe_tui.core.messages import Displayable, Message, Refusal, message, percent
from aoe_tui.core.model.roll import sum_terms
from aoe_tui.core.verbs.fight import ENCOUNTER
from aoe_tui.core.verbs.registry import grammar_of

if TYPE_CHECKING:
    from aoe_tui.odds.advice import Option
    from aoe_tui.odds.exact import Odds
    from aoe_tui.odds.forecast import Forecast

USUAL_RUNS = 2000
_SHOWN_OPTIONS = 8


def _require_combat(view: View) -> None:
    if "attack" not in grammar_of(view.game):
        raise Refusal("forecast.no-rules")


LINE = Argument("line", TEXT, "rest", required=True, topic="weighed-line")
RUNS = Argument("runs", Number(1, 100_000), prefill=lambda view, command: Prefill(USUAL_RUNS))
ODDS = Verb("odds", (LINE,), None, query=True)
ADVISE = Verb("advise", (LINE,), None, query=True)
FORECAST = Verb("forecast", (ENCOUNTER, RUNS), None, _require_combat, query=True)

Answer = tuple[Result, list[Message]]


def chance_of_reaching(check: Check, target: int) -> float:
    """For a check of plain dice."""
    if sum_terms(check.terms) + sum(pool.count * pool.sides for pool in check.pools) < target:
        return 0
    from aoe_tui.odds.distribution import distribution_of

    spread = distribution_of(check)
    return round(spread.given(spread.totals >= target)[0], 12)


def answer_odds(game: Game, stored: dict[str, Any], command: Command) -> Answer:
    from aoe_tui.odds.exact import odds_of

    everyone = odds_of(game, stored, command)
    targets = [{"target": each.name, **each.measures} for each in everyone]
    return {**everyone[0].measures, "targets": targets}, [
        describe_odds(command.verb, each) for each in everyone
    ]


def describe_odds(verb: str, odds: Odds) -> Message:
    measures = odds.measures
    if odds.chance is None:
        return message("odds.no-target")
    parts = [Message(f"chance.{verb}", {"chance": percent(odds.chance)})]
    if damage := measures.get("damage"):
        parts.append(message("odds.damage", damage=f"{damage:.1f}"))
    if drop := measures.get("drop"):
        parts.append(message("odds.drop", chance=percent(drop)))
    return (
        message("odds.of", name=odds.name, odds=parts)
        if odds.name
        else message("list.plain", items=parts)
    )


def option_text(game: Game, verb: str, option: Option) -> str:
    return " ".join(format_keys(grammar_of(game)[verb], Command(verb, option.values)))


def option_value(option: Option, others: Sequence[Option]) -> Displayable:
    """Its chance, and its damage too where the chance alone would not tell it from another."""
    chance = percent(option.chance)
    if any(
        percent(each.chance) == chance and abs(each.damage - option.damage) >= 0.05
        for each in others
    ):
        return message("advice.with-damage", chance=chance, damage=f"{option.damage:.1f}")
    return chance


def answer_advice(
    game: Game, stored: dict[str, Any], command: Command, words: Callable[[Displayable], str]
) -> Answer:
    from aoe_tui.odds.advice import advice, best_first, worthwhile

    def cost(option: Option) -> Message:
        return (
            message("list.sentences", items=[cost.message() for cost in option.costs])
            if option.costs
            else message("advice.free")
        )

    options = best_first(advice(game, stored, command))
    listed = [
        {
            "words": option_text(game, command.verb, each),
            "chance": each.chance,
            "cost": words(cost(each)),
        }
        for each in options
    ]
    shown = worthwhile(options)[:_SHOWN_OPTIONS]
    events = [
        message(
            "advice.option",
            chance=option_value(each, shown),
            words=option_text(game, command.verb, each) or message("advice.as-is"),
            cost=cost(each),
        )
        for each in shown
    ]
    return {"options": listed}, events


def start_forecast(
    view: View, stored: dict[str, Any], command: Command, seed: int | None
) -> Generator[Forecast]:
    from aoe_tui.odds.forecast import forecast

    FORECAST.needs(view)
    return forecast(view.game, stored, command.get(ENCOUNTER), command.get(RUNS, USUAL_RUNS), seed)
