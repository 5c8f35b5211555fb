"""The odds and the advice that a player is entitled to.

A chance to hit would give a foe's evasion away, and a foe's blank sheet gives false damage. So a
player gets the curve of their own total, and a chance only against a known or guessed number.
"""

from collections.abc import Sequence
from typing import NamedTuple

from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.messages import Message, Refusal, message, percent
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.advice import best_options
from aoe_tui.odds.advice_words import option_on_form, words_to_add
from aoe_tui.odds.curve import Curve
from aoe_tui.odds.exact import odds_of
from aoe_tui.odds.form_odds import before_the_roll
from aoe_tui.odds.options import Option, overview, worthwhile
from aoe_tui.odds.own_roll import curve_of_own_roll
from aoe_tui.odds.queries import describe_costs, option_text
from aoe_tui.players.seat.known_table import KnownTable, without_word_on_force
from aoe_tui.players.seat.prompts import Answer
from aoe_tui.players.seat.words import GUESS

_MAX_SHOWN_OPTIONS = 4
_DIGITS = 6


class SeatOdds(NamedTuple):
    """What a player may know of how a command will go."""

    lines: Sequence[Message]
    chance: float | None
    curve: Curve | None
    """Their own total. It has successes only for a check whose `chance` is known."""
    mean: float | None


def seat_odds(table: KnownTable, command: Command) -> SeatOdds:
    """Return a command's odds, or refuse it."""
    weighed, knows_chance = _to_weigh(table, command)
    game, stored = table.game, table.store.head.state
    chance = None
    curve = None
    with without_word_on_force():
        if knows_chance:
            odds = odds_of(game, stored, weighed, curve=weighed.verb == "check")[0]
            chance, curve = odds.chance, odds.curve
        curve = curve or curve_of_own_roll(game, stored, weighed, table.pc.id)
    lines = [] if chance is None else [_chance_line(command, chance)]
    # One die is as likely to show any face, which is no use to draw.
    if curve is None or max(curve.weights) - min(curve.weights) < 10**-_DIGITS:
        return SeatOdds(lines, chance, None, None)
    weighted = sum(total * weight for total, weight in enumerate(curve.weights, curve.low))
    mean = round(weighted / sum(curve.weights), _DIGITS)
    high = curve.low + len(curve.weights) - 1
    lines.append(message("seat.own-total", mean=f"{mean:.1f}", low=curve.low, high=high))
    return SeatOdds(lines, chance, curve, mean)


def answer_odds(table: KnownTable, command: Command) -> tuple[Result, Sequence[Message]]:
    """Answer a seat's `odds`."""
    odds = seat_odds(table, command)
    totals = None
    if odds.curve:
        weights = enumerate(odds.curve.weights, odds.curve.low)
        totals = [[total, round(weight, _DIGITS)] for total, weight in weights if weight]
    result: Result = {"chance": odds.chance, "mean": odds.mean, "totals": totals}
    return result, odds.lines or [message("odds.no-target")]


def answer_advice(
    table: KnownTable, command: Command, translator: Translator
) -> tuple[Result, Sequence[Message]]:
    """Answer a seat's `advise`."""
    verb = table.grammar[command.verb]
    listed = []
    lines = []
    for option in _options(table, command):
        cost = describe_costs([cost.message() for cost in option.costs])
        words = option_text(table.game, verb.name, option)
        listed.append({"words": words, "chance": option.chance, "cost": translator(cost)})
        to_add = words_to_add(table.grammar, verb, option)
        lines.append(
            message("advice.option", chance=percent(option.chance), words=to_add, cost=cost)
        )
    return {"options": listed}, lines


def suggested_answers(table: KnownTable, command: Command) -> list[Answer]:
    """Return a few good ways to spend on a form's command, in the place of what it spends."""
    verb = table.grammar[command.verb]
    unspent = command.without(*(argument.key for argument in verb.spending))
    options = _options(table, unspent)
    if len(options) < 2:
        return []
    answers = []
    for option in options:
        label = option_on_form(verb, option, percent(option.chance), table.saved_names)
        taken = unspent.with_values(**option.values)
        answers.append(Answer(label, taken, needs_form=table.preview(taken).refusal is not None))
    return answers


def _options(table: KnownTable, command: Command) -> list[Option]:
    """Return the options that are worth their price by their chance alone, the best first."""
    weighed, knows_chance = _to_weigh(table, command)
    if not knows_chance:
        raise Refusal("seat.needs-guess")
    with without_word_on_force():
        options = best_options(table.game, table.store.head.state, weighed)
    by_chance = [
        Option(option.values, option.price, option.odds.chance or 0, 0, option.odds)
        for option in options
    ]
    by_chance.sort(key=lambda option: (-option.chance, sum(option.price), len(option.values)))
    return overview(worthwhile(by_chance), _MAX_SHOWN_OPTIONS)


def _to_weigh(table: KnownTable, command: Command) -> tuple[Command, bool]:
    """Return the command whose odds to work out, and whether its chance would be a true one."""
    checked = before_the_roll(table.checked(command, in_odds=True))
    verb = table.grammar[command.verb]
    rule = verb.seat
    assert rule
    if rule.odds is None or rule.trial is None:
        raise Refusal("seat.no-odds", verb=verb.word)
    checked = rule.trial(checked)
    if rule.guess and GUESS in checked:
        return checked.without(GUESS.key).with_values(**{rule.guess: checked[GUESS]}), True
    return checked, rule.odds == "chance"


def _chance_line(command: Command, chance: float) -> Message:
    if GUESS in command:
        return message("seat.chance-against", chance=percent(chance), total=command[GUESS])
    if command.verb in ("attack", "cast"):  # The GM's words for these count the target's roll in.
        return message("chance.check", chance=percent(chance))
    return message(f"chance.{command.verb}", chance=percent(chance))
