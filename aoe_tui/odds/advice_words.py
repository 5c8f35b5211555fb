"""Putting an option of advice into words: for a form, or as what to add to a line."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from aoe_tui.core.events.base import Event
from aoe_tui.core.grammar.arguments import Argument, Command
from aoe_tui.core.grammar.format import format_keys
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Displayable, Message, message, typeable
from aoe_tui.core.text import fold

if TYPE_CHECKING:
    from aoe_tui.odds.options import Option


def words_to_add(grammar: Grammar, verb: Verb, option: Option) -> Displayable:
    """Return what to add to the line to take an option: English words, or their labels."""
    parts: list[Displayable] = []
    for key, argument in verb.keys.items():
        if key not in option.values:
            continue
        value = option.values[key]
        [word] = format_keys(grammar, Command(verb.name, {key: value}))
        labelled: list[Displayable] = [argument.label]
        if value is not True:
            text = argument.value_type.write(value)
            shown = argument.value_type.called(text)
            labelled += ["=", quote(shown) if isinstance(shown, str) else shown]
        parts += [" ", typeable(word, message("list.joined", items=labelled))]
    return message("list.joined", items=parts[1:]) if parts else message("advice.as-is")


def option_on_form(verb: Verb, option: Option, odds: Displayable, names: Container[str]) -> Message:
    """Word an option as in "93% with Nova (1 UP)". `names` are the folded names on the roster."""
    taken: list[Displayable] = []
    for key, argument in verb.keys.items():
        if key in option.values:
            taken += _things_taken(argument, option.values[key], names)
    if not taken:
        return message("form-advice.as-is", odds=odds)
    prices = _added_up(option.costs)
    if _is_own_price(option, prices):
        return message("form-advice.plain", odds=odds, things=prices)
    if prices:
        return message("form-advice.priced", odds=odds, things=taken, prices=prices)
    return message("form-advice.plain", odds=odds, things=taken)


def _is_own_price(option: Option, prices: Sequence[Message]) -> bool:
    """Return whether all that an option takes is a number of points, which its price names."""
    counts = [value for value in option.values.values() if type(value) is int]
    if len(option.values) != 1 or len(prices) != 1:
        return False
    return prices[0].key == "paid-in-brief.points" and counts == [prices[0].fields["count"]]


def _things_taken(
    argument: Argument[Any], value: object, names: Container[str]
) -> Iterator[Displayable]:
    """Name each thing that one argument's value takes: a skill, a box to tick, or a count."""
    if value is True:
        yield argument.label
    elif not value:
        yield message("form-advice.without", box=argument.label)
    elif isinstance(value, int):
        yield message("form-advice.count", box=argument.label, count=value)
    else:
        for item in value if isinstance(value, tuple) else (value,):
            owner, colon, name = str(item).partition(":")
            if colon and fold(owner) in names:
                yield message("form-advice.owned", owner=owner, name=name)
            else:
                yield argument.value_type.called(str(item))


def _added_up(costs: Iterable[Event]) -> list[Message]:
    """Return the prices that these events paid, with the counts of each kind added together."""
    totals: dict[tuple[str, str], Message] = {}
    for cost in costs:
        for price in cost.prices():
            kind = (price.key, str(price.fields.get("name")))
            count = price.fields["count"]
            earlier = totals[kind].fields["count"] if kind in totals else 0
            assert isinstance(count, int) and isinstance(earlier, int)
            totals[kind] = Message(price.key, {**price.fields, "count": earlier + count})
    return list(totals.values())
